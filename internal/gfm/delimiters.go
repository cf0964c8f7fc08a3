package gfm

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A delimiterRun is a run of *, _ or ~, with what CommonMark's flanking rules let it do.
type delimiterRun struct {
	char              byte
	start, end        int
	before, after     rune
	canOpen, canClose bool
}

func isDelimiter(c byte) bool { return c == '*' || c == '_' || c == '~' }

// newRun applies the rules that ask only for white space, and for underscores outside words.
func newRun(text []byte, start, end int) delimiterRun {
	run := delimiterRun{char: text[start], start: start, end: end}
	run.before, run.after = lastRune(text[:start]), firstRune(text[end:])
	run.canOpen, run.canClose = !unicode.IsSpace(run.after), !unicode.IsSpace(run.before)
	if run.char == '_' {
		run.canOpen = run.canOpen && endsWord(run.before)
		run.canClose = run.canClose && endsWord(run.after)
	}
	return run
}

// pairable returns the runs that have a possible partner on their other side. A run may come twice.
func pairable(runs []delimiterRun) []delimiterRun {
	var found []delimiterRun
	var opened, closed [utf8.RuneSelf]bool
	for _, run := range runs {
		if run.canClose && opened[run.char] {
			found = append(found, run)
		}
		opened[run.char] = opened[run.char] || run.canOpen
	}
	for _, run := range slices.Backward(runs) {
		if run.canOpen && closed[run.char] {
			found = append(found, run)
		}
		closed[run.char] = closed[run.char] || run.canClose
	}
	return found
}

// appendRange appends the offsets from start up to end.
func appendRange(offsets []int, start, end int) []int {
	for at := start; at < end; at++ {
		offsets = append(offsets, at)
	}
	return offsets
}

// canDelimit reports whether a delimiter between two characters can start or end a span on
// the inner one's side, whether or not a reader counts symbols such as € as punctuation.
func canDelimit(inner, outer rune, isUnderscore bool) bool {
	switch {
	case unicode.IsSpace(inner):
		return false
	case unicode.IsSpace(outer), unicode.IsPunct(outer), outer < utf8.RuneSelf && markdown.IsPunct(byte(outer)):
		return true
	}
	return !isUnderscore && !isPunctuation(inner)
}

func isPunctuation(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

func endsWord(r rune) bool { return unicode.IsSpace(r) || isPunctuation(r) }

func lastRune(text []byte) rune {
	if len(text) == 0 {
		return ' '
	}
	r, _ := utf8.DecodeLastRune(text)
	return r
}

func firstRune(text []byte) rune {
	if len(text) == 0 {
		return ' '
	}
	r, _ := utf8.DecodeRune(text)
	return r
}
