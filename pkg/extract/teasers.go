package extract

import (
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// The rules for what a site adds after an article to send the reader on.

// minTeasers is how many cards make a row.
const minTeasers = 2

// isTeaserRow finds a row of cards for other pages, beneath an article and outside
// its text. It would wrongly catch an author's own illustrated list of what to read
// next, if the theme sets that apart from the text.
func (p *pruner) isTeaserRow(b *box) bool {
	const minCardShare = 0.7 // of the box's text; the rest is a heading and a link to more
	if b.images+b.headings < minTeasers || b.figures > 0 || !p.followsArticle(b) || isInSubsection(b) {
		return false
	}
	count, text := countCards(b)
	return count >= minTeasers && share(text, b.text) >= minCardShare
}

// isInSubsection reports whether b is a section of a document, or stands directly in one that is part of another.
func isInSubsection(b *box) bool {
	isNested := func(s *box) bool { return s.tag() == atom.Section && s.parent != nil && s.parent.tag() == atom.Section }
	return b.traits.has(section) || isNested(b) || isNested(b.parent)
}

// followsArticle reports whether b comes after the text of an article.
func (p *pruner) followsArticle(b *box) bool {
	return p.hasArticle() && b.order > p.longestText.lastOrder
}

// hasArticle reports whether one run of paragraphs is most of the page's prose.
func (p *pruner) hasArticle() bool {
	return p.longestText.paragraphProse >= minArticle && p.hasMostProse(p.longestText)
}

// countCards returns how many cards are in b, and how much text they have.
func countCards(b *box) (count int, text int32) {
	for child := range b.children() {
		if child.images+child.headings == 0 || child.text == 0 {
			continue
		}
		inner, innerText := countCards(child)
		if inner < minTeasers && isTeaserCard(child) {
			inner, innerText = 1, child.text
		}
		count += inner
		text += innerText
	}
	return count, text
}

// isTeaserCard reports whether b, an <article> or a box with a picture, has a linked title and at most an excerpt.
func isTeaserCard(b *box) bool {
	const minTitle, maxText = 15, 500 // bytes
	isCard := b.images > 0 || b.tag() == atom.Article
	return isCard && b.linkText-b.anchorText >= minTitle && b.text <= maxText && b.headings <= 1
}

// isAppendix finds a box by a heading such as "Related posts" or "About the author".
// An author's own section of that name is in the text, or has no box of its own.
func (p *pruner) isAppendix(b *box) bool {
	if b.headings == 0 || b.figures > 0 || b.traits.has(section) || !b.isThemed() || b.isInText() {
		return false
	}
	followsText := p.longestText.paragraphProse >= maxNotice && b.order > p.longestText.lastOrder
	return (followsText || !p.hasMostProse(b)) && opensWithTeaserHeading(b)
}

func opensWithTeaserHeading(b *box) bool {
	const maxHeading = 60 // bytes
	heading := openingHeading(b)
	if heading == nil || heading.text > maxHeading || heading.text >= b.text {
		return false
	}
	return wording.TeaserHeading.Matches(page.Text(heading.node))
}

// openingHeading returns the heading that the text of b starts in, or nil.
func openingHeading(b *box) *box {
	for b != nil && !page.IsHeading(b.node) {
		b = b.first
		for b != nil && b.text == 0 {
			b = b.next
		}
	}
	return b
}

// isCard finds an article, a link around blocks or an illustrated item, in the page's own grid of them.
func (p *pruner) isCard(b *box) bool {
	if b.tag() == atom.Article {
		return !b.hasManyLinks()
	}
	isItem := b.parent.tag() == atom.Li && b.text == b.parent.text && b.headings > 0 && b.images > 0
	return (isItem || b.tag() == atom.A && b.first != nil) && p.followsTitle(b)
}
