// Package markdown reads Markdown: its blocks, links, headings and plain text.
// Package gfm writes it.
package markdown

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/llmspipe/llmspipe/internal/page"
)

// Rewrite passes the target of each link, image and link definition through
// resolve, those in raw HTML too. It also returns the words of the first H1, or
// of the first heading where there is no H1.
func RewriteLinks(markdown string, resolve func(string) string, dropImages bool) (rewritten, heading string) {
	r := &rewriter{InlineParser: parser.NewLinkParser(), source: []byte(markdown), resolve: resolve, dropImages: dropImages}
	doc := parser.NewParser(
		// Without the footnote parser, "[^a]: Word" would define a link.
		parser.WithBlockParsers(append(parser.DefaultBlockParsers(), util.Prioritized(footnotes{extension.NewFootnoteBlockParser()}, 999))...),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(r, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300), util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(parser.NewEmphasisParser(), 500)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	).Parse(text.NewReader(r.source))
	_ = ast.Walk(doc, r.visit) // visit returns no error
	if r.heading != nil {
		heading = r.words(r.heading)
	}
	return r.apply(), heading
}

// footnotes leaves a footnote where it was written.
type footnotes struct{ parser.BlockParser }

func (footnotes) Close(ast.Node, text.Reader, parser.Context) {}

type edit struct {
	start, end int
	text       string
}

// A rewriter wraps the link parser, since only there is a link's end known.
type rewriter struct {
	parser.InlineParser
	source     []byte
	resolve    func(string) string
	dropImages bool

	edits   []edit
	heading *ast.Heading
}

func (r *rewriter) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	_, before := block.Position()
	node := r.InlineParser.Parse(parent, block, pc)
	_, after := block.Position()
	switch link := node.(type) {
	case *ast.Link:
		if link.Reference == nil {
			r.retarget(before.Start+len("]("), after.Start, link.Destination)
		}
	case *ast.Image:
		if r.dropImages {
			r.edits = append(r.edits, edit{link.Pos(), after.Start, ""})
		} else if r.source[after.Start-1] == ')' {
			r.retarget(before.Start+len("]("), after.Start, link.Destination)
		}
	}
	return node
}

func (r *rewriter) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := r.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

var destinationEscapes = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "\n", "")

// retarget replaces a destination that is written between two offsets.
func (r *rewriter) retarget(start, end int, written []byte) {
	at := bytes.Index(r.source[start:end], written)
	href := plainText(written)
	if target := r.resolve(href); at >= 0 && target != href {
		r.edits = append(r.edits, edit{start + at, start + at + len(written), destinationEscapes.Replace(target)})
	}
}

func plainText(written []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(written))))
}

func (r *rewriter) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.Heading:
		if r.heading == nil || node.Level == 1 && r.heading.Level > 1 {
			r.heading = node
		}
	case *ast.LinkReferenceDefinition:
		start, end := span(node.Lines())
		start += bytes.Index(r.source[start:end], []byte("]:")) + 1
		r.retarget(start, end, node.Destination)
	case *ast.HTMLBlock:
		r.retargetTags(span(node.Lines()))
	case *ast.RawHTML:
		r.retargetTags(span(node.Segments))
	}
	return ast.WalkContinue, nil
}

func span(lines *text.Segments) (start, end int) {
	if lines.Len() == 0 {
		return 0, 0
	}
	return lines.At(0).Start, lines.At(lines.Len() - 1).Stop
}

var tagWithAddress = regexp.MustCompile(`(?i)<(a|img)(?:\s[^<>]*?)?\s(?:href|src)=("[^"]*"|'[^']*')[^<>]*>`)

func (r *rewriter) retargetTags(start, end int) {
	for _, at := range tagWithAddress.FindAllSubmatchIndex(r.source[start:end], -1) {
		if isImage := at[3]-at[2] == len("img"); isImage && r.dropImages {
			r.edits = append(r.edits, edit{start + at[0], start + at[1], ""})
			continue
		}
		from, to := start+at[4]+1, start+at[5]-1
		href := html.UnescapeString(string(r.source[from:to]))
		if target := r.resolve(href); target != href {
			r.edits = append(r.edits, edit{from, to, html.EscapeString(target)})
		}
	}
}

// headingID is how many generators let an author name a heading's anchor.
var headingID = regexp.MustCompile(`\s*\{#[^{}\s]+\}$`)

func (r *rewriter) words(heading ast.Node) string {
	var out strings.Builder
	_ = ast.Walk(heading, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
		switch part, ok := node.(*ast.Text); {
		case node.Kind() == ast.KindImage:
			return ast.WalkSkipChildren, nil
		case !ok || !entering:
		case part.IsRaw():
			out.Write(part.Value(r.source))
		case part.SoftLineBreak():
			out.WriteString(plainText(part.Value(r.source)) + " ")
		default:
			out.WriteString(plainText(part.Value(r.source)))
		}
		return ast.WalkContinue, nil
	})
	return headingID.ReplaceAllString(page.Squeeze(out.String()), "")
}

func (r *rewriter) apply() string {
	slices.SortFunc(r.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, e := range r.edits {
		if e.start >= done { // else it lies inside an image that was dropped
			out.Write(r.source[done:e.start])
			out.WriteString(e.text)
			done = e.end
		}
	}
	out.Write(r.source[done:])
	return out.String()
}

// Links returns the destinations of a text's links, in order. A text that [Check] refuses has none.
func Links(markdown string) []string {
	if Check(markdown) != nil {
		return nil
	}
	var links []string
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader([]byte(markdown))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering {
			links = append(links, plainText(link.Destination))
		}
		return ast.WalkContinue, nil
	})
	return links
}
