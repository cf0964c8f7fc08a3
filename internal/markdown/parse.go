// Package markdown reads Markdown, and is the only package that does. Package gfm writes it.
//
// [Blocks] gives the blocks of a text and where they lie, [Runs] and [Plain] its
// words, [Links] and [RewriteLinks] its links, and [Labels] its footnotes and link
// definitions. Each takes time in proportion to the text: see guard.go.
package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark is set up as two passes, since most callers want the blocks of a
// text and the inlines of few or none of them.
var (
	blockPass = parser.NewParser(
		parser.WithBlockParsers(blockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(definitions{}, 100), util.Prioritized(tables{}, 200)),
		parser.WithInlineParsers(util.Prioritized(noInlines{}, 100)),
	)
	inlinePass = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 100)),
		parser.WithInlineParsers(
			util.Prioritized(codeSpans{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(links{parser.NewLinkParser()}, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(emphasis{parser.NewEmphasisParser()}, 500),
		),
	)
)

func blockParsers() []util.PrioritizedValue {
	all := append(parser.DefaultBlockParsers(), util.Prioritized(footnotes{extension.NewFootnoteBlockParser()}, 999))
	for i := range all {
		all[i].Value = blockParser{all[i].Value.(parser.BlockParser)}
	}
	return all
}

// footnotes leaves a footnote where it was written. goldmark would gather them in a list.
type footnotes struct{ parser.BlockParser }

func (footnotes) Close(ast.Node, text.Reader, parser.Context) {}

// noInlines takes all of a block's text at once. With no inline parser, goldmark would still look at each character.
type noInlines struct{}

// Trigger has the marks that start many blocks. To goldmark, a space is also the start of a line that has none.
func (noInlines) Trigger() []byte { return []byte(" [`*|") }

func (noInlines) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	for line, _ := reader.PeekLine(); line != nil; line, _ = reader.PeekLine() {
		reader.AdvanceLine()
	}
	return ast.NewText()
}

// A document is one text on its way through goldmark.
type document struct {
	text    string
	source  []byte // what goldmark reads; every offset is as in text
	context parser.Context
	guard

	only      Span // if set, the text is known to be one block, with this one line of inlines
	root      ast.Node
	yield     func(ast.Node) bool
	joinItems bool         // see Outline
	stopped   bool         // yield wants no more
	links     []parsedLink // of the latest call of inlines
}

var documentKey = parser.NewContextKey()

func newDocument(markdown string) *document {
	d := &document{text: markdown, source: joinBlankLines(withLineFeeds(markdown)), context: parser.NewContext()}
	d.context.Set(documentKey, d)
	return d
}

func documentOf(pc parser.Context) *document { return pc.Get(documentKey).(*document) }

// withLineFeeds returns markdown with no carriage returns, and every offset as it was.
func withLineFeeds(markdown string) []byte {
	return []byte(strings.ReplaceAll(strings.ReplaceAll(markdown, "\r\n", " \n"), "\r", "\n"))
}

// topBlocks yields the blocks at the top level, with a list's items in place of
// the list. It may be called once. Each block leaves the tree as soon as it is
// complete, since a tree is many times the size of its text.
func (d *document) topBlocks(yield func(ast.Node) bool) {
	d.yield = yield
	d.root = blockPass.Parse(text.NewReader(d.source), parser.WithContext(d.context))
	for d.root.HasChildren() {
		d.yieldFirst()
	}
}

// yieldComplete yields the blocks that goldmark is done with, when it is about to add one to parent.
// It may still change the last two: a paragraph and its underline become one heading.
func (d *document) yieldComplete(parent ast.Node) {
	isTop := parent == d.root || parent.Kind() == ast.KindList && parent.Parent() == d.root
	for isTop && hasThreeChildren(parent) {
		d.yieldFirst()
	}
}

// hasThreeChildren counts for itself, since ChildCount is too high after an insertion.
func hasThreeChildren(parent ast.Node) bool {
	first := parent.FirstChild()
	return first != nil && first.NextSibling() != nil && first.NextSibling() != parent.LastChild()
}

func (d *document) yieldFirst() {
	block := d.root.FirstChild()
	if block.Kind() == ast.KindList && block.HasChildren() {
		block = block.FirstChild()
	}
	block.Parent().RemoveChild(block.Parent(), block)
	if block.Kind() != ast.KindList && !d.stopped {
		d.stopped = !d.yield(block)
	}
}

// allBlocks returns the blocks at every depth, each before those within it.
func (d *document) allBlocks() []ast.Node {
	if d.only != (Span{}) {
		line := ast.NewParagraph()
		line.Lines().Append(text.NewSegment(d.only.Start, d.only.End))
		return []ast.Node{line}
	}
	var all []ast.Node
	for top := range d.topBlocks {
		walkBlocks(top, func(node ast.Node) { all = append(all, node) })
	}
	return all
}

func walkBlocks(node ast.Node, visit func(ast.Node)) {
	visit(node)
	for child := node.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		walkBlocks(child, visit)
	}
}

// A blockParser is one of goldmark's, tied to the document that it reads.
type blockParser struct{ parser.BlockParser }

// hashesAt names the offset of a heading's first #. goldmark does not tell such
// a heading from an underlined one, and its own offsets are off after a tab.
var hashesAt = []byte("hashes")

func (b blockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	d := documentOf(pc)
	if parent.Kind() == ast.KindDocument {
		d.root = parent
	}
	if d.stopped {
		return nil, parser.NoChildren // with every block closed, this ends the pass
	}
	d.yieldComplete(parent)
	if isTooDeep(parent, b.BlockParser) {
		d.exceeded = errDepth
		return nil, parser.NoChildren
	}
	_, line := reader.Position()
	node, state := b.BlockParser.Open(parent, reader, pc)
	if _, isHeading := node.(*ast.Heading); isHeading && state&parser.RequireParagraph == 0 {
		node.SetAttribute(hashesAt, line.Start+bytes.IndexByte(d.source[line.Start:], '#'))
	}
	return node, state
}

func (b blockParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	d := documentOf(pc)
	if d.stopped {
		return parser.Close
	}
	if d.joinItems && node.Kind() == ast.KindList && node.Parent() == d.root {
		d.skipPlainItems(reader)
	}
	return b.BlockParser.Continue(node, reader, pc)
}

// skipPlainItems passes over a run of items of one line each, up to the
// last in the first column. An index has thousands, and they are slow to parse.
func (d *document) skipPlainItems(reader text.Reader) {
	_, first := reader.Position()
	rest := d.text[first.Start:]
	if !strings.HasPrefix(rest, "- ") || strings.HasSuffix(d.text[:first.Start], "\n\n") {
		return
	}
	count, skip := 0, 0
	for line := range strings.Lines(rest) {
		item, isItem := strings.CutPrefix(strings.TrimLeft(line, " "), "- ")
		if !isItem || !startsWithWords(item) || strings.Contains(line, "\r") {
			break
		}
		if line[0] == '-' {
			skip = count
		}
		count++
	}
	for range skip {
		reader.AdvanceLine()
	}
}

func startsWithWords(item string) bool {
	return item != "" && (item[0] == '[' || isAlphanumeric(item[0]))
}

// inlines parses the text of a paragraph, a heading or a table. It returns the
// parents of the inlines, and leaves the links among them in d.links.
func (d *document) inlines(block ast.Node) []ast.Node {
	d.links = d.links[:0]
	var parents []ast.Node
	for piece := range slices.Chunk(block.Lines().Sliced(0, block.Lines().Len()), linesAtOnce(block)) {
		lines := text.NewSegments()
		lines.AppendAll(piece)
		d.unclosed, d.delimiters = 0, 0
		parents = append(parents, inlinePass.Parse(text.NewBlockReader(d.source, lines), parser.WithContext(d.context)))
	}
	return parents
}

// linksIn returns the links, images and footnote marks of a block that is not code or HTML.
func (d *document) linksIn(block ast.Node) []parsedLink {
	if block.IsRaw() || !strings.Contains(spanOf(block.Lines()).Of(d.text), "[") {
		return nil
	}
	d.inlines(block)
	return d.links
}

func spanOf(lines *text.Segments) Span {
	if lines.Len() == 0 {
		return Span{}
	}
	start := lines.At(0).Start
	return Span{start, max(start, lines.At(lines.Len()-1).Stop)}
}
