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

type kind uint8

const (
	paragraph kind = iota
	heading
	code
	list
	quote
	table
	rule
	markup // HTML, a formula or a footnote
)

// A block is a heading, a fenced code block, or lines between blank ones.
type block struct {
	kind  kind
	start int // its offset in the page
	text  string
}

func (b block) end() int { return b.start + len(b.text) }

func (b block) level() int { return len(b.text) - len(strings.TrimLeft(b.text, "#")) }

// words returns a heading's text.
func (b block) words() string { return plain(strings.Trim(b.text, "# \r")) }

// blocks cuts Markdown at the top level by its lines alone, which is many times
// faster than parsing it.
func blocks(markdown string) iter.Seq[block] {
	return func(yield func(block) bool) {
		for at := 0; at < len(markdown); {
			line, next := lineAt(markdown, at)
			if strings.TrimSpace(line) == "" {
				at = next
				continue
			}
			b := block{kind: kindOf(line), start: at}
			if fence := fenceOf(line); fence != "" {
				next = afterFence(markdown, next, fence)
			} else if b.kind != heading {
				next = afterLines(markdown, next)
			}
			b.text = strings.TrimRight(markdown[at:next], "\r\n")
			if !yield(b) {
				return
			}
			at = next
		}
	}
}

func lineAt(text string, at int) (line string, next int) {
	if size := strings.IndexByte(text[at:], '\n'); size >= 0 {
		return text[at : at+size], at + size + 1
	}
	return text[at:], len(text)
}

func afterLines(text string, at int) int {
	for at < len(text) {
		line, next := lineAt(text, at)
		if strings.TrimSpace(line) == "" || fenceOf(line) != "" || isHeading(line) {
			break
		}
		at = next
	}
	return at
}

func afterFence(text string, at int, fence string) int {
	for at < len(text) {
		line, next := lineAt(text, at)
		at = next
		if line = strings.TrimSpace(line); strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
			break
		}
	}
	return at
}

// fenceOf returns the backticks or tildes with which line opens a code block.
func fenceOf(line string) string { return markdown.FenceOf(strings.TrimLeft(line, " ")) }

func isHeading(line string) bool {
	rest := strings.TrimLeft(line, "#")
	level := len(line) - len(rest)
	return level >= 1 && level <= 6 && (rest == "" || rest[0] == ' ')
}

func kindOf(line string) kind {
	number := strings.TrimLeft(line, "0123456789")
	switch {
	case isHeading(line):
		return heading
	case fenceOf(line) != "" || line[0] == '\t' || strings.HasPrefix(line, "    "):
		return code
	case len(line) >= len("---") && strings.Trim(line, "-*_ \r") == "":
		return rule
	case line[0] == ' ', len(line) > 1 && line[1] == ' ' && strings.ContainsAny(line[:1], "-*+"),
		number != line && (strings.HasPrefix(number, ". ") || strings.HasPrefix(number, ") ")):
		return list
	case line[0] == '>':
		return quote
	case line[0] == '|':
		return table
	case line[0] == '<' || strings.HasPrefix(line, "$$") || strings.HasPrefix(line, "[^"):
		return markup
	}
	return paragraph
}

// FirstHeading returns the words of the heading that opens a page, if one does.
func FirstHeading(markdown string) string {
	const within = 3 // blocks
	seen := 0
	for b := range blocks(markdown) {
		if b.kind == heading {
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
		if b.kind == paragraph {
			row = max(row, countInitials(b.text))
		}
		switch {
		case b.kind == code:
			shape.Code = true
		case b.kind == heading && len(strings.Trim(b.text, "#-– ")) == 1:
			shape.Letters++
		case b.kind == heading && b.level() == 1:
			shape.Titles++
		case b.kind != heading && b.kind != paragraph || b.text[0] == '[':
			if 2*strings.Count(b.text, "](") > strings.Count(b.text, "\n") {
				linked += len(b.text)
			}
		}
	}
	shape.Letters = max(shape.Letters, row)
	shape.Listing = 3*linked > 2*size
	return shape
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
