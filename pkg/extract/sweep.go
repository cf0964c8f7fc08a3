package extract

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
)

// A sweeper makes one walk over a page, and applies elementRules. They remove what no
// reader sees as text, and turn each theme's widgets into the plain elements that they stand for.
type sweeper struct {
	*document
	rules  []elementRule
	hasTeX bool // its text may hold TeX for a script to draw

	widgetDepth  int             // how many widgets are around the element being read
	controlled   map[string]bool // the ids of panels that a button opens
	openPanel    *html.Node      // the panel of the latest label of an accordion
	afterSpoken  *html.Node      // the node after the latest text for screen readers
	hiddenTrials int             // how many hidden elements have been tried as the whole page
	keepsLines   bool            // a style around the element being read shows its line feeds
	lastImage    *html.Node
	footnotes    pageNotes
	fences       int // how many code blocks have been met
	lastFence    fence
}

func newSweeper(d *document) *sweeper {
	return &sweeper{
		document: d, rules: elementRules(), hasTeX: d.drawsTeX(), controlled: map[string]bool{}, footnotes: newPageNotes(),
	}
}

func (s *sweeper) sweep(parent *html.Node) {
	for n := parent.FirstChild; n != nil; {
		// An element's rules may change those after it, but never remove them.
		next := n.NextSibling
		switch {
		case n.Type == html.CommentNode && n.Namespace == "": // one with a namespace is a marker
			parent.RemoveChild(n)
		case n.Type == html.ElementNode:
			s.sweepElement(n)
		case n.Type == html.TextNode:
			s.sweepText(n)
		}
		n = next
	}
}

func (s *sweeper) sweepText(text *html.Node) {
	if s.hasTeX {
		convertTeXIn(text)
	}
	if s.keepsLines {
		breakLines(text)
	}
}

// The rules for these look through all that an element holds. So that time stays
// in proportion to the page, they apply to at most maxWidgetDepth inside one another.
const (
	widgetTraits   = control | tabbed | callout | formula | signature | cssTable | headingRole
	maxWidgetDepth = 12
)

func (s *sweeper) sweepElement(n *html.Node) {
	t := s.classes.of(n)
	if t.has(tightList) {
		gfm.Tight(n)
	}
	if t.has(widgetTraits) {
		s.widgetDepth++
		defer func() { s.widgetDepth-- }()
		if s.widgetDepth > maxWidgetDepth {
			t &^= widgetTraits
		}
	}
	switch rule, done := s.applyRules(n, t); done {
	case drop:
		s.sweepWanted(n)
		s.remove(rule, n)
	case notApplicable, readOn:
		s.sweepChildren(n, t)
	case finished:
	}
}

// sweepWanted reads what the owner wants kept of an element that is dropped.
func (s *sweeper) sweepWanted(dropped *html.Node) {
	if len(s.wanted) > 0 {
		for _, n := range page.FindAll(dropped, isWanted) {
			s.sweepElement(n)
		}
	}
}

func (s *sweeper) applyRules(n *html.Node, t traits) (name string, done effect) {
	for _, rule := range s.rules {
		if done := rule.apply(s, n, t); done != notApplicable {
			s.applied(rule.name)
			return rule.name, done
		}
	}
	return "", notApplicable
}

// sweepChildren also does what depends on the code blocks that are found among them.
func (s *sweeper) sweepChildren(n *html.Node, t traits) {
	before, inherited := s.fences, s.keepsLines
	if keeps, stated := keepsLines(n); stated {
		s.keepsLines = keeps
	}
	s.sweep(n)
	s.keepsLines = inherited
	fences := s.fences - before
	switch {
	case fences == 1 && (t.has(codeFrame) || n.DataAtom == atom.Figure):
		s.tidyCodeFrame(n)
	case fences == 1 && n.DataAtom == atom.Div:
		s.tidyBareFrame(n)
	case fences == 0 && t.has(signature):
		convertSignature(n)
	}
}

// convertHeading makes a heading of an element that acts as one. ARIA's default level is 2.
func (s *sweeper) convertHeading(n *html.Node, t traits) effect {
	if !t.has(headingRole) || page.IsHeading(n) || page.Find(n, page.IsHeading) != nil {
		return notApplicable
	}
	level := "1"
	if page.Has(n, "role") {
		level = cmp.Or(page.Attr(n, "aria-level"), "2")
	}
	if len(level) == 1 && "1" <= level && level <= "6" {
		page.Rename(n, atom.Lookup([]byte("h"+level)))
	}
	return readOn
}
