package extract

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/wording"
)

type linkKind int

const (
	ordinaryLink linkKind = iota
	pagerLink             // to the page before or after
	actionLink            // edits or shares the page, or skips to a part of it
)

// maxLinkLabel is the longest text, in bytes, that is compared with the labels of a theme's links.
const maxLinkLabel = 60

// kindOfLink goes by rel, accesskey and address, which hold in any language, and last by the label.
func kindOfLink(a *html.Node, href string) linkKind {
	switch {
	case hasLetterKey(a), hasRel(a, "prev", "previous", "next"):
		return pagerLink
	case hasRel(a, "edit"), isEditAddress(href), isShareAddress(href), isArrowToTop(a, href):
		return actionLink
	}
	label := firstWords(a)
	if strings.HasPrefix(label, "←") || strings.HasPrefix(label, "« ") {
		return pagerLink
	}
	label, _, _ = strings.Cut(label, ":") // "Next: Glazes"
	switch {
	case len(label) > maxLinkLabel:
		return ordinaryLink
	case wording.ActionLink.Matches(label):
		return actionLink
	case wording.PagerLink.Matches(label), wording.PreviousLink.Matches(label), wording.NextLink.Matches(label):
		return pagerLink
	}
	return ordinaryLink
}

// hasLetterKey reports whether a link has a shortcut such as "n". Digits number the entries of an author's menu.
func hasLetterKey(a *html.Node) bool {
	return strings.Trim(page.Attr(a, "accesskey"), "0123456789") != ""
}

// hasDocumentRel reports whether a link says where its target stands in the same document or series.
func hasDocumentRel(a *html.Node) bool {
	return hasRel(a, "prev", "previous", "next", "up", "first", "last", "start", "contents", "toc", "index")
}

func hasRel(a *html.Node, words ...string) bool {
	return page.Has(a, "rel") && slices.ContainsFunc(words, func(word string) bool { return page.HasRel(a, word) })
}

// firstWords returns the first text of a link, or "" if that is code, as in next().
func firstWords(a *html.Node) string {
	for n := firstWithText(a); n != nil && n.DataAtom != atom.Code; n = firstWithText(n) {
		if n.Type == html.TextNode {
			return strings.TrimSpace(n.Data)
		}
	}
	return ""
}

// editorPath matches the address of a file in a Git host's editor: an owner, a repository, "edit", a branch
// and a file. GitLab has "/-/" before "edit", after any number of groups.
var editorPath = regexp.MustCompile(`^https://git[^/]*/[^/]+/(?:[^/]+|.+/-)/edit/[^/]+/.`)

func isEditAddress(href string) bool {
	return strings.Contains(href, "/edit/") && editorPath.MatchString(href)
}

// shareEndpoints are parts of the addresses that post a link to a social network.
var shareEndpoints = []string{
	"/intent/tweet", "/intent/post", "/intent/compose", "/sharer", "twitter.com/share", "/shareArticle",
	"/share-offsite", "/pin/create", "reddit.com/submit", "/submitlink", "t.me/share", "whatsapp.com/send?text",
	"whatsapp://send", "wa.me/?", "mailto:?", "?share=", "addtoany.com/",
}

func isShareAddress(href string) bool {
	return strings.Contains(href, "?") &&
		slices.ContainsFunc(shareEndpoints, func(endpoint string) bool { return strings.Contains(href, endpoint) })
}

func isArrowToTop(a *html.Node, href string) bool {
	icon := page.Only(a)
	return icon != nil && strings.HasPrefix(href, "#") && wording.TopIcon.Matches(page.Attr(icon, "alt"))
}

// dropPermalink removes the ¶ or # beside a heading, a term or a caption, and the
// arrow that leads back from a footnote.
func (s *sweeper) dropPermalink(n *html.Node, t traits) effect {
	if n.DataAtom == atom.A && s.isPermalink(n, t.has(permalink)) {
		return drop
	}
	return notApplicable
}

// maxLinkSign is the longest text, in bytes, that may be a sign for a link: two emoji.
const maxLinkSign = 11

// isPermalink is told whether the link's class names it one.
func (s *sweeper) isPermalink(a *html.Node, isNamed bool) bool {
	href, inHeading := page.Attr(a, "href"), page.IsHeading(a.Parent)
	if !isNamed && !inHeading && !holdsAtMost(a, maxLinkSign) {
		return false
	}
	isAnchor := s.links.isAnchor(href)
	if !isNamed && !isAnchor {
		return false
	}
	text := page.Text(a)
	if strings.TrimFunc(text, isLinkSign) == "" {
		return !holds(a, atom.Img) || isNamed && isAnchor
	}
	isAlone := page.Only(a.Parent) == a // then it is the heading's own text
	return isAnchor && !isAlone && (isNamed || inHeading) && wording.Permalink.Matches(text)
}

// holdsAtMost reports whether n is empty, or holds only one text of at most size bytes.
func holdsAtMost(n *html.Node, size int) bool {
	only := n.FirstChild
	return only == nil || only == n.LastChild && only.Type == html.TextNode && len(only.Data) <= size
}

// isLinkSign includes the private-use characters, which icon fonts draw.
func isLinkSign(r rune) bool {
	return strings.ContainsRune("¶§#◆ⓘ🔗⚓↩↵↑⤴∞\ufe0e\ufe0f ", r) || unicode.Is(unicode.Co, r)
}
