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
	isContent := func(b *box) bool {
		return b.text+b.images > 0 && (b.prose >= minArticle || prose <= minArticle || share(b.prose, prose) >= minMainShare)
	}
	if at := slices.IndexFunc(l.mains, func(b *box) bool { return b.tag() == atom.Main && isContent(b) }); at >= 0 {
		return l.mains[at]
	}
	if at := slices.IndexFunc(l.mains, isContent); at >= 0 {
		return l.mains[at]
	}
	if len(l.articles) == 1 {
		only := l.articles[0]
		if share(only.prose, prose) >= minArticleShare || prose < maxBar && only.headings > 0 && !only.hasManyLinks() {
			return only
		}
	}
	return l.body
}

// chromeProse returns how much of the prose under b is in what looks like chrome.
func chromeProse(b *box) int32 {
	var sum int32
	for child := range b.children() {
		if hints(child).has(footer|overlay|comments|navigation|sidebar) && child.prose < b.prose {
			sum += child.prose
		} else if child.prose > 0 {
			sum += chromeProse(child)
		}
	}
	return sum
}
