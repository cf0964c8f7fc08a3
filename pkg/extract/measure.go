package extract

import (
	"iter"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
)

// A tally is what an element holds. Text is counted in bytes, less white space.
type tally struct {
	text       int32
	linkText   int32 // of text, what is in links
	anchorText int32 // of linkText, what leads to places in this page
	prose      int32 // of text, what is in sentences, code and tables

	links, pagerLinks int32
	headings          int32
	controls          int32 // buttons and fields
	fields            int32 // of controls, those that take typing
	figures           int32 // code blocks, tables of data, callouts and formulas
	images            int32
}

func (t *tally) add(other tally, sign int32) {
	t.text += sign * other.text
	t.linkText += sign * other.linkText
	t.anchorText += sign * other.anchorText
	t.prose += sign * other.prose
	t.links += sign * other.links
	t.pagerLinks += sign * other.pagerLinks
	t.headings += sign * other.headings
	t.controls += sign * other.controls
	t.fields += sign * other.fields
	t.figures += sign * other.figures
	t.images += sign * other.images
}

// linkShare is the part of the text that is in links, from 0 to 1.
func (t *tally) linkShare() float64 { return share(t.linkText, t.text) }

func (t *tally) hasManyLinks() bool { return t.linkShare() > manyLinks }

func (t *tally) hasProse() bool { return t.prose+t.figures > 0 }

// readsAsText reports whether there is prose, with few links and no buttons.
func (t *tally) readsAsText() bool { return t.hasProse() && !t.hasManyLinks() && t.controls == 0 }

func share(part, whole int32) float64 { return float64(part) / float64(max(whole, 1)) }

// A box is a block, or an inline element whose markup hints at chrome.
type box struct {
	tally
	node                *html.Node
	parent, first, next *box
	traits              traits
	order               int32 // its place in the page
	hasParagraphs       bool  // of its own, or code blocks
	holdsTitle          bool
	removed             bool
}

func (b *box) tag() atom.Atom { return b.node.DataAtom }

func (b *box) children() iter.Seq[*box] {
	return func(yield func(*box) bool) {
		for child := b.first; child != nil; child = child.next {
			if !child.removed && !yield(child) {
				return
			}
		}
	}
}

func (b *box) isWithin(outer *box) bool {
	for b != nil && b != outer {
		b = b.parent
	}
	return b != nil
}

// remove takes the box out of the page, and out of the tallies above it.
func (b *box) remove() {
	for above := b.parent; above != nil; above = above.parent {
		above.add(b.tally, -1)
	}
	b.removed = true
	page.Remove(b.node)
}

// A layout is the boxes of a page, and its landmarks.
type layout struct {
	classes classifier
	links   *linker

	body            *box
	mains, articles []*box
	h1s, h2s        []*box // the first few
	isThread        bool

	spare []box
	count int32
}

// measure builds the boxes, and removes the form controls once it has counted them.
func measure(body *html.Node, classes classifier, links *linker) *layout {
	l := &layout{classes: classes, links: links}
	l.body = l.measureBox(body, nil, classes.of(body), inText)
	return l
}

// A setting says what the text being read is part of.
type setting int

const (
	inText setting = iota
	inLink
	inAnchor // a link to a place in this page
)

// minSentence is the least text outside links for which a block counts as prose.
const minSentence = 50

// A line is the state of the box being read.
type line struct {
	box, last *box
	plain     int32 // its own text outside links
	linked    int32
}

func (l *layout) measureBox(n *html.Node, parent *box, t traits, in setting) *box {
	if len(l.spare) == 0 {
		l.spare = make([]box, 128)
	}
	b := &l.spare[0]
	l.spare, l.count = l.spare[1:], l.count+1
	*b = box{node: n, parent: parent, traits: t, order: l.count}
	l.isThread = l.isThread || t.has(thread)
	switch {
	case n.DataAtom == atom.Main || page.Attr(n, "role") == "main":
		l.mains = append(l.mains, b)
	case n.DataAtom == atom.Article:
		l.articles = append(l.articles, b)
	case n.DataAtom == atom.H1 && len(l.h1s) < maxCandidates:
		l.h1s = append(l.h1s, b)
	case n.DataAtom == atom.H2 && len(l.h2s) < maxCandidates:
		l.h2s = append(l.h2s, b)
	}
	own := line{box: b}
	l.measureChildren(n, &own, in)
	switch {
	case page.IsHeading(n):
		b.headings++
	case n.DataAtom == atom.Th:
		b.figures++
	case gfm.IsMade(n) || n.DataAtom == atom.Table && b.figures > 0 && b.pagerLinks == 0 && b.headings == 0:
		b.figures++
		b.prose = b.text - b.linkText
	case own.plain >= minSentence || own.plain > own.linked && own.plain+own.linked >= minSentence:
		b.prose += own.plain + min(own.linked, own.plain)
	}
	return b
}

func (l *layout) measureChildren(parent *html.Node, own *line, in setting) {
	for n := parent.FirstChild; n != nil; {
		next := n.NextSibling
		switch n.Type {
		case html.TextNode:
			own.count(n.Data, in)
		case html.ElementNode:
			l.measureElement(n, own, in)
		}
		n = next
	}
}

func (own *line) count(text string, in setting) {
	var size int32
	for i := range len(text) {
		if text[i] > ' ' {
			size++
		}
	}
	own.box.text += size
	if in == inText {
		own.plain += size
		return
	}
	own.linked += size
	own.box.linkText += size
	if in == inAnchor {
		own.box.anchorText += size
	}
}

func (l *layout) measureElement(n *html.Node, own *line, in setting) {
	t := l.classes.of(n)
	kind := ordinaryLink
	href, isLink := page.Lookup(n, "href")
	if isLink = isLink && n.DataAtom == atom.A && in == inText; isLink {
		kind = kindOfLink(n, href)
	}
	switch {
	case isControl(n, t) || kind == actionLink && !isAmongWords(n):
		own.box.controls++
		if isField(n) {
			own.box.fields++
		}
		page.Remove(n)
		return
	case n.DataAtom == atom.Img:
		own.box.images++
	case isLink:
		if in = inLink; l.links.isAnchor(href) {
			in = inAnchor
		}
		if own.box.links++; kind == pagerLink && in == inLink {
			own.box.pagerLinks++
		}
	}
	isCustom := n.DataAtom == 0 && n.FirstChild != nil
	if !page.IsBlock(n) && (!isCustom && !t.has(chromeTraits|mainText) || isInSentence(n)) {
		l.measureChildren(n, own, in)
		return
	}
	child := l.measureBox(n, own.box, t, in)
	own.box.add(child.tally, 1)
	if n.DataAtom == atom.Pre || n.DataAtom == atom.P && (child.prose > 0 || own.box.traits.has(division|mainText)) {
		own.box.hasParagraphs = true
	}
	if own.last == nil {
		own.box.first = child
	} else {
		own.last.next = child
	}
	own.last = child
}
