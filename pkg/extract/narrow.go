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
	toArticle := 0 // how many steps lead to a box that is known to be the whole article
	for b := dominantChild(p.root); b != nil; b = dominantChild(b) {
		path = append(path, b)
		if p.isWholeArticle(b) {
			toArticle = len(path)
		}
	}
	for step, main := range path {
		for b := range main.parent.children() {
			if b != main && !b.holdsTitle && !b.isAuthors() && p.isMargin(b, main, step < toArticle) {
				p.applied(ruleMargin)
				p.setBoxAside(ruleMargin, b)
			}
		}
	}
}

func (p *pruner) isWholeArticle(b *box) bool {
	isMarked := b.traits.has(mainText) || b.tag() == atom.Article || b.holdsTitle && b.hasParagraphs
	isMarked = isMarked || b.holdsTitle && p.longestText.isWithin(b) && p.hasArticle()
	return isMarked && b.prose >= minArticle || !p.hasLandmark() && isDocument(b)
}

const (
	minDominant   = 0.7 // the share of a box's prose that makes a child its content
	maxSmallPrint = 300 // bytes; a footer that no markup announces has less
)

// dominantChild returns the child that holds the content of b, or nil if that is b itself.
func dominantChild(b *box) *box {
	if b.hasParagraphs || b.isAuthors() {
		return nil
	}
	var best *box
	for child := range b.children() {
		if isShortArticle(child) || isShortDocument(child) {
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
		if child != best && child.text > 0 && isInSeries(child, best) {
			return nil
		}
	}
	return best
}

// isShortArticle finds the text of a page so short that its footer has as much prose.
func isShortArticle(b *box) bool {
	if !b.holdsTitle || b.prose == 0 || b.isOneOf(atom.Header, atom.Section) || b.parent.prose >= minArticle {
		return false
	}
	return b.headings == b.parent.headings && b.figures == b.parent.figures && b.parent.text-b.text < maxSmallPrint
}

// isShortDocument finds a document that has no more than small print beside it.
func isShortDocument(b *box) bool {
	return isDocument(b) && share(b.prose, b.parent.prose) >= 1-minDominant && b.parent.prose-b.prose < maxSmallPrint
}

// isDocument reports whether b looks as rendered Markdown does: the title and
// further headings, each followed by text. The top of a landing page has one such.
func isDocument(b *box) bool {
	const minSections = 2
	sections, afterHeading := 0, false
	for child := b.first; child != nil && b.holdsTitle; child = child.next {
		if afterHeading && child.isOneOf(atom.P, atom.Ul, atom.Pre) {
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
		return (b.headings > 0 || b.figures == 0) && holds(b.node, atom.P)
	}
	return b.first != nil && !gfm.IsMade(b.node)
}

// isInSeries reports whether b is of one series with main: sections, or the posts of a thread.
func isInSeries(b, main *box) bool {
	isSection := b.tag() == atom.Section || b.traits.has(section)
	switch {
	case b.tag() != main.tag(), b.prose == 0 && b.isMostlyLinks() && !isSection:
		return false
	case page.Attr(b.node, "class") != page.Attr(main.node, "class"):
		return b.tag() == atom.Section && !main.traits.has(mainText) && !main.holdsTitle
	case !main.holdsTitle:
		return true
	}
	// Beside the box with the title, only a further section counts, and not any bare <div>.
	isNamed := b.tag() != atom.Div || page.Has(b.node, "class")
	return isNamed && b.headings > 0 && !b.hasManyLinks() && b.order > main.order
}

// isMargin judges b, a sibling of the box with the prose. If the whole article is
// known to lie within main, little beside it is content.
func (p *pruner) isMargin(b, main *box, holdsArticle bool) bool {
	switch {
	case !holdsArticle && p.whole.prose < minArticle && isPlainParagraph(b):
		return false
	case b.order > main.order:
		return !p.continuesText(b, main) && p.isTrailer(b, main, holdsArticle)
	case p.followsTitle(b): // a lead, between the title and the text
		return b.prose+b.headings == 0 && b.links > 1 && b.isMostlyLinks() && main.prose >= minArticle
	case b.text+b.links == 0, b.figures > 0 && b.links == 0 && p.hasLandmark():
		return false
	case p.title == nil && b.headings > 0 && !b.hasManyLinks():
		return false
	case holdsArticle:
		return true
	case b.parent != p.body && isDescription(b):
		return false
	}
	return b.prose < maxNotice && (p.title != nil || b.hasManyLinks() || b.text == 0)
}

// isDescription reports whether b has a short paragraph that ends as a sentence does, and nothing of a theme's.
// It would wrongly keep a site's motto that stands in one box with the text.
func isDescription(b *box) bool {
	if b.prose >= maxSmallPrint || b.hasManyLinks() || b.controls+b.images > 0 || b.hints().has(chromeTraits) {
		return false
	}
	isSentence := func(n *html.Node) bool { return isBareParagraph(n) && endsSentence(page.Text(n)) }
	return page.Find(b.node, isSentence) != nil
}

// continuesText reports whether b is a further part of the text in main, as when an advertisement parts an article.
// Its paragraphs stand in a box like that of the text, or are many. It would wrongly keep long terms of sale.
func (p *pruner) continuesText(b, main *box) bool {
	const minRun = 3 // paragraphs
	if b.order < main.order || !b.readsAsText() || b.hints().has(chromeTraits) || !p.longestText.isWithin(main) {
		return false
	}
	part := b
	for part != nil && !part.hasParagraphs {
		part = childWithMostProse(part)
	}
	if part == nil {
		return false
	}
	class := page.Attr(part.node, "class")
	if class != "" && class == page.Attr(p.longestText.node, "class") {
		return true
	}
	return part.textBlocks >= minRun && part.paragraphProse >= minArticle
}

// childWithMostProse returns the child that has most of the prose of b and is not named as chrome, or nil.
func childWithMostProse(b *box) *box {
	for child := range b.children() {
		if 2*child.prose > b.prose && !child.hints().has(chromeTraits) {
			return child
		}
	}
	return nil
}

// isPlainParagraph reports whether b is a paragraph as an author writes one, alone or in wrappers.
func isPlainParagraph(b *box) bool {
	for b.tag() == atom.Div && !b.traits.has(chromeTraits) && b.first != nil && b.first.text == b.text {
		b = b.first
	}
	return isBareParagraph(b.node) && b.text > 0 && !b.hasManyLinks() && !isCopyright(page.Text(b.node))
}

// isTrailer judges what comes after the prose. A grid of links stays unless the prose outweighs it.
func (p *pruner) isTrailer(b, main *box, holdsArticle bool) bool {
	switch {
	case b.text == 0, gfm.IsMade(b.node), b.figures > 0 && !b.hasManyLinks():
		return false
	case b.traits.has(contents|section) && b.anchorText == 0:
		return false
	case holdsArticle:
		return true
	case main.holdsTitle && !p.hasLandmark():
		return isSmallPrint(b, main) || b.hasManyLinks() && main.prose >= max(minArticle, b.text)
	}
	return b.isMostlyLinks() && main.prose >= max(2*minArticle, b.text)
}

// isSmallPrint spares the grid of links under a landing page's opening lines.
func isSmallPrint(b, main *box) bool {
	const minGrid = 3 // links
	if b.links >= minGrid && main.headings == 1 && main.prose < maxNotice {
		return false
	}
	return b.headings == 0 && b.prose < maxSmallPrint && b.text < max(maxSmallPrint, main.text)
}

// trimRules removes the rules at the start and the end, which parted the content from its chrome.
func trimRules(root *html.Node) {
	trimRulesFrom(root, func(n *html.Node) *html.Node { return n.FirstChild }, page.Next)
	trimRulesFrom(root, func(n *html.Node) *html.Node { return n.LastChild }, page.Previous)
}

// trimRulesFrom works inwards from one end, and returns true when it has come to content.
func trimRulesFrom(parent *html.Node, first, next func(*html.Node) *html.Node) bool {
	for n := first(parent); n != nil; {
		following := next(n)
		if n.DataAtom == atom.Hr {
			page.Remove(n)
		} else if n.DataAtom == atom.Img || isWords(n) || trimRulesFrom(n, first, next) {
			return true
		}
		n = following
	}
	return false
}
