package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// minNoscript is the least text, in bytes, for which <noscript> is taken to hold
// the page, as on some forums, and not a plea to turn scripts on.
const minNoscript = 400

func isReadable(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Svg, atom.Iframe, atom.Template, atom.Canvas, atom.Object, atom.Embed,
		atom.Video, atom.Audio, atom.Map, atom.Link, atom.Meta, atom.Title, atom.Head, atom.Datalist,
		atom.Noembed, atom.Noframes, atom.Dialog, atom.Progress:
		return false
	case atom.Noscript:
		text := page.Text(n)
		return isImageFallback(n) || len(text) >= minNoscript && !strings.Contains(strings.ToLower(text[:minNoscript/2]), "javascript")
	}
	return true
}

// isImageFallback reports whether a <noscript> has the only address of the image before it.
func isImageFallback(n *html.Node) bool {
	img, only := page.Previous(n), page.Only(n)
	if img == nil || only == nil || img.DataAtom != atom.Img || only.DataAtom != atom.Img {
		return false
	}
	source := page.FirstAttr(img, gfm.ImageSources...)
	return source == "" || strings.HasPrefix(source, "data:")
}

func (s *sweeper) isHidden(n *html.Node, t traits) bool {
	switch {
	case t.has(ornament):
		return true
	case t.has(unseen) && n.DataAtom != atom.H1:
		s.afterUnseen = page.Next(n)
		return true
	case n.DataAtom == atom.Body || n.DataAtom == atom.Html:
		return false
	case t.has(hidden) && !t.has(shown):
		return !s.opens(n, t) && !s.isCloaked(n, t)
	case len(n.Attr) > 0 && n.DataAtom != atom.Img && page.Attr(n, "aria-hidden") == "true":
		if s.hasSpokenTwin(n) {
			return false
		}
		// While a dialog is open, this hides the whole page from screen readers.
		return !s.opens(n, t) && page.Find(n, isLandmark) == nil
	}
	return false
}

// isLandmark reports whether n shows where the page itself is.
func isLandmark(n *html.Node) bool { return n.DataAtom == atom.Main || n.DataAtom == atom.H1 }

// hasSpokenTwin reports whether n is words that the eye reads, beside another
// wording for screen readers. One of the two must stay.
func (s *sweeper) hasSpokenTwin(n *html.Node) bool {
	after := page.Next(n)
	isPaired := n == s.afterUnseen || after != nil && s.classes.of(after).has(unseen)
	return isPaired && n.DataAtom == atom.Span && n.Parent.DataAtom != atom.A && page.IsShort(n, maxLine) && plaintext.Letters(page.Text(n)) != ""
}

// opens reports whether a hidden element is content that a click shows.
func (s *sweeper) opens(n *html.Node, t traits) bool {
	if t.has(tabPanel) || t.has(tabbed) && t.has(part) && !t.has(chromeTraits) && page.IsBlock(n) {
		return true
	}
	if t.has(chromeTraits) || !page.IsBlock(n) {
		return false
	}
	isInAccordion := page.Previous(n) != nil && page.Next(n) == nil && s.classes.of(n.Parent).has(foldable)
	return t.has(foldable) || n == s.unfolded || s.controlled[page.Attr(n, "id")] || isInAccordion
}

// maxCloaks is how many hidden elements of a page are weighed against the whole of it.
const maxCloaks = 4

// isCloaked reports whether a hidden element is the page itself, which a script
// shows once it has loaded: it has most of the text, and the title or all of <main>.
// It would wrongly catch a long view of an app that holds all its views in one file.
func (s *sweeper) isCloaked(n *html.Node, t traits) bool {
	if s.cloaks == maxCloaks || t.has(chromeTraits) || !page.IsBlock(n) {
		return false
	}
	if n.DataAtom != atom.Main && n.Parent.DataAtom != atom.Main && page.Find(n, isLandmark) == nil {
		return false
	}
	s.cloaks++
	whole := n.Parent
	for whole.Parent != nil && whole.DataAtom != atom.Body && whole.DataAtom != atom.Main {
		whole = whole.Parent
	}
	size, all := textSize(n), textSize(whole)
	if size == all {
		return true
	}
	first := page.FindTag(whole, atom.H1)
	return 2*size > all && (first != nil && page.Contains(n, first) || first == nil && size >= minArticle)
}

// textSize counts the bytes of text in n, less the white space around each piece.
func textSize(n *html.Node) int {
	if n.Type == html.TextNode {
		return len(strings.TrimSpace(n.Data))
	}
	size := 0
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.DataAtom != atom.Noscript && isReadable(child) {
			size += textSize(child)
		}
	}
	return size
}
