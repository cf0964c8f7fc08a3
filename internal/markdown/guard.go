package markdown

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark takes quadratic time in each of these. Every parse holds it to them,
// and reads what lies past one as plain text.
const (
	maxDepth       = 100    // of blocks within blocks; a level of a list is two, the list and its item
	maxDefinitions = 10_000 // lines of a paragraph that starts with a link definition
	maxLines       = 1000   // of a paragraph, whose inlines are read so many lines at a time
	maxUnclosed    = 250    // links and code spans that those lines open and do not close
	maxDelimiters  = 250    // runs of * and _ in those lines
)

var (
	errDepth       = fmt.Errorf("quotes are nested more than %d deep, or lists more than %d", maxDepth, maxDepth/2)
	errDefinitions = fmt.Errorf("more than %d link definitions stand in a row", maxDefinitions)
	errUnclosed    = fmt.Errorf("a paragraph leaves more than %d links and code spans unclosed", maxUnclosed)
)

// A guard counts what a parse has met of the things that are limited.
type guard struct {
	unclosed, delimiters int
	exceeded             error // a limit past which links may have been missed
}

// isTooDeep reports whether a parser must open no block within parent. One for
// paragraphs always may, so that no text is lost.
func isTooDeep(parent ast.Node, blocks parser.BlockParser, pc parser.Context) bool {
	if len(pc.OpenedBlocks()) < maxDepth-1 { // the parent and its ancestors are among them
		return false
	}
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	return depth > maxDepth && blocks.Trigger() != nil && parent.Kind() != ast.KindList
}

// joinBlankLines makes one line of each run of blank ones, in place and with
// every offset as it was. Within a list, goldmark keeps a note per line and level.
func joinBlankLines(source []byte) []byte {
	end, afterBlank := 0, false
	for line := range bytes.Lines(source) {
		blank := line[0] <= ' ' && string(bytes.TrimLeft(line, " \t")) == "\n"
		if blank && afterBlank {
			source[end-1] = ' '
		}
		end, afterBlank = end+len(line), blank
	}
	return source
}

// definitions finds the link definitions that start a paragraph.
type definitions struct{}

func (definitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := spanOf(linesOf(paragraph))
	source := bytes.TrimLeft(reader.Source()[lines.Start:lines.End], " \t")
	switch {
	case !bytes.HasPrefix(source, []byte("[")) || !bytes.Contains(source, []byte("]:")):
	case paragraph.Lines().Len() > maxDefinitions:
		parseOf(pc).exceeded = errDefinitions
	default:
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}

// tables finds a table in a paragraph, and gives it lines in place of cells. It
// shows goldmark only the header, since that fills every row to the header's width.
type tables struct{}

func (tables) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := linesOf(paragraph)
	for i := 1; i < len(lines); i++ {
		if len(bytes.TrimLeft(lines[i].Value(reader.Source()), "|-: \t\n")) > 0 {
			continue // it is not the row of dashes under a header
		}
		header, holder := ast.NewParagraph(), ast.NewDocument()
		header.Lines().AppendAll(lines[i-1 : i+1])
		holder.AppendChild(holder, header)
		extension.NewTableParagraphTransformer().Transform(header, reader, pc)
		if holder.FirstChild().Kind() != east.KindTable {
			continue
		}
		table, parent := east.NewTable(), paragraph.Parent()
		table.Lines().AppendAll(lines[i-1:])
		parent.InsertAfter(parent, paragraph, table)
		paragraph.Lines().SetSliced(0, i-1)
		if i == 1 {
			parent.RemoveChild(parent, paragraph)
		}
		return
	}
}

// noteUnclosed counts a search for the end of a link or a code span that found none.
func (g *guard) noteUnclosed() {
	g.unclosed++
	if g.unclosed > maxUnclosed {
		g.exceeded = errUnclosed
	}
}

type codeSpans struct{ parser.InlineParser }

func (c codeSpans) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	p := parseOf(pc)
	if p.unclosed > maxUnclosed {
		return nil
	}
	node := c.InlineParser.Parse(parent, reader, pc)
	if node.Kind() != ast.KindCodeSpan {
		p.noteUnclosed()
	}
	return node
}

// emphasis has no bearing on links, so to pass its limit is no error.
type emphasis struct{ parser.InlineParser }

func (e emphasis) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	p := parseOf(pc)
	p.delimiters++
	if p.delimiters > maxDelimiters {
		return nil
	}
	return e.InlineParser.Parse(parent, reader, pc)
}
