package extract

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A sweeper makes one walk over a page. It removes what no reader sees as text,
// and turns each theme's widgets into the plain elements that they stand for.
type sweeper struct {
	classes  classifier
	links    *linker
	drawsTeX bool

	controlled  map[string]bool // the ids of panels that a button opens
	noteRefs    []*html.Node    // links that may lead to footnotes
	fences      int             // how many code blocks have been met
	widgets     int             // how many are around the element being read
	cloaks      int             // how many hidden elements have been weighed against the page
	afterUnseen *html.Node      // the node after the latest text for screen readers
	unfolded    *html.Node      // the panel of the latest label of an accordion
	lastFence   fence
}

func newSweeper(links *linker, drawsTeX bool) *sweeper {
	return &sweeper{classes: classifier{}, links: links, drawsTeX: drawsTeX, controlled: map[string]bool{}}
}

func (s *sweeper) sweep(parent *html.Node) {
	for n := parent.FirstChild; n != nil; {
		// An element's rules may change those after it, but never remove them.
		next := n.NextSibling
		if n.Type == html.CommentNode || n.Type == html.ElementNode && !s.element(n) {
			parent.RemoveChild(n)
		} else if n.Type == html.TextNode && s.drawsTeX {
			convertTeXIn(n)
		}
		n = next
	}
}

// The rules for these look through all that an element holds. So that time stays
// in proportion to the page, they apply to at most maxWidgets inside one another.
const (
	widgetTraits = control | tabbed | callout | formula | signature | cssTable | headline
	maxWidgets   = 12
)

// element tidies n, and reports whether to keep it.
func (s *sweeper) element(n *html.Node) bool {
	t := s.classes.of(n)
	if t.has(widgetTraits) {
		if s.widgets++; s.widgets > maxWidgets {
			t &^= widgetTraits
		}
		defer func() { s.widgets-- }()
	}
	if isFormula(n, t) && convertMath(n) {
		return true
	}
	if !isReadable(n) || s.isHidden(n, t) {
		return false
	}
	switch {
	case s.convertCode(n, t):
		return true
	case s.convertTabs(n, t):
		return false
	case n.DataAtom == atom.A:
		if s.isPermalink(n, t) {
			return false
		}
		s.noticeNoteRef(n, t)
	case n.DataAtom == atom.Td && !t.has(callout|headline|cssTable|control):
		s.nameIcon(n)
	case (n.DataAtom == atom.Button || n.DataAtom == atom.Label) && s.isFoldLabel(n, t):
		s.convertFoldLabel(n)
	case n.DataAtom == atom.Button || t.has(control):
		s.convertButton(n)
	case t.has(callout) && !t.has(chromeTraits&^sidebar|footnote):
		s.convertCallout(n)
	case t.has(headline) && !page.IsHeading(n) && page.Find(n, page.IsHeading) == nil:
		convertHeadline(n)
	case t.has(cssTable):
		convertCSSTable(n)
	case t.has(stacked) && n.DataAtom == atom.Span:
		n.AppendChild(page.NewText(" "))
		page.Prepend(n, page.NewText(" "))
	case s.isSetApart(n):
		n.Parent.InsertBefore(page.NewText(" "), n)
	}
	before := s.fences
	s.sweep(n)
	switch {
	case s.fences == before+1 && (t.has(codeFrame) || n.DataAtom == atom.Figure):
		s.tidyCodeFrame(n)
	case t.has(signature) && s.fences == before:
		convertSignature(n)
	}
	return true
}

// isPermalink finds the ¶ or # beside a heading, a term or a caption, and the
// arrow that leads back from a footnote.
func (s *sweeper) isPermalink(a *html.Node, t traits) bool {
	href := page.Attr(a, "href")
	if !t.has(permalink) && !strings.Contains(href, "#") {
		return false
	}
	only := a.FirstChild
	isShort := only == nil || only == a.LastChild && only.Type == html.TextNode && len(only.Data) <= len("🔗 ↩︎")
	if !isShort && !t.has(permalink) && !page.IsHeading(a.Parent) {
		return false
	}
	if !t.has(permalink) && !s.links.isAnchor(href) {
		return false
	}
	text := page.Text(a)
	if strings.TrimFunc(text, isLinkSign) == "" {
		return page.FindTag(a, atom.Img) == nil || t.has(permalink) && s.links.isAnchor(href)
	}
	return s.links.isAnchor(href) && page.Only(a.Parent) != a && isPermalinkText(text) && (t.has(permalink) || page.IsHeading(a.Parent))
}

// isLinkSign includes the private-use characters, which icon fonts draw.
func isLinkSign(r rune) bool {
	return strings.ContainsRune("¶§#◆ⓘ🔗⚓↩↵↑⤴∞\ufe0e\ufe0f ", r) || unicode.Is(unicode.Co, r)
}

func isPermalinkText(text string) bool {
	text = strings.ToLower(text)
	return text == "link" || text == "anchor" || strings.HasPrefix(text, "permalink") || strings.HasPrefix(text, "link to ")
}

func isWords(n *html.Node) bool { return n != nil && n.Type == html.TextNode && !page.IsBlank(n.Data) }

func isInSentence(n *html.Node) bool {
	return isWords(n.PrevSibling) && isWords(n.NextSibling)
}

// convertHeadline makes a heading of an element that acts as one. ARIA's default level is 2.
func convertHeadline(n *html.Node) {
	level := "1"
	if page.Has(n, "role") {
		level = cmp.Or(page.Attr(n, "aria-level"), "2")
	}
	if tag := atom.Lookup([]byte("h" + level)); len(level) == 1 && level != "r" && tag != 0 {
		page.Rename(n, tag)
	}
}

// convertSignature makes a declaration one code span, in place of its highlighting and links.
func convertSignature(n *html.Node) {
	if page.IsBlock(n) {
		page.SetChildren(n, page.Element(atom.Code, page.NewText(page.Text(n))))
	}
}

// sameWords compares two texts by their letters and digits alone.
func sameWords(a, b string) bool { return plaintext.Letters(a) == plaintext.Letters(b) }

// boldLine returns a paragraph that is all bold, which is how a label is written.
func boldLine(text string) *html.Node {
	return page.Element(atom.P, page.Element(atom.Strong, page.NewText(text)))
}
