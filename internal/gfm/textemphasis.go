package gfm

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A delimiterRun is a run of *, _ or ~, with what CommonMark's flanking rules let it do.
type delimiterRun struct {
	char              byte
	start, end        int
	before, after     rune
	canOpen, canClose bool
	kept              bool // it is emphasis that someone meant
}

func isDelimiter(c byte) bool { return c == '*' || c == '_' || c == '~' }

func newRun(text string, start, end int) delimiterRun {
	run := delimiterRun{char: text[start], start: start, end: end, before: ' ', after: ' '}
	if start > 0 {
		run.before, _ = utf8.DecodeLastRuneInString(text[:start])
	}
	if end < len(text) {
		run.after, _ = utf8.DecodeRuneInString(text[end:])
	}
	left, right := flanks(run.after, run.before), flanks(run.before, run.after)
	run.canOpen, run.canClose = left, right
	if run.char == '_' {
		run.canOpen = left && (!right || isPunctuation(run.before))
		run.canClose = right && (!left || isPunctuation(run.after))
	}
	return run
}

func flanks(inner, outer rune) bool {
	return !unicode.IsSpace(inner) && (!isPunctuation(inner) || unicode.IsSpace(outer) || isPunctuation(outer))
}

func isPunctuation(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

// markPairable marks each run that has a possible partner on its other side.
func markPairable(runs []delimiterRun, marked []bool) {
	var opened, closed [utf8.RuneSelf]bool
	for _, run := range runs {
		if run.canClose && opened[run.char] && !run.kept {
			markAll(marked[run.start:run.end])
		}
		opened[run.char] = opened[run.char] || run.canOpen
	}
	for _, run := range slices.Backward(runs) {
		if run.canOpen && closed[run.char] && !run.kept {
			markAll(marked[run.start:run.end])
		}
		closed[run.char] = closed[run.char] || run.canClose
	}
}

// keepEmphasis finds equal runs around whole words, which is how people type
// emphasis. It passes over 2*3*4, src/**/*.js and __init__, at the price of
// __bold__ on a single word.
func keepEmphasis(text string, runs []delimiterRun) {
	var open []*delimiterRun
	for i := range runs {
		run := &runs[i]
		if last := len(open) - 1; last >= 0 && run.endsWord() && open[last].text(text) == run.text(text) {
			isName := run.text(text) == "__" && !strings.Contains(text[open[last].end:run.start], " ")
			open[last].kept, run.kept = !isName, !isName
			open = open[:last]
		} else if run.startsWord() {
			open = append(open, run)
		}
	}
}

func (r *delimiterRun) text(of string) string { return of[r.start:r.end] }

func (r *delimiterRun) startsWord() bool {
	return r.canOpen && (unicode.IsSpace(r.before) || strings.ContainsRune(`("'*_~“‘`, r.before))
}

func (r *delimiterRun) endsWord() bool {
	return r.canClose && (unicode.IsSpace(r.after) || isPunctuation(r.after))
}
