package gfm

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

type textStyle struct {
	brackets bool // escape every bracket
	markup   bool // keep code spans and emphasis
}

// escape puts a backslash before each character that would be read as inline markup.
// Unlike a page's paragraph, the text will stand beside other text that is not known here.
func escape(text string, s textStyle) string {
	if !strings.ContainsAny(text, "\\`*_~[]<&") {
		return text
	}
	p := paragraph{buf: []byte(text)}
	var found, brackets []int // brackets holds the open ones
	var runs []delimiterRun
	spans := markdown.CodeSpans(text)
	for i := 0; i < len(text); {
		size := 1
		switch c := text[i]; {
		case c == '`':
			size = markdown.RunLength(text[i:])
			if end := spans.End(i, size); s.markup && end > 0 && spans.IsOneLine(i, end) {
				size = end - i
			} else {
				found = appendRange(found, i, i+size)
			}
		case isDelimiter(c):
			size = markdown.RunLength(text[i:])
			runs = append(runs, newRun(p.buf, i, i+size).withPunctuationRule())
		case c == '[' && !s.brackets:
			brackets = append(brackets, i)
		case c == ']' && len(brackets) > 0:
			// Any other pair is a link only where the file defines its label.
			if strings.HasPrefix(text[i:], "](") {
				found = append(found, brackets[len(brackets)-1], i)
			}
			brackets = brackets[:len(brackets)-1]
		case c == '[' || c == ']' && s.brackets || isMarkup(text[i:]):
			found = append(found, i)
		}
		i += size
	}
	var typed map[int]bool
	if s.markup {
		typed = typedEmphasis(text, runs)
	}
	for _, run := range pairable(runs) {
		if !typed[run.start] {
			found = appendRange(found, run.start, run.end)
		}
	}
	return string(p.assemble(prefixes(found, nil)))
}

var tagOrAutolink = regexp.MustCompile(`^<(?:[A-Za-z/!?]|[^ <>@]+@)`)

// isMarkup judges the first character of rest, where that needs no look back.
func isMarkup(rest string) bool {
	switch rest[0] {
	case '\\':
		return len(rest) == 1 || rest[1] == '\n' || markdown.IsPunct(rest[1])
	case '<':
		return tagOrAutolink.MatchString(rest)
	}
	return startsEntity(rest)
}

// withPunctuationRule adds CommonMark's rule that a run between a letter and
// punctuation belongs to the letter, as in a*.b.
func (r delimiterRun) withPunctuationRule() delimiterRun {
	r.canOpen = r.canOpen && (!isPunctuation(r.after) || endsWord(r.before))
	r.canClose = r.canClose && (!isPunctuation(r.before) || endsWord(r.after))
	return r
}

// typedEmphasis returns the starts of equal runs around whole words, which is how
// people type emphasis. It passes over 2*3*4, src/**/*.js and __init__, at the
// price of __bold__ on a single word.
func typedEmphasis(text string, runs []delimiterRun) map[int]bool {
	typed := map[int]bool{}
	var open []delimiterRun
	for _, run := range runs {
		delimiter, last := text[run.start:run.end], len(open)-1
		closesWord := run.canClose && endsWord(run.after)
		switch {
		case closesWord && last >= 0 && text[open[last].start:open[last].end] == delimiter:
			if delimiter != "__" || strings.Contains(text[open[last].end:run.start], " ") {
				typed[open[last].start], typed[run.start] = true, true
			}
			open = open[:last]
		case run.canOpen && (unicode.IsSpace(run.before) || strings.ContainsRune(`("'*_~“‘`, run.before)):
			open = append(open, run)
		}
	}
	return typed
}
