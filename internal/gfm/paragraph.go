package gfm

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/page"
)

// A gap is what parts two pieces of text. Of two in a row, the greater counts.
type gap int

const (
	noGap gap = iota
	spaceGap
	cellGap
	lineGap
)

// The spaces around <br> keep words apart for readers that drop HTML.
var gapText = [...]string{spaceGap: " ", cellGap: " <br> ", lineGap: "  \n"}

type style int

const (
	emphasis style = iota
	strong
	struck
	superscript
	subscript
	linked
	pictured
)

// A span is an inline element that has been opened and not yet closed.
type span struct {
	style         style
	target, title string
	mark          int // the index of its opening mark, once it has content
}

// A mark is where a span starts or ends. How it is spelled depends on what
// stands around it, so that is settled when the paragraph is whole.
type mark struct {
	at      int
	style   style
	partner int
	text    string
}

// A paragraph collects inline content. Gaps and spans are put off until there is
// content after them, so that none is empty or has white space just inside it.
type paragraph struct {
	buf      []byte
	suspects []int // offsets of text that may need a backslash
	marks    []mark
	spans    []span
	begun    int // how many of the spans have their opening mark
	gap      gap

	pendingCode []byte // so that code spans that touch become one
	hasCode     bool
	noteEnd     int  // the offset after the latest footnote reference
	afterBullet bool // nothing has been written since a bullet in a cell
	out         []byte
}

const (
	plainByte = iota
	spaceByte
	suspectByte
	oddByte // starts a character that may be invisible or a space
)

var byteKinds = func() (kinds [256]uint8) {
	for c := range byte(' ') {
		kinds[c] = oddByte
	}
	for kind, set := range []string{spaceByte: " \t\n\r\f", suspectByte: "\\`*_~[]<&!", oddByte: "\x7f\xc2\xe2\xef"} {
		for i := range len(set) {
			kinds[set[i]] = uint8(kind)
		}
	}
	return kinds
}()

// write adds text, with its white space folded.
func (p *paragraph) write(text string) {
	for i := 0; i < len(text); {
		start := i
		switch byteKinds[text[i]] {
		case spaceByte:
			p.part(spaceGap)
			i++
			continue
		case oddByte:
			r, size := utf8.DecodeRuneInString(text[i:])
			if i += size; unicode.IsSpace(r) {
				p.part(spaceGap)
				continue
			} else if page.IsInvisible(r) {
				continue
			}
		default:
			i = endOfWords(text, i+1)
		}
		p.beginContent()
		if c := text[start]; byteKinds[c] == suspectByte || len(p.buf) == p.noteEnd && p.noteEnd > 0 && (c == '(' || c == ':') {
			p.suspects = append(p.suspects, len(p.buf))
		}
		p.buf = append(p.buf, text[start:i]...)
	}
}

// endOfWords passes over plain bytes and the single spaces between them.
func endOfWords(text string, i int) int {
	for i < len(text) {
		switch {
		case byteKinds[text[i]] == plainByte:
			i++
		case text[i] == ' ' && i+1 < len(text) && byteKinds[text[i+1]] == plainByte:
			i += 2
		default:
			return i
		}
	}
	return i
}

func (p *paragraph) part(g gap) {
	if !p.afterBullet {
		p.gap = max(p.gap, g)
	}
}

// bullet starts a list item inside a cell.
func (p *paragraph) bullet() {
	p.write("• ")
	p.afterBullet = true
}

// markup adds finished Markdown.
func (p *paragraph) markup(parts ...string) {
	p.beginContent()
	for _, part := range parts {
		p.buf = append(p.buf, part...)
		p.hasCode = p.hasCode || strings.Contains(part, "`")
	}
}

func (p *paragraph) noteRef(label string) {
	if !p.isOpen(linked) {
		p.markup("[^", label, "]")
		p.noteEnd = len(p.buf)
	}
}

// beginContent writes the gap and opens the spans that were put off.
func (p *paragraph) beginContent() {
	p.endCode()
	if p.gap != noGap && len(p.buf) > 0 {
		p.buf = append(p.buf, gapText[p.gap]...)
	}
	p.gap, p.afterBullet = noGap, false
	for ; p.begun < len(p.spans); p.begun++ {
		s := &p.spans[p.begun]
		if last := len(p.marks) - 1; s.style < linked && last >= 0 && p.marks[last].at == len(p.buf) &&
			p.marks[last].style == s.style && p.marks[last].partner < last && p.buf[len(p.buf)-1] != '`' {
			s.mark, p.marks = p.marks[last].partner, p.marks[:last] // the same style goes on
			continue
		}
		s.mark = len(p.marks)
		p.marks = append(p.marks, mark{at: len(p.buf), style: s.style, partner: s.mark + 1})
		switch s.style {
		case linked:
			p.buf = append(p.buf, '[')
		case pictured:
			p.buf = append(p.buf, "!["...)
		}
	}
}

func (p *paragraph) isOpen(s style) bool {
	return slices.ContainsFunc(p.spans, func(open span) bool { return open.style == s })
}

// open starts a span and reports true, unless one of that style is open.
func (p *paragraph) open(s span) bool {
	if p.isOpen(s.style) {
		return false
	}
	p.spans = append(p.spans, s)
	return true
}

func (p *paragraph) close() {
	last := len(p.spans) - 1
	p.endSpans(last)
	p.spans = p.spans[:last]
}

// endSpans writes the closing marks of all but the first keep spans.
func (p *paragraph) endSpans(keep int) {
	for ; p.begun > keep; p.begun-- {
		p.endCode()
		s := p.spans[p.begun-1]
		if s.style >= linked {
			p.buf = appendTarget(p.buf, s.target, s.title)
		}
		p.marks[s.mark].partner = len(p.marks)
		p.marks = append(p.marks, mark{at: len(p.buf), style: s.style, partner: s.mark})
	}
}

// finish returns the Markdown, which is valid until the next call, and starts
// afresh. Spans that are open go on in the next paragraph.
func (p *paragraph) finish(startsLine bool) []byte {
	p.endSpans(0)
	p.endCode()
	p.gap, p.afterBullet = noGap, false
	if len(p.buf) == 0 {
		return nil
	}
	p.spellMarks()
	p.out = p.assemble(p.out[:0], p.escapes(startsLine))
	if startsLine && p.looksLikeDefinition() {
		p.out = slices.Insert(p.out, 0, []byte("<wbr>")...)
	}
	p.buf, p.suspects, p.marks = p.buf[:0], p.suspects[:0], p.marks[:0]
	p.hasCode, p.noteEnd = false, 0
	return p.out
}

// looksLikeDefinition finds a paragraph that starts with a link whose code span has
// "]:". That cannot be escaped, so something invisible must go before the link.
func (p *paragraph) looksLikeDefinition() bool {
	return p.hasCode && p.out[0] == '[' && !p.isSuspect(0) && bytes.Contains(p.out[:min(len(p.out), longestLabel)], []byte("]:")) &&
		bytes.Index(p.out, []byte("]:")) < bytes.Index(p.out, []byte("]("))
}

// assemble merges the text, the marks, and a backslash at each of the offsets.
func (p *paragraph) assemble(out []byte, escapes []int) []byte {
	done := 0
	copyTo := func(end int) {
		for ; len(escapes) > 0 && escapes[0] < end; escapes = escapes[1:] {
			out = append(append(out, p.buf[done:escapes[0]]...), '\\')
			done = escapes[0]
		}
		out = append(out, p.buf[done:end]...)
		done = end
	}
	for _, m := range p.marks {
		copyTo(m.at)
		out = append(out, m.text...)
	}
	copyTo(len(p.buf))
	return out
}
