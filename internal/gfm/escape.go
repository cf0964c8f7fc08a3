package gfm

import (
	"bytes"
	"html"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

// escapes returns, in order, the offsets that need a backslash. Models read the
// raw text, so a character is escaped only where it could change the parse.
func (p *paragraph) escapes(startsLine bool) []int {
	var found []int
	if len(p.suspects) > 0 {
		found = p.inlineEscapes()
	}
	if startsLine {
		found = p.appendLineEscapes(found)
	}
	slices.Sort(found)
	return slices.Compact(found)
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
	var runs []run
	lastClose := bytes.LastIndexByte(p.buf, '>')
	if slices.ContainsFunc(p.marks, func(m mark) bool { return strings.HasSuffix(m.text, ">") }) {
		lastClose = len(p.buf)
	}
	for i, at := range p.suspects {
		rest := p.buf[at+1:]
		needed := false
		switch c := p.buf[at]; c {
		case '*', '_', '~':
			if last := len(runs) - 1; last >= 0 && runs[last].end == at && runs[last].char == c && !p.hasMark(at) {
				runs[last].end++
			} else {
				runs = append(runs, run{char: c, start: at, end: at + 1})
			}
		case '`':
			ticks = append(ticks, at)
		case '[', ']':
			brackets = append(brackets, at)
		case '\\':
			needed = len(rest) > 0 && markdown.IsPunct(rest[0]) || p.hasMark(at+1) || bytes.HasPrefix(rest, []byte(gapText[lineGap]))
		case '<':
			needed = at < lastClose && (opensTag(rest) || p.hasMark(at+1))
		case '&':
			needed = isEntity(string(p.buf[at:min(at+longestEntity, len(p.buf))]))
		case '!': // before a link of ours, and not a bracket of the text
			needed = len(rest) > 0 && rest[0] == '[' && !p.hasMark(at+1) && (i+1 == len(p.suspects) || p.suspects[i+1] != at+1)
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

// A run is a row of *, _ or ~ in the text.
type run struct {
	char              byte
	start, end        int
	canOpen, canClose bool
}

// appendRunEscapes escapes each run that could pair with another, or with a mark.
func (p *paragraph) appendRunEscapes(found []int, runs []run) []int {
	if len(runs) == 0 {
		return found
	}
	var firstOpener, lastCloser [128]int
	var inMarks [128]bool
	for _, m := range p.marks {
		if m.text != "" {
			inMarks[m.text[0]] = true
		}
	}
	for i := range runs {
		r := &runs[i]
		p.judge(r)
		if r.canOpen && firstOpener[r.char] == 0 {
			firstOpener[r.char] = r.end
		}
		if r.canClose {
			lastCloser[r.char] = r.start
		}
	}
	for _, r := range runs {
		if r.canOpen && r.start < lastCloser[r.char] || r.canClose && firstOpener[r.char] > 0 && firstOpener[r.char] < r.end ||
			inMarks[r.char] && (r.canOpen || r.canClose) {
			for at := r.start; at < r.end; at++ {
				found = append(found, at)
			}
		}
	}
	return found
}

// judge applies the flanking rules. Beside a mark, a run is taken to do both.
func (p *paragraph) judge(r *run) {
	if p.hasMark(r.start) || p.hasMark(r.end) {
		r.canOpen, r.canClose = true, true
		return
	}
	before, after := lastRune(p.buf[:r.start]), firstRune(p.buf[r.end:])
	r.canOpen, r.canClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	if r.char == '_' {
		r.canOpen = r.canOpen && (unicode.IsSpace(before) || isSign(before))
		r.canClose = r.canClose && (unicode.IsSpace(after) || isSign(after))
	}
}

// appendBracketEscapes escapes brackets that would make a link or a footnote, and
// those that have no partner inside the text of a link.
func (p *paragraph) appendBracketEscapes(found, brackets []int) []int {
	var open []int
	marks, depth := p.marks, 0 // depth counts the links and images around
	for _, at := range brackets {
		for ; len(marks) > 0 && marks[0].at <= at; marks = marks[1:] {
			if marks[0].style < linked {
				continue
			}
			found, open = append(found, open...), open[:0]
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

// opensTag reports whether what follows a "<" could make it a tag or an autolink.
func opensTag(rest []byte) bool {
	if len(rest) == 0 {
		return false
	}
	if rest[0] == '!' || rest[0] == '?' || rest[0] == '/' {
		return true
	}
	name := 0
	for name < len(rest) && (isLetter(rest[name]) || isDigit(rest[name]) || rest[name] == '-') {
		name++
	}
	if isLetter(rest[0]) && (name == len(rest) || strings.IndexByte(" />", rest[name]) >= 0) {
		return true
	}
	end := bytes.IndexAny(rest, " <>")
	return end > 0 && rest[end] == '>' && bytes.ContainsAny(rest[:end], ":@")
}

// longestEntity is the length of &CounterClockwiseContourIntegral;.
const longestEntity = 33

// isEntity reports whether text starts with a character reference.
func isEntity(text string) bool {
	end := 1
	for end < min(len(text), longestEntity) && (isLetter(text[end]) || isDigit(text[end]) || end == 1 && text[end] == '#') {
		end++
	}
	return end < len(text) && text[end] == ';' && html.UnescapeString(text[:end+1]) != text[:end+1]
}

// appendLineEscapes keeps each line of text from opening a block.
func (p *paragraph) appendLineEscapes(found []int) []int {
	start := 0
	for line := range bytes.SplitSeq(p.buf, []byte{'\n'}) {
		isText := p.isSuspect(start)
		at := -1
		switch {
		case len(line) == 0 || p.hasMark(start):
		case isText && opensBlockInText(line, p.buf[start:]):
			at = 0
		case isText || byteKinds[line[0]] != suspectByte:
			at = blockOpener(bytes.TrimRight(line, " "))
		}
		if at >= 0 {
			found = append(found, start+at)
			// What is left of a run of delimiters could pair up where the whole could not.
			for i := 1; i < len(line) && line[i] == line[0] && strings.IndexByte("*_~`", line[0]) >= 0 && p.isSuspect(start+i); i++ {
				found = append(found, start+i)
			}
		}
		start += len(line) + 1
	}
	return found
}

// isSuspect tells a special character of the text from one of our markup.
func (p *paragraph) isSuspect(at int) bool {
	_, found := slices.BinarySearch(p.suspects, at)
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
		end := bytes.IndexByte(rest[:min(len(rest), longestLabel)], ']')
		isBox := end == 2 && strings.IndexByte(" xX", rest[1]) >= 0
		return end > 0 && (isBox || rest[1] == '!' || bytes.Contains(rest[end:min(len(rest), longestLabel)], []byte("]:")))
	}
	return false
}

// blockOpener returns the offset of the character that makes a line a heading,
// a quote, an item, a fence, a rule or the underline of a heading or table, or -1.
func blockOpener(line []byte) int {
	endsMarker := func(at int) bool { return at == len(line) || line[at] == ' ' }
	opens := false
	switch c := line[0]; c {
	case '>':
		opens = true
	case '#':
		level := len(line) - len(bytes.TrimLeft(line, "#"))
		opens = level <= 6 && endsMarker(level)
	case '+':
		opens = endsMarker(1)
	case '-', ':', '|':
		opens = c == '-' && endsMarker(1) || len(bytes.Trim(line, "-:| ")) == 0 && slices.Contains(line, '-')
	case '*', '_', '=':
		opens = c == '*' && endsMarker(1) || len(bytes.Trim(line, string(c)+" ")) == 0
	case '`', '~':
		opens = len(line) >= 3 && line[1] == c && line[2] == c
	default:
		digits := 0
		for digits < len(line) && isDigit(line[digits]) {
			digits++
		}
		if digits > 0 && digits <= 9 && digits < len(line) && (line[digits] == '.' || line[digits] == ')') && endsMarker(digits+1) {
			return digits
		}
	}
	if opens {
		return 0
	}
	return -1
}
