package gfm

import (
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

var (
	delimiters = [...]string{emphasis: "*", strong: "**", struck: "~~", superscript: "", subscript: ""}
	tagPairs   = [...][2]string{
		emphasis: {"<em>", "</em>"}, strong: {"<strong>", "</strong>"}, struck: {"<del>", "</del>"},
		superscript: {"<sup>", "</sup>"}, subscript: {"<sub>", "</sub>"},
	}
)

// spellMarks chooses each span's delimiters. Where CommonMark's flanking rules
// would not read them as meant, as in **"a"**b, it takes HTML tags.
func (p *paragraph) spellMarks() {
	for i := range p.marks {
		opener := &p.marks[i]
		if opener.partner < i || opener.style >= linked || opener.text != "" {
			continue
		}
		j := opener.partner
		closer := &p.marks[j]
		if p.isStrongEmphasis(i) && p.flanks(i, i+1, j-1, j, false) {
			opener.text, closer.text, p.marks[i+1].text, p.marks[j-1].text = "*", "*", "**", "**"
			continue
		}
		delimiter := delimiters[opener.style]
		touches := p.touches(i) || p.touches(j)
		if opener.style == emphasis && touches {
			delimiter = "_"
		}
		if opener.style == struck && (p.runeBefore(i) == '~' || p.runeBefore(j) == '~') {
			delimiter = "" // some readers count a tilde into the run even when it is escaped
		}
		if delimiter != "" && p.flanks(i, i, j, j, delimiter == "_") && !p.repeats(i) {
			opener.text, closer.text = delimiter, delimiter
		} else {
			opener.text, closer.text = tagPairs[opener.style][0], tagPairs[opener.style][1]
		}
	}
}

// isStrongEmphasis reports whether the span at mark i is ***this***, with no mark beside it.
func (p *paragraph) isStrongEmphasis(i int) bool {
	outer, inner := p.marks[i], p.marks[i+1]
	j := outer.partner
	return outer.style == emphasis && inner.style == strong && inner.partner == j-1 &&
		inner.at == outer.at && p.marks[j-1].at == p.marks[j].at && !p.beside(i, -1) && !p.beside(j, 1)
}

// beside reports whether another delimiter stands right before (-1) or after (1) mark i.
func (p *paragraph) beside(i, side int) bool {
	other := i + side
	return other >= 0 && other < len(p.marks) && p.marks[other].at == p.marks[i].at && p.marks[other].style < linked
}

// touches reports whether the asterisks of a strong span stand beside mark i.
func (p *paragraph) touches(i int) bool {
	return p.beside(i, -1) && p.marks[i-1].style == strong || p.beside(i, 1) && p.marks[i+1].style == strong
}

// repeats reports whether a span of the same style ends where mark i opens one.
func (p *paragraph) repeats(i int) bool {
	return p.beside(i, -1) && p.marks[i-1].style == p.marks[i].style
}

// flanks reports whether the marks from openFirst to openLast can open, and
// those from closeFirst to closeLast can close. Underscores must be outside words.
func (p *paragraph) flanks(openFirst, openLast, closeFirst, closeLast int, outsideWords bool) bool {
	return canDelimit(p.runeAfter(openLast), p.runeBefore(openFirst), outsideWords) &&
		canDelimit(p.runeBefore(closeFirst), p.runeAfter(closeLast), outsideWords)
}

// canDelimit holds under both the old and the new definition of punctuation.
func canDelimit(inner, outer rune, outsideWords bool) bool {
	apart := unicode.IsSpace(outer) || unicode.IsPunct(outer) || outer < utf8.RuneSelf && markdown.IsPunct(byte(outer))
	return !unicode.IsSpace(inner) && (apart || !outsideWords && !isSign(inner))
}

// markRune stands for a mark that is not spelled yet: any spelling is punctuation.
const markRune = '<'

func (p *paragraph) runeBefore(i int) rune {
	if p.beside(i, -1) {
		return markRune
	}
	return lastRune(p.buf[:p.marks[i].at])
}

func (p *paragraph) runeAfter(i int) rune {
	if p.beside(i, 1) {
		return markRune
	}
	return firstRune(p.buf[p.marks[i].at:])
}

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

func isSign(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
