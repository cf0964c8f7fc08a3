// Package llmsfile finds the parts of an llms.txt file and where each one lies.
// Package llmstxt builds its model from them, and package lint judges them.
package llmsfile

import (
	"bytes"
	"iter"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A Kind is a kind of Markdown block.
type Kind uint8

// The kinds of block. A list is not a block: each of its items is.
const (
	Paragraph Kind = iota
	Heading
	Quote
	Item
	Code
	Comment
	HTML
	Rule
	FrontMatter
)

// A Span is a range of byte offsets in the file.
type Span struct{ Start, End int }

// Of returns the span's text.
func (s Span) Of(file string) string { return file[s.Start:s.End] }

// A Block is a block at the top level of the file, or a list item at any depth.
type Block struct {
	Kind   Kind
	Level  int  // of a heading
	Nested bool // an item inside another, which it follows
	At     int  // where its marker or its text starts
	Whole  Span // its lines, less blank ones at the end; not set on a nested item
	Text   Span // of a heading, a paragraph, or the paragraph that an item starts with
}

const (
	// The file is parsed a window at a time, since a syntax tree is many times the size of its text.
	windowSize = 64 << 10
	// Deeper lists and quotes are read as text, since goldmark's time grows with
	// the depth. A level of a list counts twice: once for the list, once for the item.
	maxListDepth  = 16
	maxQuoteDepth = 3
)

// Blocks returns the blocks of a file, in order. Any of Markdown's line ends will do.
func Blocks(file string) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		source := joinBlankLines(withLineFeeds(file))
		start := frontMatterEnd(source)
		if start > 0 && !yield(Block{Kind: FrontMatter, Whole: Span{0, start}}) {
			return
		}
		var blocks []Block
		for size := windowSize; start < len(source); {
			end := len(source)
			if at := bytes.IndexByte(source[min(start+size, end):], '\n'); at >= 0 {
				end = start + size + at + 1
			}
			var next int
			blocks, next = parseWindow(blocks[:0], source, Span{start, end})
			for _, block := range blocks {
				if !yield(block) {
					return
				}
			}
			if next == start {
				size *= 8
			} else {
				start, size = next, windowSize
			}
		}
	}
}

// withLineFeeds returns file with no carriage returns, and every offset as it was.
func withLineFeeds(file string) []byte {
	source := []byte(file)
	for i, c := range source {
		switch {
		case c != '\r':
		case strings.HasPrefix(file[i:], "\r\n"):
			source[i] = ' '
		default:
			source[i] = '\n'
		}
	}
	return source
}

// joinBlankLines makes one line of each run of blank ones, in place and with
// every offset as it was. Within a list, goldmark keeps a note per line and level.
func joinBlankLines(source []byte) []byte {
	lastEnd, blanks := 0, 0
	for line := range bytes.Lines(source) {
		if blanks++; line[len(line)-1] != '\n' || len(bytes.TrimLeft(line, " \t")) > 1 {
			blanks = 0
		}
		if blanks > 1 {
			source[lastEnd-1] = ' '
		}
		lastEnd += len(line)
	}
	return source
}

// parseWindow appends the blocks that are known to end within the window, and
// returns where the next window starts.
func parseWindow(blocks []Block, source []byte, window Span) ([]Block, int) {
	w := walker{source: source[window.Start:window.End], offset: window.Start, blocks: blocks, last: -1}
	root := blockParser.Parse(text.NewReader(w.source))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindList {
			w.add(node)
			continue
		}
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			w.add(item)
		}
	}
	if w.last >= 0 && window.End < len(source) {
		return w.blocks[:w.last], w.blocks[w.last].Whole.Start
	}
	w.closeLast(len(w.source))
	return w.blocks, window.End
}

type walker struct {
	source []byte
	offset int // of source in the file
	blocks []Block
	last   int // the index of the latest block that is not nested
}

func (w *walker) add(node ast.Node) {
	block := w.describe(node)
	lineStart := bytes.LastIndexByte(w.source[:block.At-w.offset], '\n') + 1
	w.closeLast(lineStart)
	block.Whole.Start = w.offset + lineStart
	w.last, w.blocks = len(w.blocks), append(w.blocks, block)
	if block.Kind == Item {
		w.addNested(node)
	}
}

func (w *walker) addNested(item ast.Node) {
	for list := item.FirstChild(); list != nil; list = list.NextSibling() {
		if list.Kind() != ast.KindList {
			continue
		}
		for node := list.FirstChild(); node != nil; node = node.NextSibling() {
			block := w.describe(node)
			block.Nested = true
			w.blocks = append(w.blocks, block)
			w.addNested(node)
		}
	}
}

// closeLast ends the latest block after its last line before limit that is not blank.
func (w *walker) closeLast(limit int) {
	if w.last < 0 {
		return
	}
	end := len(bytes.TrimRight(w.source[:limit], " \t\n"))
	if at := bytes.IndexByte(w.source[end:limit], '\n'); at >= 0 {
		limit = end + at + 1
	}
	whole := &w.blocks[w.last].Whole
	whole.End = max(whole.Start, w.offset+limit)
}

func (w *walker) describe(node ast.Node) Block {
	block := Block{At: w.offset + min(max(node.Pos(), 0), len(w.source)-1)}
	block.Text = Span{block.At, block.At}
	switch node := node.(type) {
	case *ast.Heading:
		block.Kind, block.Level = Heading, node.Level
		w.setText(&block, node)
	case *ast.ListItem:
		block.Kind = Item
		if first := node.FirstChild(); first != nil && (first.Kind() == ast.KindParagraph || first.Kind() == ast.KindTextBlock) {
			w.setText(&block, first)
			block.At = min(block.At, block.Text.Start) // goldmark overshoots after a tab
		}
	case *ast.Blockquote:
		block.Kind = Quote
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		block.Kind = Code
	case *ast.ThematicBreak:
		block.Kind = Rule
	case *ast.HTMLBlock:
		if block.Kind = HTML; node.HTMLBlockType == ast.HTMLBlockType2 {
			block.Kind = Comment
		}
	default:
		w.setText(&block, node)
	}
	return block
}

func (w *walker) setText(block *Block, node ast.Node) {
	if lines := node.Lines(); lines.Len() > 0 {
		start, stop := lines.At(0).Start, lines.At(lines.Len()-1).Stop
		size := len(bytes.TrimRight(w.source[start:max(start, stop)], " \t\n"))
		block.Text = Span{w.offset + start, w.offset + start + size}
	}
}

// blockParser has no inline parsers, which take quadratic time on some input:
// the one inline that matters here is read by [ScanLink].
var blockParser = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewSetextHeadingParser(), 100),
	util.Prioritized(parser.NewThematicBreakParser(), 200),
	util.Prioritized(shallow{parser.NewListParser(), maxListDepth}, 300),
	util.Prioritized(parser.NewListItemParser(), 400),
	util.Prioritized(parser.NewCodeBlockParser(), 500),
	util.Prioritized(parser.NewATXHeadingParser(), 600),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
	util.Prioritized(shallow{parser.NewBlockquoteParser(), maxQuoteDepth}, 800),
	util.Prioritized(parser.NewHTMLBlockParser(), 900),
	util.Prioritized(parser.NewParagraphParser(), 1000),
))

// shallow opens a container only down to a depth.
type shallow struct {
	parser.BlockParser
	maxDepth int
}

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	if depth > s.maxDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}
