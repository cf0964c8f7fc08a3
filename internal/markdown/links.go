package markdown

import (
	"bytes"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/llmspipe/llmspipe/internal/page"
)

// A parsedLink is a link, an image or a footnote's mark, with offsets that goldmark's tree lacks.
type parsedLink struct {
	node        ast.Node
	target      Span // from the "]" after its words to its end
	destination []byte
	reference   *ast.ReferenceLink // nil if the destination is written in the link
}

// A footnoteMark is a "[^1]", whether or not the text defines that footnote.
type footnoteMark struct {
	ast.BaseInline
	written string
}

var kindFootnoteMark = ast.NewNodeKind("FootnoteMark")

func (*footnoteMark) Kind() ast.NodeKind { return kindFootnoteMark }
func (*footnoteMark) Dump([]byte, int)   {}

// footnoteMarkSize returns the size of the footnote's mark that starts a line, or 0.
func footnoteMarkSize(line []byte) int {
	if !bytes.HasPrefix(line, []byte("[^")) {
		return 0
	}
	end := 1 + bytes.IndexAny(line[1:], "[]")
	if line[end] != ']' || bytes.HasPrefix(line[end+1:], []byte("(")) {
		return 0
	}
	return end + 1
}

// links wraps goldmark's link parser, since only there is a link's end known.
type links struct{ parser.InlineParser }

func (l links) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	d := documentOf(pc)
	line, before := reader.PeekLine()
	if d.unclosed > maxUnclosed || line[0] == '!' && footnoteMarkSize(line[1:]) > 0 {
		return nil
	}
	if size := footnoteMarkSize(line); size > 0 {
		reader.Advance(size)
		mark := &footnoteMark{written: string(line[:size])}
		d.links = append(d.links, parsedLink{node: mark, target: Span{before.Start + size - 1, before.Start + size}})
		return mark
	}
	node := l.InlineParser.Parse(parent, reader, pc)
	_, after := reader.Position()
	found := parsedLink{node: node, target: Span{before.Start, after.Start}}
	switch link := node.(type) {
	case *ast.Link:
		found.destination, found.reference = link.Destination, link.Reference
		d.links = append(d.links, found)
	case *ast.Image:
		found.destination, found.reference = link.Destination, link.Reference
		d.links = append(d.links, found)
	}
	if bytes.HasPrefix(line, []byte("](")) && (node == nil || found.reference != nil) {
		d.noteUnclosed()
	}
	return node
}

func (l links) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	l.InlineParser.(parser.CloseBlocker).CloseBlock(parent, reader, pc)
}

// Links returns the destinations of a text's links, in order. A text that [Check] refuses has none.
func Links(markdown string) []string {
	d := newDocument(markdown)
	var destinations []string
	for _, block := range d.allBlocks() {
		for _, link := range d.linksIn(block) {
			if link.node.Kind() == ast.KindLink {
				destinations = append(destinations, UnescapeDestination(string(link.destination)))
			}
		}
	}
	if d.exceeded != nil {
		return nil
	}
	return destinations
}

// headingID is how many generators let an author name a heading's anchor.
var headingID = regexp.MustCompile(`\s*\{#[^{}\s]+\}$`)

// RewriteLinks passes the destination of each link, image and link definition
// through resolve, those in raw HTML too. It also returns the words of the first
// H1, or of the first heading where there is no H1.
func RewriteLinks(markdown string, resolve func(string) string, dropImages bool) (rewritten, heading string) {
	r := rewriter{document: newDocument(markdown), resolve: resolve, dropImages: dropImages}
	var title *ast.Heading
	for _, block := range r.allBlocks() {
		r.rewriteBlock(block)
		if h, ok := block.(*ast.Heading); ok && (title == nil || h.Level == 1 && title.Level > 1) {
			title = h
		}
	}
	if title != nil {
		heading = headingID.ReplaceAllString(page.Squeeze(Join(r.runs(title), Words, CodeSpan, FootnoteMark)), "")
	}
	return Apply(markdown, r.edits), heading
}

// MapLinks is [RewriteLinks] for a caller that keeps the images and needs no heading.
func MapLinks(markdown string, resolve func(string) string) string {
	mayLink := func(text string) bool {
		return strings.Contains(text, "](") || strings.Contains(text, "<") && tagWithAddress.MatchString(text)
	}
	return editBlocks(markdown, mayLink, func(d *document) []Edit {
		r := rewriter{document: d, resolve: resolve}
		for _, block := range d.allBlocks() {
			r.rewriteBlock(block)
		}
		return r.edits
	})
}

type rewriter struct {
	*document
	resolve    func(string) string
	dropImages bool
	edits      []Edit
}

func (r *rewriter) rewriteBlock(block ast.Node) {
	lines := spanOf(block.Lines())
	switch block := block.(type) {
	case *ast.LinkReferenceDefinition:
		lines.Start += strings.Index(lines.Of(r.text), "]:") + 1
		r.rewriteDestination(lines, block.Destination)
	case *ast.HTMLBlock:
		r.rewriteTags(lines)
	default:
		if !block.IsRaw() && strings.ContainsAny(lines.Of(r.text), "[<") {
			r.rewriteInlines(block)
		}
	}
}

func (r *rewriter) rewriteInlines(block ast.Node) {
	for _, parent := range r.inlines(block) {
		_ = ast.Walk(parent, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
			if tag, ok := node.(*ast.RawHTML); ok && entering {
				r.rewriteTags(spanOf(tag.Segments))
			}
			return ast.WalkContinue, nil
		})
	}
	for _, link := range r.links {
		switch {
		case link.node.Kind() == ast.KindImage && r.dropImages:
			r.edits = append(r.edits, Edit{Span: Span{link.node.Pos(), link.target.End}})
		case link.node.Kind() != kindFootnoteMark && link.reference == nil:
			r.rewriteDestination(Span{link.target.Start + len("]("), link.target.End}, link.destination)
		}
	}
}

var destinationEscapes = strings.NewReplacer(
	" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "\n", "")

// rewriteDestination replaces a destination that is written within a span.
func (r *rewriter) rewriteDestination(within Span, written []byte) {
	at := bytes.Index(r.source[within.Start:within.End], written)
	href := UnescapeDestination(string(written))
	if target := r.resolve(href); at >= 0 && target != href {
		start := within.Start + at
		r.edits = append(r.edits, Edit{Span{start, start + len(written)}, destinationEscapes.Replace(target)})
	}
}

var tagWithAddress = regexp.MustCompile(`(?i)<(a|img)(?:\s[^<>]*?)?\s(?:href|src)=("[^"]*"|'[^']*')[^<>]*>`)

func (r *rewriter) rewriteTags(within Span) {
	for _, match := range tagWithAddress.FindAllStringSubmatchIndex(within.Of(r.text), -1) {
		group := func(n int) Span { return Span{within.Start + match[2*n], within.Start + match[2*n+1]} }
		tag, name, quoted := group(0), group(1), group(2)
		if r.dropImages && strings.EqualFold(name.Of(r.text), "img") {
			r.edits = append(r.edits, Edit{Span: tag})
			continue
		}
		value := Span{quoted.Start + 1, quoted.End - 1}
		href := html.UnescapeString(value.Of(r.text))
		if target := r.resolve(href); target != href {
			r.edits = append(r.edits, Edit{value, html.EscapeString(target)})
		}
	}
}
