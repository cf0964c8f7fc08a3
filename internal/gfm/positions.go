package gfm

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// A Text is the Markdown of a tree.
type Text struct {
	Markdown string // with no final newline

	root   *html.Node
	starts []lineStart
}

// A lineStart is a node whose text opens a line or a cell.
type lineStart struct {
	node *html.Node
	line int
}

// Lines returns, for each wanted node of the tree, the line on which its text starts,
// counted from 0. For a node with no text it is that of the next text, or else the
// number of lines. What is in a code block has the line of the opening fence.
func (t Text) Lines(wanted []*html.Node) map[*html.Node]int {
	f := lineFinder{roles: make(map[*html.Node]role, len(t.starts)+len(wanted))}
	f.found = make(map[*html.Node]int, len(wanted))
	for _, start := range slices.Backward(t.starts) { // so the first of a node's starts counts
		f.roles[start.node] = role{startsLine: true, line: start.line}
	}
	for _, n := range wanted {
		r := f.roles[n]
		r.isWanted = true
		f.roles[n] = r
	}
	f.visit(t.root)
	f.line = strings.Count(t.Markdown, "\n") + 1
	f.placeWaiting()
	return f.found
}

// A role says whether a node's line is asked for, and which line the node starts, if any.
type role struct {
	isWanted, startsLine bool
	line                 int
}

// A lineFinder walks a tree that has been written.
type lineFinder struct {
	roles map[*html.Node]role
	found map[*html.Node]int

	line    int          // of the latest text
	waiting []*html.Node // wanted nodes that no text has followed yet
}

// visit reports whether n has text.
func (f *lineFinder) visit(n *html.Node) bool {
	if n.Type == html.TextNode && page.IsBlank(n.Data) {
		return false
	}
	r := f.roles[n]
	if r.isWanted {
		f.waiting = append(f.waiting, n)
	}
	if r.startsLine {
		f.line = r.line
	}
	hasText := r.startsLine || n.Type == html.TextNode
	if hasText {
		f.placeWaiting()
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		hasText = f.visit(child) || hasText
	}
	if hasText && len(f.waiting) > 0 && ownsItsEnd(n) {
		f.placeWaiting()
	}
	return hasText
}

func (f *lineFinder) placeWaiting() {
	for _, n := range f.waiting {
		f.found[n] = f.line
	}
	f.waiting = f.waiting[:0]
}

// ownsItsEnd reports whether an empty anchor at the end of n stands for n, and not for what follows.
func ownsItsEnd(n *html.Node) bool {
	return page.IsHeading(n) || n.DataAtom == atom.Dt || n.DataAtom == atom.Tr || n.DataAtom == atom.Pre
}

// A startLog collects the starts of lines while a tree is written. A start's line
// is first counted within its block, and moved down when that block is placed.
type startLog struct {
	current *html.Node // the node that the writer has entered last
	starts  []lineStart
	placed  int // how many of the starts are in blocks that have been placed
}

// add notes that the current node opens a line of the coming block.
func (s *startLog) add(line int) { s.starts = append(s.starts, lineStart{s.current, line}) }

// moveDown adds to the lines of all starts but the first keep.
func (s *startLog) moveDown(keep, lines int) {
	for i := keep; i < len(s.starts); i++ {
		s.starts[i].line += lines
	}
}

// place says on which line the coming block starts.
func (s *startLog) place(line int) {
	if s.placed == len(s.starts) { // a block with no paragraph in it, such as code
		s.add(0)
	}
	s.moveDown(s.placed, line)
	s.placed = len(s.starts)
}
