package gfm

import (
	"bytes"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A prefix is a backslash, or a [textMarker], that goes before the character at an offset.
type prefix struct {
	at   int
	sign byte
}

// prefixes returns, in order, a backslash for each of the escaped offsets and a marker for each other undecided one.
func prefixes(escaped, undecided []int) []prefix {
	var all []prefix
	for _, at := range escaped {
		all = append(all, prefix{at, '\\'})
	}
	for _, at := range undecided {
		all = append(all, prefix{at, textMarker[0]})
	}
	slices.SortStableFunc(all, func(a, b prefix) int { return a.at - b.at })
	return slices.CompactFunc(all, func(a, b prefix) bool { return a.at == b.at })
}

// escapes finds the characters that need a backslash. Models read the raw text,
// so a character is escaped only where it could change the parse.
func (p *paragraph) escapes(startsLine bool) []prefix {
	var found []int
	if len(p.specials) > 0 {
		found = p.inlineEscapes()
	}
	if startsLine {
		found = p.appendLineEscapes(found)
	}
	if p.outer != nil { // the rest are judged again in the outer paragraph
		return prefixes(found, p.specials)
	}
	return prefixes(found, nil)
}

// hasMark reports whether a delimiter or a tag goes in at an offset.
func (p *paragraph) hasMark(at int) bool {
	i := sort.Search(len(p.marks), func(i int) bool { return p.marks[i].at >= at })
	for ; i < len(p.marks) && p.marks[i].at == at; i++ {
		if p.marks[i].text != "" {
			return true
		}
	}
	return false
}

func (p *paragraph) inlineEscapes() []int {
	var found, ticks, brackets []int
	var runs []delimiterRun
	lastClose := bytes.LastIndexByte(p.buf, '>')
	if slices.ContainsFunc(p.marks, func(m mark) bool { return strings.Contains(m.text+m.title, ">") }) {
		lastClose = len(p.buf)
	}
	for _, at := range p.specials {
		rest := p.buf[at+1:]
		needed := false
		switch c := p.buf[at]; c {
		case '*', '_', '~':
			last := len(runs) - 1
			if last >= 0 && runs[last].end == at && runs[last].char == c && !p.hasMark(at) {
				runs[last].end++
			} else {
				runs = append(runs, delimiterRun{char: c, start: at, end: at + 1})
			}
		case '`':
			ticks = append(ticks, at)
		case '[', ']':
			brackets = append(brackets, at)
		case '\\':
			needed = p.hasMark(at+1) || bytes.HasPrefix(rest, []byte(gapText[lineGap])) ||
				len(rest) > 0 && markdown.IsPunct(rest[0])
		case '<':
			needed = at < lastClose && (opensTag(rest) || p.hasMark(at+1))
		case '&':
			needed = startsEntity(string(p.buf[at:min(at+longestEntity, len(p.buf))]))
		case '!': // before a link of ours, and not a bracket of the text
			needed = firstRune(rest) == '[' && !p.hasMark(at+1) && !p.isSpecial(at+1)
		default: // a parenthesis or a colon after a footnote reference
			needed = c == '(' || bytes.LastIndexByte(p.buf[:at], '[') == 0
		}
		if needed {
			found = append(found, at)
		}
	}
	if len(ticks) > 1 || p.hasCode {
		found = append(found, ticks...)
	}
	return p.appendBracketEscapes(p.appendRunEscapes(found, runs), brackets)
}

// appendRunEscapes escapes each run that could pair with another, with a mark or with a plugin's markup.
func (p *paragraph) appendRunEscapes(found []int, runs []delimiterRun) []int {
	if len(runs) == 0 {
		return found
	}
	var inMarks [utf8.RuneSelf]bool
	for _, m := range p.marks {
		if m.text != "" {
			inMarks[m.text[0]] = true
		}
	}
	for i, run := range runs {
		run = newRun(p.buf, run.start, run.end)
		if p.hasMark(run.start) || p.hasMark(run.end) { // its neighbours are not in buf
			run.canOpen, run.canClose = true, true
		}
		if (inMarks[run.char] || p.pluginDelimiters) && (run.canOpen || run.canClose) {
			found = appendRange(found, run.start, run.end)
		}
		runs[i] = run
	}
	for _, run := range pairable(runs) {
		found = appendRange(found, run.start, run.end)
	}
	return found
}

// appendBracketEscapes escapes brackets that would make a link or a footnote, and
// those that have no partner inside the text of a link.
func (p *paragraph) appendBracketEscapes(found, brackets []int) []int {
	var open []int
	marks, depth := p.marks, 0 // depth counts the links and images around
	if p.outer != nil {
		depth = 1 // a plugin may make a link of this text
	}
	for _, at := range brackets {
		for ; len(marks) > 0 && marks[0].at <= at; marks = marks[1:] {
			if !marks[0].style.isLink() {
				continue
			}
			found = append(found, open...)
			open = open[:0]
			if index := len(p.marks) - len(marks); marks[0].partner > index {
				depth++
			} else {
				depth--
			}
		}
		next := firstRune(p.buf[at+1:])
		switch {
		case p.buf[at] == '[' && next == '^':
			found = append(found, at)
		case p.buf[at] == '[' && depth > 0:
			open = append(open, at)
		case p.buf[at] == '[':
		case next == '(' || depth > 0 && len(open) == 0:
			found = append(found, at)
		case depth > 0:
			open = open[:len(open)-1]
		}
	}
	return append(found, open...)
}

var tagName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*(?:[ />]|$)`)

// opensTag reports whether what follows a "<" could make it a tag or an autolink.
func opensTag(rest []byte) bool {
	if len(rest) == 0 {
		return false
	}
	if rest[0] == '!' || rest[0] == '?' || rest[0] == '/' {
		return true
	}
	if tagName.Match(rest) {
		return true
	}
	end := bytes.IndexAny(rest, " <>")
	return end > 0 && rest[end] == '>' && bytes.ContainsAny(rest[:end], ":@")
}

// longestEntity is the length of &CounterClockwiseContourIntegral;.
const longestEntity = 33

func startsEntity(text string) bool { return markdown.EntityAt(text) != "" }

// appendLineEscapes keeps each line of text from opening a block.
func (p *paragraph) appendLineEscapes(found []int) []int {
	start := 0
	for line := range bytes.SplitSeq(p.buf, []byte{'\n'}) {
		isText := p.isSpecial(start)
		at := -1
		switch {
		case len(line) == 0 || p.hasMark(start):
		case isText && opensBlockInText(line, p.buf[start:]):
			at = 0
		case isText || byteKinds[line[0]] != specialByte:
			at = blockOpener(bytes.TrimRight(line, " "))
		}
		if at >= 0 {
			found = append(found, start+at)
		}
		if at >= 0 && (isDelimiter(line[0]) || line[0] == '`') {
			// What is left of a run of delimiters could pair up where the whole could not.
			for i := 1; i < len(line) && line[i] == line[0] && p.isSpecial(start+i); i++ {
				found = append(found, start+i)
			}
		}
		start += len(line) + 1
	}
	return found
}

// isSpecial tells a special character of the text from one of our markup.
func (p *paragraph) isSpecial(at int) bool {
	_, found := slices.BinarySearch(p.specials, at)
	return found
}

// longestLabel is the most that CommonMark allows between the brackets of a link definition.
const longestLabel = 1000

// opensBlockInText covers the openers that start as our own markup does: HTML,
// a link definition, a task's box and an alert.
func opensBlockInText(line, rest []byte) bool {
	switch line[0] {
	case '<':
		return opensTag(line[1:])
	case '[':
		rest = rest[:min(len(rest), longestLabel)]
		end := bytes.IndexByte(rest, ']')
		isBox := end == 2 && strings.IndexByte(" xX", rest[1]) >= 0
		return end > 0 && (isBox || rest[1] == '!' || bytes.Contains(rest, []byte("]:")))
	}
	return false
}
