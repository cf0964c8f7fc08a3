package extract

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// findContent removes a page's chrome, and returns the element that holds what is left.
func (l *layout) findContent(pageTitle string) *html.Node {
	root := l.landmark()
	title := l.titleHeading(root, pageTitle)
	for b := title; b != nil; b = b.parent {
		b.holdsTitle = true
	}
	p := pruner{layout: l, root: root, title: title}
	p.prune()
	if title != nil && !title.isWithin(root) {
		page.Prepend(root.node, title.node)
	}
	return root.node
}

// A landmark with less than this share of the page's prose marks something else:
// a hero, a mount point or, for an article, a teaser.
const (
	minMainShare    = 0.2
	minArticleShare = 0.4
)

// landmark returns the first <main>, else [role=main], else the only <article>, else the body.
func (l *layout) landmark() *box {
	prose := l.body.prose - chromeProse(l.body)
	mains := slices.DeleteFunc(slices.Clone(l.mains), func(b *box) bool { return !holdsContent(b, prose) })
	if at := slices.IndexFunc(mains, func(b *box) bool { return b.tag() == atom.Main }); at >= 0 {
		return mains[at]
	}
	if len(mains) > 0 {
		return mains[0]
	}
	if len(l.articles) == 1 && isOnlyArticle(l.articles[0], prose) {
		return l.articles[0]
	}
	return l.body
}

func holdsContent(main *box, pageProse int32) bool {
	if main.text+main.images == 0 {
		return false
	}
	return main.prose >= minArticle || pageProse <= minArticle || share(main.prose, pageProse) >= minMainShare
}

func isOnlyArticle(article *box, pageProse int32) bool {
	const maxShortPage = 300 // bytes of prose, too few for a share of them to mean much
	if share(article.prose, pageProse) >= minArticleShare {
		return true
	}
	return pageProse < maxShortPage && article.headings > 0 && !article.hasManyLinks()
}

// chromeProse returns how much of the prose under b is in what looks like chrome.
func chromeProse(b *box) int32 {
	var sum int32
	for child := range b.children() {
		if child.hints().has(footer|overlay|comments|navigation|sidebar) && child.prose < b.prose {
			sum += child.prose
		} else if child.prose > 0 {
			sum += chromeProse(child)
		}
	}
	return sum
}
