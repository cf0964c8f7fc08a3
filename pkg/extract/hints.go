package extract

import (
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
)

// hints returns the traits of a box together with those of its tag.
func hints(b *box) traits {
	switch b.tag() {
	case atom.Nav:
		return b.traits | navigation
	case atom.Aside:
		return b.traits | sidebar
	case atom.Footer:
		return b.traits | footer
	case atom.Header:
		return b.traits | header
	}
	return b.traits
}

// confirms reports whether what a box holds bears out a hint that it is chrome.
// A name alone is not enough: "cookie" may be a recipe, and "menu" a restaurant's.
func (p *pruner) confirms(b *box, t traits) bool {
	switch {
	case t.has(comments):
		return !p.isThread && isCommentSection(b)
	case t.has(remark) && b.figures == 0 && b.links > 0 && b.images+b.fields > 0: // an avatar, or a form to reply
		return !p.isThread
	case p.isTextOfShortPage(b, t):
		return false
	case t.has(overlay) && p.isOverlay(b):
		return true
	case p.isBulk(b, t):
		return false
	case b.tag() == atom.Nav || page.Attr(b.node, "role") == "navigation":
		return true
	case b.tag() == atom.Article && !b.hasManyLinks(), b.tag() == atom.A && b.first != nil && p.followsTitle(b): // a card
		return false
	case t.has(footer):
		return isFooter(b)
	case t.has(sidebar):
		return p.isSidebar(b)
	}
	return t.has(navigation) && isMenu(b) || t.has(promotion) && p.isPromotion(b) ||
		t.has(byline) && p.isByline(b) || t.has(header) && p.isSiteHeader(b)
}

// isTextOfShortPage finds plain text on a page that has too little else to
// weigh it against. It would wrongly keep the date of a post of one line.
func (p *pruner) isTextOfShortPage(b *box, t traits) bool {
	if p.whole.text >= maxBar || p.whole.prose-b.prose >= minSentence || b.links+b.controls > 0 || page.Has(b.node, "role") {
		return false
	}
	if b.text == p.whole.text { // all that the page says
		return !t.has(footer | overlay | navigation)
	}
	return p.followsTitle(b) && !t.has(footer|navigation|sidebar) && (p.root != p.body || !t.has(overlay))
}

// isBulk reports whether b has most of the page, so that it is the content whatever it is called.
func (p *pruner) isBulk(b *box, t traits) bool {
	if p.whole.prose < maxLine { // an index, whose content is its links
		return 2*b.text > p.whole.text && p.followsTitle(b) && !t.has(footer)
	}
	isMenu := b.linkShare() > mostlyLinks && !p.followsTitle(b) || t.has(navigation|header) && p.precedesTitle(b)
	isSiteFooter := t.has(footer) && p.root == p.body && b.text < min(maxNotice, p.whole.text)
	return 2*b.prose > p.whole.prose && !isMenu && !isSiteFooter
}

// isCommentSection tells readers' comments from a section about comments.
func isCommentSection(b *box) bool {
	if b.links+b.controls == 0 {
		return b.headings > 0 && !b.hasProse()
	}
	return b.headings+b.controls > 0 || b.text > maxNotice || b.linkText == b.text
}

// isOverlay finds a banner or a pop-up: it has buttons, or it is only a short notice.
func (p *pruner) isOverlay(b *box) bool {
	if 2*b.prose > p.whole.prose && (b.text >= maxNotice || b.text == p.whole.text) {
		return false
	}
	isInText := b.tag() == atom.P || isFlow(b.parent) && p.followsTitle(b) && b.links == 0
	isNotice := b.headings+b.figures == 0 && !isInText
	return b.controls > 0 || page.Has(b.node, "role") || isNotice || p.precedesTitle(b)
}

// isFooter spares the source line of a figure, and a section of the text with that word in its name.
func isFooter(b *box) bool {
	isSection := b.tag() != atom.Footer && b.headings > 0 && b.readsAsText() && isFlow(b.parent)
	return !isSection && b.parent.tag() != atom.Figure && (b.figures == 0 || b.links > 0)
}

// isSidebar spares an aside in the text, which it makes a blockquote, and code
// samples that stand beside a reference.
func (p *pruner) isSidebar(b *box) bool {
	isInSection := b.parent.tag() != atom.Div && b.parent != p.body && page.IsHeading(b.parent.first.node)
	if b.hasProse() && b.controls == 0 && isFlow(b.parent) && b.linkShare() < mostlyLinks ||
		b.links+b.controls == 0 && isFlow(b.parent) && b.parent != p.body || b.readsAsText() && isInSection ||
		p.isAmongParagraphs(b) {
		gfm.Alert(b.node, "")
		return false
	}
	return b.hasManyLinks() || p.root == p.body && !p.followsTitle(b) || page.FindTag(b.node, atom.Pre) == nil
}

// isAmongParagraphs finds an <aside> of text after a paragraph, however short they both are.
func (p *pruner) isAmongParagraphs(b *box) bool {
	before := page.Previous(b.node)
	return b.tag() == atom.Aside && !isThemed(b) && b.controls+b.headings == 0 && b.linkShare() < mostlyLinks &&
		before != nil && before.DataAtom == atom.P && (b.parent != p.body || b.next != nil && b.next.tag() == atom.P)
}

func isMenu(b *box) bool {
	if b.pagerLinks > 0 && b.text < maxBar {
		return true
	}
	if b.hasManyLinks() {
		return b.figures == 0 || b.prose == 0
	}
	isLabel := b.links+b.controls > 0 || b.tag() == atom.Div
	return isLabel && !b.hasProse() && b.headings == 0 && b.text < maxLine
}

// isPromotion spares a large block and one of a row of sections, as a landing page's own offers are.
func (p *pruner) isPromotion(b *box) bool {
	const maxShare = 0.25
	if b.figures > 0 || b.prose >= maxNotice && share(b.prose, p.whole.prose) >= maxShare {
		return false
	}
	if b.tag() == atom.Section && b.headings > 0 && b.readsAsText() && b.next != nil && b.next.tag() == atom.Section {
		return false
	}
	isTeaser := b.links > 0 && (!isFlow(b.parent) || b.text < maxNotice && b.images > 0)
	return b.hasManyLinks() || b.controls > 0 || isTeaser || !b.hasProse() && b.headings == 0 && b.tag() == atom.Div
}

// isByline finds the author, date and tags under the title or at the end. Further
// down, "meta" is as likely an API's "added in version 2".
func (p *pruner) isByline(b *box) bool {
	if p.isThread || b.figures > 0 || b.text > minArticle || !page.IsBlock(b.node) || b.tag() == atom.Td || b.tag() == atom.Article {
		return false
	}
	isUnderTitle := p.passed <= 1 && (b.links > 0 || !b.hasProse())
	isAuthorBox := b.images > 0 && b.headings <= 1
	return isUnderTitle || isAuthorBox || b.hasManyLinks() && !b.hasProse() && b.headings == 0
}

// isSiteHeader finds the header of a page that has no landmark, and spares an article's.
func (p *pruner) isSiteHeader(b *box) bool {
	return p.root == p.body && 2*b.parent.prose >= p.whole.prose && !p.followsTitle(b) && b.parent.tag() != atom.Article &&
		(b.hasManyLinks() || p.title != nil || b.headings == 0 && b.parent == p.body)
}
