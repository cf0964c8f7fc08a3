package markdown

import (
	"slices"
	"strings"
)

// Spans finds where the code spans of a text end, without reading it again for each.
type Spans struct {
	runs   map[int][]int // where the runs of backticks of each length start
	breaks []int         // where the lines end
}

// CodeSpans indexes the backticks of text.
func CodeSpans(text string) Spans {
	if !strings.Contains(text, "`") {
		return Spans{}
	}
	s := Spans{runs: map[int][]int{}}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '`':
			size := RunLength(text[i:])
			s.runs[size] = append(s.runs[size], i)
			i += size - 1
		case '\n':
			s.breaks = append(s.breaks, i)
		}
	}
	return s
}

// End returns the offset after the code span that size backticks open at
// start, or 0 if nothing closes it.
func (s Spans) End(start, size int) int {
	runs := s.runs[size]
	if next, _ := slices.BinarySearch(runs, start+size); next < len(runs) {
		return runs[next] + size
	}
	return 0
}

// Skip returns the offset after the code span that opens at text[start], or
// after the run of backticks there if nothing closes it.
func (s Spans) Skip(text string, start int) int {
	size := RunLength(text[start:])
	return max(s.End(start, size), start+size)
}

// IsOneLine reports whether the text from start to end holds no line break.
func (s Spans) IsOneLine(start, end int) bool {
	next, _ := slices.BinarySearch(s.breaks, start)
	return next == len(s.breaks) || s.breaks[next] >= end
}

// IsPunct reports whether a backslash before c is an escape.
func IsPunct(c byte) bool {
	return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c) >= 0
}

// RunLength counts how often the first byte of text is repeated at its start.
func RunLength(text string) int { return len(text) - len(strings.TrimLeft(text, text[:1])) }
