package extract

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// titleHeading returns the heading that names the page, or nil. Many themes give the H1 to the site's name, and then
// an H2 that the <title> repeats is the one. A heading above the landmark counts if the <title> has its words.
// Failing all else, so does an H1 there that is in no header and is longer than a site's name usually is:
// the headline of a landing page's hero.
func (l *layout) titleHeading() *box {
	isRepeated, letters := repeatsTitle(l.head.Title()), plaintext.Letters(l.head.Title())
	// The first heading of each kind. The kinds are in the order in which they are preferred.
	var repeatedH1, insideH1, aboveH1, repeatedH2, doubtfulH1, heroH1 *box
	for _, h := range slices.Backward(l.topHeadings) {
		isInside, isH1, words := h.isWithin(l.root), h.isOneOf(atom.H1), plaintext.Letters(page.Text(h.node))
		isInTitle := isRepeated(h.node) || strings.HasPrefix(letters, words) || strings.HasSuffix(letters, words)
		isAbove := h.order < l.root.order && !l.root.isWithin(h)
		isLink := h.linkText == h.text && h.anchorText == 0 // it may be the site's logo, or another page's teaser
		switch {
		case h.text == 0, !isInside && !isAbove, !isH1 && !isRepeated(h.node):
		case !isInside && !isInTitle:
			const minHeadline = 5 // words
			if !isLink && !l.isInChrome(h) && !l.isLogo(h) && len(strings.Fields(page.Text(h.node))) >= minHeadline {
				heroH1 = h
			}
		case isLink || l.isInChrome(h):
			if isH1 && (!isLink || !l.isLogo(h)) {
				doubtfulH1 = h
			}
		case !isH1:
			repeatedH2 = h
		case !isInside:
			aboveH1 = h
		case !isRepeated(h.node):
			insideH1 = h
		default:
			repeatedH1 = h
		}
	}
	return cmp.Or(repeatedH1, insideH1, aboveH1, repeatedH2, doubtfulH1, heroH1)
}

// isLogo reports whether a heading that is all a link is the site's name: it is named so, or leads to the home page.
func (l *layout) isLogo(h *box) bool {
	link := cmp.Or(page.FindTag(h.node, atom.A), h.node.Parent)
	target, err := url.Parse(l.links.link(page.Attr(link, "href")))
	return h.traits.has(header) || err == nil && target.Path == "/"
}

// isInChrome reports whether a heading is in a small box that is hidden, or named as a header, a menu or the like.
func (l *layout) isInChrome(h *box) bool {
	found := false
	for b := h.parent; b != nil && b != l.root && b != l.bodyBox; b = b.parent {
		if b.isOneOf(atom.Article) || b.traits.has(mainText) { // the header is the article's own
			return false
		}
		isChrome := b.traits.isConcealed() || b.hints().has(navigation|sidebar|footer|overlay|header)
		found = found || isChrome && b.prose < minArticle
	}
	return found
}
