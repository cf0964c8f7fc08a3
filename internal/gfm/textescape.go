package gfm

import (
	"regexp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

type textStyle struct {
	brackets bool // escape every bracket
	markup   bool // keep code spans and emphasis
}

// escape puts a backslash before each character that would be read as inline markup.
func escape(text string, s textStyle) string {
	if !strings.ContainsAny(text, "\\`*_~[]<&") {
		return text
	}
	marked := make([]bool, len(text))
	var runs []delimiterRun
	var brackets []int // open ones
	spans := markdown.CodeSpans(text)
	for i := 0; i < len(text); {
		size := 1
		switch c := text[i]; {
		case c == '`':
			size = markdown.RunLength(text[i:])
			if end := spans.End(i, size); s.markup && end > 0 && spans.IsOneLine(i, end) {
				size = end - i
			} else {
				markAll(marked[i : i+size])
			}
		case isDelimiter(c):
			size = markdown.RunLength(text[i:])
			runs = append(runs, newRun(text, i, i+size))
		case c == '[' && !s.brackets:
			brackets = append(brackets, i)
		case c == ']' && !s.brackets:
			brackets = closeBracket(text, i, brackets, marked)
		default:
			marked[i] = isMarkup(text[i:])
		}
		i += size
	}
	if s.markup {
		keepEmphasis(text, runs)
	}
	markPairable(runs, marked)

	out := make([]byte, 0, len(text)+8)
	for i := range len(text) {
		if marked[i] {
			out = append(out, '\\')
		}
		out = append(out, text[i])
	}
	return string(out)
}

// closeBracket marks the pair of brackets that ends at i if it would make a link.
// Any other pair is one only where the file defines its label, and stays as it is.
func closeBracket(text string, i int, open []int, marked []bool) []int {
	if len(open) == 0 {
		return open
	}
	last := len(open) - 1
	if strings.HasPrefix(text[i:], "](") {
		marked[open[last]], marked[i] = true, true
	}
	return open[:last]
}

var tagOrAutolink = regexp.MustCompile(`^<(?:[A-Za-z/!?]|[^ <>@]+@)`)

// isMarkup judges the first character of rest, where that needs no look back.
func isMarkup(rest string) bool {
	switch rest[0] {
	case '[', ']':
		return true
	case '\\':
		return len(rest) == 1 || rest[1] == '\n' || markdown.IsPunct(rest[1])
	case '<':
		return tagOrAutolink.MatchString(rest)
	case '&':
		return markdown.EntityAt(rest) != ""
	}
	return false
}

func markAll(marked []bool) {
	for i := range marked {
		marked[i] = true
	}
}
