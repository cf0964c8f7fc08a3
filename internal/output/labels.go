package output

import (
	"strconv"
	"strings"
)

// A label names a footnote or a link definition, and holds for a whole
// document. So in the full text, where pages share one, a label that an earlier
// page has defined gains a number.

// A mention is a place where a page defines or uses a label.
type mention struct {
	label         string // in the form in which labels are compared; a footnote's starts with ^
	defines       bool
	at            int    // where the number goes
	before, after string // around the number, where the link's text was its label
}

// keepApart returns text in pieces, with the labels in taken renamed, and adds
// its own to them. Taken holds the last number that each label was given.
func keepApart(text string, mentions []mention, taken map[string]int) []string {
	if len(mentions) == 0 {
		return []string{text}
	}
	own := map[string]bool{}
	for _, m := range mentions {
		own[m.label] = true
	}
	suffixes := map[string]string{}
	for _, m := range mentions {
		if _, settled := suffixes[m.label]; m.defines && !settled {
			suffixes[m.label] = claim(m.label, taken, own)
		}
	}
	var pieces []string
	done := 0
	for _, m := range mentions {
		if suffix := suffixes[m.label]; suffix != "" {
			pieces, done = append(pieces, text[done:m.at], m.before+suffix+m.after), m.at
		}
	}
	return append(pieces, text[done:])
}

// claim takes a label, and returns what must be added to make it a free one.
func claim(label string, taken map[string]int, own map[string]bool) (suffix string) {
	if taken[label]++; taken[label] == 1 {
		return ""
	}
	for ; ; taken[label]++ {
		if suffix = "-" + strconv.Itoa(taken[label]); taken[label+suffix] == 0 && !own[label+suffix] {
			taken[label+suffix] = 1
			return suffix
		}
	}
}

// definitionsIn tells, without a parse, whether text may define a footnote or a link.
func definitionsIn(text string) (footnote, link bool) {
	for !link {
		before, after, found := strings.Cut(text, "]:")
		if !found {
			break
		}
		line := strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], "> \t-+*.)0123456789")
		if strings.HasPrefix(line, "[") && strings.Count(line, "]") == strings.Count(line, `\]`) {
			link = !strings.HasPrefix(line, "[^")
			footnote = footnote || !link
		}
		_, text, _ = strings.Cut(after, "\n")
	}
	return footnote, link
}
