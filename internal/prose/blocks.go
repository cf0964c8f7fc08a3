// Package prose reads a page's Markdown for what the group stage needs: the
// sentence that says what the page is about ([Lead]), and the blocks at its
// edges that other pages may share ([Survey]).
package prose

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A block is a heading, a fenced code block, or lines between blank ones. So a
// tight list is one block, and each paragraph of a loose list is one, of the kind Item.
type block struct {
	kind  markdown.Kind
	level int // of a heading
	start int // its offset in the page
	text  string
	inner string // the inline Markdown of a heading, or of the paragraph that it starts with
}

func (b block) end() int { return b.start + len(b.text) }

func (b block) isHeading() bool { return b.kind == markdown.Heading }

// words returns a heading's text.
func (b block) words() string { return plain(b.inner) }

// blocks returns the blocks of a page, in order.
func blocks(page string) iter.Seq[block] {
	return func(yield func(block) bool) {
		var current block
		var container markdown.Kind // of the latest block at the top level
		finish := func(end int) bool {
			current.text = strings.TrimRight(page[current.start:end], " \t\r\n")
			return current.text == "" || yield(current)
		}
		for b := range markdown.Outline(page) {
			if !b.Nested {
				container = b.Kind
			}
			if !continues(page, current, b) {
				if !finish(b.Whole.Start) {
					return
				}
				current = block{kind: container, level: b.Level, start: b.Whole.Start}
				if b.Kind == markdown.Code || b.Kind == markdown.IndentedCode {
					current.kind = markdown.Code
				}
			}
			if b.Whole.Start == current.start && b.Kind != markdown.Table {
				current.inner = b.Text.Of(page)
			}
		}
		finish(len(page))
	}
}

// continues reports whether a Markdown block is part of the block before it.
func continues(page string, current block, b markdown.Block) bool {
	switch {
	case b.Nested && (b.Quoted || b.Whole.Start <= current.start):
		return true
	case b.Whole.Start == current.start, b.Kind == markdown.Code, b.Kind == markdown.Heading && !b.Nested:
		return false
	case current.kind == markdown.Code, current.isHeading():
		return false
	}
	above := page[current.start:b.Whole.Start]
	gap := above[len(strings.TrimRight(above, " \t\r\n")):]
	return strings.Count(gap, "\n") < 2
}

// FirstHeading returns the words of the heading that opens a page, if one does.
func FirstHeading(text string) string {
	const within = 3 // blocks
	seen := 0
	for b := range blocks(text) {
		if b.isHeading() {
			return b.words()
		}
		if seen++; seen == within {
			break
		}
	}
	return ""
}

// A Shape is what sort of page a text makes.
type Shape struct {
	Titles  int  // top-level headings
	Letters int  // initials, as headings or in a row to jump by, as an A–Z index has
	Code    bool // it has a code block
	Listing bool // most of it is lists and tables of links
}

func shapeOf(all []block, size int) (shape Shape) {
	linked, row := 0, 0
	for _, b := range all {
		if b.kind == markdown.Paragraph {
			row = max(row, countInitials(b.text))
		}
		switch {
		case b.kind == markdown.Code:
			shape.Code = true
		case b.isHeading() && len(strings.Trim(b.inner, "-– ")) == 1:
			shape.Letters++
		case b.isHeading() && b.level == 1:
			shape.Titles++
		case isLinkList(b):
			linked += len(b.text)
		}
	}
	shape.Letters = max(shape.Letters, row)
	shape.Listing = 3*linked > 2*size
	return shape
}

// isLinkList recognises a list, a table or a row of links with a link on most of its
// lines. It runs on all of a site's text, and so counts what looks like a link, in code spans too.
func isLinkList(b block) bool {
	if b.isHeading() || b.kind == markdown.Paragraph && b.text[0] != '[' {
		return false
	}
	return 2*strings.Count(b.text, "](") > strings.Count(b.text, "\n")
}

// countInitials returns the length of a row such as "A B C" or "A | B | C", and 0 for any other text.
func countInitials(text string) (count int) {
	for word := range strings.FieldsSeq(text) {
		if utf8.RuneCountInString(strings.Trim(word, `*\`)) > 1 {
			return 0
		}
		if word != "|" && word != "·" {
			count++
		}
	}
	return count
}
