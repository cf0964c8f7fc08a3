package extract

import (
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// The rules for blocks whose markup hints that they are the theme's: its header,
// footer, sidebars and banners. Some of them say when such a block is content after all.

// isTextOfShortPage finds plain text on a page that has too little else to
// weigh it against. It would wrongly keep the date of a post of one line.
func (p *pruner) isTextOfShortPage(b *box) bool {
	const maxShortPage = 300 // bytes
	isShortPage := p.whole.text < maxShortPage && p.whole.prose-b.prose < minSentence
	if !isShortPage || b.isInteractive() || page.Has(b.node, "role") {
		return false
	}
	hints := b.hints()
	if b.text == p.whole.text { // all that the page says
		return !hints.has(footer | overlay | navigation)
	}
	return p.followsTitle(b) && !hints.has(footer|navigation|sidebar) && (p.hasLandmark() || !hints.has(overlay))
}

// isMostOfPage reports whether b has so much that it is the content whatever it is called.
func (p *pruner) isMostOfPage(b *box) bool {
	const maxIndexProse = 120 // bytes; with less, a page is an index, whose content is its links
	hints := b.hints()
	if p.whole.prose < maxIndexProse {
		return 2*b.text > p.whole.text && p.followsTitle(b) && !hints.has(footer)
	}
	isMenu := b.isMostlyLinks() && !p.followsTitle(b) || hints.has(navigation|header) && p.precedesTitle(b)
	isSiteFooter := hints.has(footer) && !p.hasLandmark() && b.text < min(maxNotice, p.whole.text)
	return p.hasMostProse(b) && !isMenu && !isSiteFooter
}

// isCard finds an article, or a link around blocks, in the page's own grid of them.
func (p *pruner) isCard(b *box) bool {
	if b.tag() == atom.Article {
		return !b.hasManyLinks()
	}
	return b.tag() == atom.A && b.first != nil && p.followsTitle(b)
}

// isOverlay finds a banner or a pop-up: it has buttons, or it is only a short notice.
func (p *pruner) isOverlay(b *box) bool {
	if p.hasMostProse(b) && (b.text >= maxNotice || b.text == p.whole.text) {
		return false
	}
	isParagraph := b.tag() == atom.P || b.isInText() && p.followsTitle(b) && b.links == 0
	isNotice := b.headings+b.figures == 0 && !isParagraph
	return b.controls > 0 || page.Has(b.node, "role") || isNotice || p.precedesTitle(b)
}

// isFooter spares the source line of a figure, and a section of the text with that word in its name.
func (p *pruner) isFooter(b *box) bool {
	isSection := b.tag() != atom.Footer && b.headings > 0 && b.readsAsText() && b.isInText()
	isCodeOrTable := b.figures > 0 && b.links == 0
	return !isSection && !isCodeOrTable && b.parent.tag() != atom.Figure
}

// isAsideInText finds what an author has set aside, among the paragraphs or under a section's heading.
func (p *pruner) isAsideInText(b *box) bool {
	isInBody := b.parent == p.body
	isProse := b.hasProse() && b.controls == 0 && b.linkShare() < mostlyLinks
	if b.isInText() && (isProse || !b.isInteractive() && !isInBody) {
		return true
	}
	isInSection := b.parent.tag() != atom.Div && !isInBody && page.IsHeading(b.parent.first.node)
	return isInSection && b.readsAsText() || p.isAsideAfterParagraph(b)
}

// isAsideAfterParagraph finds a bare <aside> of text after a paragraph, however short they both are.
func (p *pruner) isAsideAfterParagraph(b *box) bool {
	if b.tag() != atom.Aside || b.isThemed() || b.controls+b.headings > 0 || b.linkShare() >= mostlyLinks {
		return false
	}
	precedesParagraph := b.next != nil && b.next.tag() == atom.P
	return isOneOf(page.Previous(b.node), atom.P) && (b.parent != p.body || precedesParagraph)
}

// isCodeBesideText finds the samples that an API reference sets in a column of their own.
func (p *pruner) isCodeBesideText(b *box) bool {
	return !b.hasManyLinks() && (p.hasLandmark() || p.followsTitle(b)) && holds(b.node, atom.Pre)
}

// isPromotion spares a large block and one of a row of sections, as a landing page's own offers are.
func (p *pruner) isPromotion(b *box) bool {
	const maxShare = 0.25 // of the page's prose
	isLarge := b.prose >= maxNotice && share(b.prose, p.whole.prose) >= maxShare
	isInRow := b.tag() == atom.Section && b.next != nil && b.next.tag() == atom.Section
	if b.figures > 0 || isLarge || isInRow && b.headings > 0 && b.readsAsText() {
		return false
	}
	isTeaser := b.links > 0 && (!b.isInText() || b.text < maxNotice && b.images > 0)
	isPlaceholder := b.tag() == atom.Div && !b.hasProse() && b.headings == 0
	return b.hasManyLinks() || b.controls > 0 || isTeaser || isPlaceholder
}

// isByline finds the author, date and tags under the title or at the end. Further
// down, "meta" is as likely an API's "added in version 2".
func (p *pruner) isByline(b *box) bool {
	const maxText = 1000 // bytes, with room for a few lines about the author
	if p.isThread || b.figures > 0 || b.text > maxText || !page.IsBlock(b.node) || b.isOneOf(atom.Td, atom.Article) {
		return false
	}
	isUnderTitle := p.headingsSeen <= 1 && (b.links > 0 || !b.hasProse())
	isAuthorBox := b.images > 0 && b.headings <= 1
	isTags := b.hasManyLinks() && !b.hasProse() && b.headings == 0
	return isUnderTitle || isAuthorBox || isTags
}

// isSiteHeader finds the header of a page that has no landmark, and spares an article's.
func (p *pruner) isSiteHeader(b *box) bool {
	isAboveContent := 2*b.parent.prose >= p.whole.prose && !p.followsTitle(b)
	if p.hasLandmark() || !isAboveContent || b.parent.tag() == atom.Article {
		return false
	}
	return b.hasManyLinks() || p.title != nil || b.headings == 0 && b.parent == p.body
}
