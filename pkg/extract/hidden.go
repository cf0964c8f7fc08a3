package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

func (s *sweeper) dropUnreadable(n *html.Node, _ traits) effect {
	if isReadable(n) {
		return notApplicable
	}
	return drop
}

func isReadable(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Svg, atom.Iframe, atom.Template, atom.Canvas, atom.Object, atom.Embed,
		atom.Video, atom.Audio, atom.Map, atom.Link, atom.Meta, atom.Title, atom.Head, atom.Datalist,
		atom.Noembed, atom.Noframes, atom.Dialog, atom.Progress:
		return false
	case atom.Noscript:
		return isImageFallback(n) || isPageWithoutScripts(page.Text(n))
	}
	return true
}

// isPageWithoutScripts tells a <noscript> that holds the page, as on some forums,
// from a plea to turn scripts on, which is short or says so at its start.
func isPageWithoutScripts(text string) bool {
	const minText, plea = 400, 200 // bytes
	return len(text) >= minText && !strings.Contains(strings.ToLower(text[:plea]), "javascript")
}

func (s *sweeper) dropOrnament(_ *html.Node, t traits) effect {
	if t.has(ornament) {
		return drop
	}
	return notApplicable
}

// dropScreenReaderText spares an H1, which some themes show to screen readers alone.
func (s *sweeper) dropScreenReaderText(n *html.Node, t traits) effect {
	if !t.has(screenReaderOnly) || n.DataAtom == atom.H1 {
		return notApplicable
	}
	s.afterSpoken = page.Next(n)
	return drop
}

// maxHiddenTrials is how many hidden elements of a page are weighed against the whole of it.
const maxHiddenTrials = 4

// dropHidden spares what a click shows, and a page that is hidden until its script has run.
func (s *sweeper) dropHidden(n *html.Node, t traits) effect {
	if !t.isHidden() || isOneOf(n, atom.Body, atom.Html) || s.opensOnClick(n, t) {
		return notApplicable
	}
	if s.hiddenTrials < maxHiddenTrials && mayBeWholePage(n, t) {
		s.hiddenTrials++
		if isWholePage(n) {
			return notApplicable
		}
	}
	return drop
}

func (s *sweeper) dropARIAHidden(n *html.Node, t traits) effect {
	switch {
	case page.Attr(n, "aria-hidden") != "true", isOneOf(n, atom.Img, atom.Body, atom.Html):
		return notApplicable
	case t.isHidden(): // dropHidden has spared it
		return notApplicable
	case s.hasSpokenTwin(n), s.opensOnClick(n, t):
		return notApplicable
	case page.Find(n, isLandmark) != nil: // an open dialog hides the whole page from screen readers
		return notApplicable
	}
	return drop
}

// isLandmark reports whether n shows where the page itself is.
func isLandmark(n *html.Node) bool { return n.DataAtom == atom.Main || n.DataAtom == atom.H1 }

// hasSpokenTwin reports whether n is words that the eye reads, beside another
// wording for screen readers. One of the two must stay.
func (s *sweeper) hasSpokenTwin(n *html.Node) bool {
	const maxWords = 120 // bytes
	if n.DataAtom != atom.Span || n.Parent.DataAtom == atom.A {
		return false
	}
	after := page.Next(n)
	isPaired := n == s.afterSpoken || after != nil && s.classes.of(after).has(screenReaderOnly)
	return isPaired && page.IsShort(n, maxWords) && plaintext.Letters(page.Text(n)) != ""
}

// opensOnClick reports whether a hidden element is the panel of a tab or of an accordion.
func (s *sweeper) opensOnClick(n *html.Node, t traits) bool {
	switch {
	case t.has(tabPanel):
		return true
	case t.has(chromeTraits) || !page.IsBlock(n):
		return false
	case t.has(tabbed) && t.has(innerPart), t.has(foldable), n == s.openPanel, s.controlled[page.Attr(n, "id")]:
		return true
	}
	followsLabel := page.Previous(n) != nil && page.Next(n) == nil
	return followsLabel && s.classes.of(n.Parent).has(foldable)
}

// mayBeWholePage reports whether a hidden block holds the title, or is or fills <main>.
func mayBeWholePage(n *html.Node, t traits) bool {
	if t.has(chromeTraits) || !page.IsBlock(n) {
		return false
	}
	return n.DataAtom == atom.Main || n.Parent.DataAtom == atom.Main || page.Find(n, isLandmark) != nil
}

// isWholePage reports whether n has most of the text, and the page's first H1. It
// would wrongly catch a long view of an app that holds all its views in one file.
func isWholePage(n *html.Node) bool {
	whole := n.Parent
	for whole.Parent != nil && !isOneOf(whole, atom.Body, atom.Main) {
		whole = whole.Parent
	}
	size, all := textSize(n), textSize(whole)
	if size == all {
		return true
	}
	if 2*size <= all {
		return false
	}
	if title := page.FindTag(whole, atom.H1); title != nil {
		return page.Contains(n, title)
	}
	return size >= minArticle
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
