package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// The rules for an article's author, date and tags. They differ from page to page,
// so the rest of the site cannot show that they are the theme's.

// isCredit reports whether a standard marks n as an article's author, date or tag.
func isCredit(n *html.Node) bool {
	for _, a := range n.Attr {
		switch {
		case a.Key == "rel" && (page.HasRel(n, "author") || page.HasRel(n, "tag")):
			return true
		case a.Key == "itemprop" && (a.Val == "author" || a.Val == "datePublished" || a.Val == "dateModified"):
			return true
		}
	}
	return false
}

// isMarkedByline finds the line around such marks, or around a <time> in a box that is
// named as a byline. It would wrongly catch a blog's own index of its tags, were that short.
func (p *pruner) isMarkedByline(b *box) bool {
	const maxText = 200 // bytes
	if b.credits+b.times == 0 || b.text > maxText || b.headings+b.figures > 0 || p.isThread {
		return false
	}
	if !page.IsBlock(b.node) || b.isOneOf(atom.Li, atom.Dt, atom.Dd, atom.Td, atom.Tr) || 2*b.text > p.whole.text {
		return false
	}
	if b.hints().has(byline | footer) {
		return b.credits > 0 || p.headingsSeen <= 1
	}
	hasOtherLinks := b.links > b.credits+b.times
	return b.credits > 0 && b.prose == 0 && !hasOtherLinks && b.isThemed()
}

// maxByline is the most text, in bytes, of a byline. It has room for a few lines about the author.
const maxByline = 1000

// isMarkedAuthor finds the box in which schema.org describes who wrote an article.
func (p *pruner) isMarkedAuthor(b *box) bool {
	isBox := b.first != nil && b.text <= maxByline && page.Attr(b.node, "itemprop") == "author"
	return isBox && !p.isThread && !p.hasMostProse(b)
}

// isByline finds the author, date and tags under the title or at the end. Further
// down, "meta" is as likely an API's "added in version 2".
func (p *pruner) isByline(b *box) bool {
	if p.isThread || b.figures > 0 || b.text > maxByline || !page.IsBlock(b.node) || b.isOneOf(atom.Td, atom.Article) {
		return false
	}
	isUnderTitle := p.headingsSeen <= 1 && (b.links > 0 || !b.hasProse())
	isAuthorBox := (b.images > 0 || p.followsArticle(b)) && b.headings <= 1
	isTags := b.hasManyLinks() && !b.hasProse() && b.headings == 0
	return isUnderTitle || isAuthorBox || isTags
}
