package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
)

// narrow follows the prose down the page, for as long as one box has most of it,
// and drops what stands beside that path and does not read as content.
func (p *pruner) narrow() {
	var path []*box
	known := 0 // how many steps lead to a box that is known to be the whole article
	for b := dominantChild(p.root); b != nil; b = dominantChild(b) {
		path = append(path, b)
		isArticle := b.traits.has(mainText) || b.tag() == atom.Article || b.holdsTitle && isFlow(b)
		if isArticle && b.prose >= minArticle || p.root == p.body && isDocument(b) {
			known = len(path)
		}
	}
	for step, main := range path {
		for b := range main.parent.children() {
			if b != main && !b.holdsTitle && !b.traits.has(footnote) && p.isMargin(b, main, step < known) {
				b.remove()
			}
		}
	}
}

// minDominant is the share of a box's prose that makes a child its content.
const minDominant = 0.7

// dominantChild returns the child that holds the content of b, or nil if that is b itself.
func dominantChild(b *box) *box {
	if isFlow(b) {
		return nil
	}
	var best *box
	for child := range b.children() {
		if isShortArticle(child) || isDocument(child) && share(child.prose, b.prose) >= 1-minDominant && b.prose-child.prose < maxBar {
			best = child
			break
		}
		if share(child.prose, b.prose) >= minDominant {
			best = child
		}
	}
	if best == nil || !isContainer(best) {
		return nil
	}
	for child := range b.children() {
		if child != best && child.text > 0 && isTwin(child, best) {
			return nil
		}
	}
	return best
}

// isShortArticle finds the text of a page so short that its footer has as much prose.
func isShortArticle(b *box) bool {
	page := b.parent
	return b.holdsTitle && b.prose > 0 && b.tag() != atom.Header && b.tag() != atom.Section && page.prose < minArticle &&
		b.headings == page.headings && b.figures == page.figures && page.text-b.text < maxBar
}

// isDocument reports whether b looks as rendered Markdown does: the title and
// further headings, each followed by text. The top of a landing page has one such.
func isDocument(b *box) bool {
	const minSections = 2
	sections, afterHeading := 0, false
	for child := b.first; child != nil && b.holdsTitle; child = child.next {
		if afterHeading && (child.tag() == atom.P || child.tag() == atom.Ul || child.tag() == atom.Pre) {
			sections++
		}
		afterHeading = page.IsHeading(child.node)
	}
	return sections >= minSections
}

// isContainer reports whether b may be part of the layout, and is not itself a piece of text.
func isContainer(b *box) bool {
	switch b.tag() {
	case atom.Ul, atom.Ol, atom.Dl, atom.P, atom.Blockquote, atom.Details, atom.Figure:
		return false
	case atom.Table:
		return (b.headings > 0 || b.figures == 0) && page.FindTag(b.node, atom.P) != nil
	}
	return b.first != nil && !gfm.IsMade(b.node)
}

// isTwin reports whether b is of one series with main: sections, or the posts of a thread.
func isTwin(b, main *box) bool {
	switch {
	case b.tag() != main.tag():
		return false
	case b.prose == 0 && b.linkShare() > mostlyLinks && b.tag() != atom.Section && !b.traits.has(division):
		return false
	case page.Attr(b.node, "class") == page.Attr(main.node, "class"):
		isNamed := b.tag() != atom.Div || page.Has(b.node, "class")
		return !main.holdsTitle || isNamed && b.headings > 0 && !b.hasManyLinks() && b.order > main.order
	}
	return b.tag() == atom.Section && !main.traits.has(mainText) && !main.holdsTitle
}

// isMargin judges b, a sibling of the box with the prose. If the article is known
// to lie within main, little beside it is content.
func (p *pruner) isMargin(b, main *box, isKnown bool) bool {
	switch {
	case !isKnown && p.whole.prose < minArticle && isPlainParagraph(b):
		return false
	case b.order > main.order:
		return p.isTrailer(b, main, isKnown)
	case p.followsTitle(b): // a lead, between the title and the text
		return b.prose+b.headings == 0 && b.links > 1 && b.linkShare() > mostlyLinks && main.prose >= minArticle
	case b.text+b.links == 0, b.figures > 0 && b.links == 0 && p.root != p.body:
		return false
	case p.title == nil && b.headings > 0 && !b.hasManyLinks():
		return false
	}
	return isKnown || b.prose < maxNotice && (p.title != nil || b.hasManyLinks() || b.text == 0)
}

// isPlainParagraph reports whether b is a paragraph as an author writes one, alone or in wrappers.
func isPlainParagraph(b *box) bool {
	for b.tag() == atom.Div && !b.traits.has(chromeTraits) && b.first != nil && b.first.text == b.text {
		b = b.first
	}
	return b.tag() == atom.P && !isThemed(b) && b.text > 0 && !b.hasManyLinks() && !isCopyright(page.Text(b.node))
}

// isTrailer judges what comes after the prose. A grid of links stays unless the prose outweighs it.
func (p *pruner) isTrailer(b, main *box, isKnown bool) bool {
	switch {
	case b.text == 0 || gfm.IsMade(b.node) || b.figures > 0 && !b.hasManyLinks():
		return false
	case b.traits.has(contents|division) && b.anchorText == 0:
		return false
	case isKnown:
		return true
	case main.holdsTitle && p.root == p.body:
		const minGrid = 3
		isGridUnderHero := b.links >= minGrid && main.headings == 1 && main.prose < maxNotice
		isSmallPrint := b.headings == 0 && b.prose < maxBar && b.text < max(maxBar, main.text) && !isGridUnderHero
		return isSmallPrint || b.hasManyLinks() && main.prose >= max(minArticle, b.text)
	}
	return b.linkShare() > mostlyLinks && main.prose >= max(2*minArticle, b.text)
}

// trimRules removes the rules at the start and the end, which parted the content from its chrome.
func trimRules(root *html.Node) {
	trimRulesFrom(root, func(n *html.Node) *html.Node { return n.FirstChild }, page.Next)
	trimRulesFrom(root, func(n *html.Node) *html.Node { return n.LastChild }, page.Previous)
}

// trimRulesFrom reports whether it has reached content.
func trimRulesFrom(parent *html.Node, first, next func(*html.Node) *html.Node) bool {
	for n := first(parent); n != nil; {
		following := next(n)
		switch {
		case n.DataAtom == atom.Hr:
			page.Remove(n)
		case n.DataAtom == atom.Img, n.Type == html.TextNode && !page.IsBlank(n.Data), trimRulesFrom(n, first, next):
			return true
		}
		n = following
	}
	return false
}
