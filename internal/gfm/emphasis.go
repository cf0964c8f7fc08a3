package gfm

import (
	"strings"

	"golang.org/x/net/html/atom"
)

var (
	delimiters = [...]string{emphasis: "*", strong: "**", struck: "~~", superscript: "", subscript: ""}
	styleTags  = [...]atom.Atom{
		emphasis: atom.Em, strong: atom.Strong, struck: atom.Del, superscript: atom.Sup, subscript: atom.Sub,
	}
)

// styledText returns a span around its content. The library knows only the usual
// delimiters, and repeats them on each line, which breaks a link of two lines.
func (p *paragraph) styledText(opener, closer mark, content string) []byte {
	if opener.text == delimiters[opener.style] && !strings.Contains(content, "\n") {
		return p.library.write(styleTags[opener.style], content)
	}
	return []byte(opener.text + content + closer.text)
}

// spellMarks chooses each span's delimiters. Where CommonMark's flanking rules
// would not read them as meant, as in **"a"**b, it takes HTML tags.
func (p *paragraph) spellMarks() {
	for i := range p.marks {
		opener := &p.marks[i]
		if opener.partner < i || opener.style.isLink() || opener.text != "" {
			continue
		}
		j := opener.partner
		closer := &p.marks[j]
		if p.isStrongEmphasis(i) && p.flanks(i, i+1, j-1, j, false) {
			opener.text, closer.text = "*", "*"
			p.marks[i+1].text, p.marks[j-1].text = "**", "**"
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
			tag := styleTags[opener.style].String()
			opener.text, closer.text = "<"+tag+">", "</"+tag+">"
		}
	}
}

// isStrongEmphasis reports whether the span at mark i is ***this***, with no mark beside it.
func (p *paragraph) isStrongEmphasis(i int) bool {
	outer, inner := p.marks[i], p.marks[i+1]
	j := outer.partner
	if outer.style != emphasis || inner.style != strong || inner.partner != j-1 {
		return false
	}
	return p.beside(i, rightSide) && p.beside(j, leftSide) && !p.beside(i, leftSide) && !p.beside(j, rightSide)
}

// The sides of a mark, as steps through the list of marks.
const (
	leftSide  = -1
	rightSide = 1
)

// beside reports whether another delimiter stands right at one side of mark i.
func (p *paragraph) beside(i, side int) bool {
	other := i + side
	if other < 0 || other == len(p.marks) {
		return false
	}
	return p.marks[other].at == p.marks[i].at && !p.marks[other].style.isLink()
}

// touches reports whether the asterisks of a strong span stand beside mark i.
func (p *paragraph) touches(i int) bool {
	isStrongAt := func(side int) bool { return p.beside(i, side) && p.marks[i+side].style == strong }
	return isStrongAt(leftSide) || isStrongAt(rightSide)
}

// repeats reports whether a span of the same style ends where mark i opens one.
func (p *paragraph) repeats(i int) bool {
	return p.beside(i, leftSide) && p.marks[i-1].style == p.marks[i].style
}

// flanks reports whether the marks from openFirst to openLast can open, and
// those from closeFirst to closeLast can close. Underscores must be outside words.
func (p *paragraph) flanks(openFirst, openLast, closeFirst, closeLast int, isUnderscore bool) bool {
	return canDelimit(p.runeAfter(openLast), p.runeBefore(openFirst), isUnderscore) &&
		canDelimit(p.runeBefore(closeFirst), p.runeAfter(closeLast), isUnderscore)
}

// markRune stands for a mark that is not spelled yet: any spelling is punctuation.
const markRune = '<'

func (p *paragraph) runeBefore(i int) rune {
	if p.beside(i, leftSide) {
		return markRune
	}
	return lastRune(p.buf[:p.marks[i].at])
}

func (p *paragraph) runeAfter(i int) rune {
	if p.beside(i, rightSide) {
		return markRune
	}
	return firstRune(p.buf[p.marks[i].at:])
}
