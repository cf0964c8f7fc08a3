// Package markdown reads Markdown, and is the only package that does. Package gfm writes it.
//
// [Parse] reads a text into a [Doc], which has its blocks, links and labels, and gives each rewrite as a
// list of edits for [Apply]. [Blocks] is for a caller that needs only a text's opening, and [Runs] and [Plain]
// give the words of a line. Each takes time in proportion to the text: see guard.go.
package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// goldmark is set up as two passes, since most callers want the blocks of a
// text and the inlines of few or none of them.
var (
	blockPass = parser.NewParser(
		parser.WithBlockParsers(blockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(definitions{}, 100), util.Prioritized(tables{}, 200)),
		parser.WithInlineParsers(util.Prioritized(noInlines{}, 100)),
	)
	inlinePass = newInlinePass(util.Prioritized(emphasis{parser.NewEmphasisParser()}, 500))
	linkPass   = newInlinePass() // emphasis has no bearing on links
)

func newInlinePass(more ...util.PrioritizedValue) parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 100)),
		parser.WithInlineParsers(append(more,
			util.Prioritized(codeSpans{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(links{parser.NewLinkParser()}, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
		)...),
	)
}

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

// A parse is one text on its way through goldmark.
type parse struct {
	source  []byte // what goldmark reads; every offset is as in the text
	context parser.Context
	guard

	root    ast.Node
	visit   func(ast.Node)
	yield   func(ast.Node) bool
	stopped bool         // yield wants no more
	links   []parsedLink // of the latest call of inlines
}

var parseKey = parser.NewContextKey()

func newParse(markdown string) *parse {
	p := &parse{source: joinBlankLines(withLineFeeds(markdown)), context: parser.NewContext()}
	p.context.Set(parseKey, p)
	return p
}

func parseOf(pc parser.Context) *parse { return pc.Get(parseKey).(*parse) }

// withLineFeeds returns markdown with no carriage returns, and every offset as it was.
func withLineFeeds(markdown string) []byte {
	return []byte(strings.ReplaceAll(strings.ReplaceAll(markdown, "\r\n", " \n"), "\r", "\n"))
}

// topBlocks yields the blocks at the top level, with a list's items in place of
// the list. It may be called once. Each block leaves the tree as soon as it is
// complete, since a tree is many times the size of its text.
func (p *parse) topBlocks(yield func(ast.Node) bool) {
	p.yield = yield
	plaintext.CountPass(len(p.source))
	p.root = blockPass.Parse(text.NewReader(p.source), parser.WithContext(p.context))
	for p.root.HasChildren() {
		p.yieldFirst()
	}
}

// yieldComplete yields the blocks that goldmark is done with, when it is about to add one to parent.
// It may still change the last two: a paragraph and its underline become one heading.
func (p *parse) yieldComplete(parent ast.Node) {
	isTop := parent == p.root || parent.Kind() == ast.KindList && parent.Parent() == p.root
	for isTop && hasThreeChildren(parent) {
		p.yieldFirst()
	}
}

// hasThreeChildren counts for itself, since ChildCount is too high after an insertion.
func hasThreeChildren(parent ast.Node) bool {
	first := parent.FirstChild()
	return first != nil && first.NextSibling() != nil && first.NextSibling() != parent.LastChild()
}

func (p *parse) yieldFirst() {
	block := p.root.FirstChild()
	if block.Kind() == ast.KindList && block.HasChildren() {
		block = block.FirstChild()
	}
	block.Parent().RemoveChild(block.Parent(), block)
	if block.Kind() != ast.KindList && !p.stopped {
		p.stopped = !p.yield(block)
	}
}

// A blockParser is one of goldmark's, tied to the parse that it reads.
type blockParser struct{ parser.BlockParser }

// hashesAt names the offset of a heading's first #. goldmark does not tell such
// a heading from an underlined one, and its own offsets are off after a tab.
var hashesAt = []byte("hashes")

func (b blockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	p := parseOf(pc)
	if parent.Kind() == ast.KindDocument {
		p.root = parent
	}
	if p.stopped {
		return nil, parser.NoChildren // with every block closed, this ends the pass
	}
	p.yieldComplete(parent)
	if isTooDeep(parent, b.BlockParser, pc) {
		p.exceeded = errDepth
		return nil, parser.NoChildren
	}
	_, line := reader.Position()
	node, state := b.BlockParser.Open(parent, reader, pc)
	if _, isHeading := node.(*ast.Heading); isHeading && state&parser.RequireParagraph == 0 {
		node.SetAttribute(hashesAt, line.Start+bytes.IndexByte(p.source[line.Start:], '#'))
	}
	return node, state
}

func (b blockParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	p := parseOf(pc)
	if p.stopped {
		return parser.Close
	}
	return b.BlockParser.Continue(node, reader, pc)
}

func linesOf(block ast.Node) []text.Segment { return block.Lines().Sliced(0, block.Lines().Len()) }

func spanOf(lines []text.Segment) Span {
	if len(lines) == 0 {
		return Span{}
	}
	return Span{lines[0].Start, max(lines[0].Start, lines[len(lines)-1].Stop)}
}
