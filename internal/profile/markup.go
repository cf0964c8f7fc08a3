package profile

import (
	"maps"
	"regexp"
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
)

// Markup lists the CSS selectors of the elements that have each meaning.
type Markup map[Meaning][]string

// A Meaning is what an element is for. It overrules any guess from the element's class names.
type Meaning string

// What extraction makes of an element.
const (
	Remove         Meaning = "remove"         // the theme's, whatever it holds
	Text           Meaning = "text"           // the author's, whatever its name suggests
	Section        Meaning = "section"        // a part of the document, whose id comes from its title
	Title          Meaning = "title"          // the page's title, where that is no H1
	Signature      Meaning = "signature"      // a declaration in an API reference
	CodeBlock      Meaning = "codeBlock"      // a code block, or the frame around one
	Callout        Meaning = "callout"        // a note or a warning
	CalloutTitle   Meaning = "calloutTitle"   // its title, or an icon that stands for one
	TabLabels      Meaning = "tabLabels"      // the row of labels of a set of tabs
	TabPanel       Meaning = "tabPanel"       // what one label shows
	Math           Meaning = "math"           // a formula
	EquationNumber Meaning = "equationNumber" // no part of the formula that it stands in
	Backlink       Meaning = "backlink"       // leads back from a footnote
	Badge          Meaning = "badge"          // a word that only a style sheet parts from its neighbours
	Grid           Meaning = "grid"           // a table whose cells have no element for their row
	GridHeader     Meaning = "gridHeader"     // a header cell of a grid; they give its width
	TightList      Meaning = "tightList"      // a list whose items the author did not part by blank lines
	Hidden         Meaning = "hidden"         // hidden by the style sheet
	Menu           Meaning = "menu"           // a menu or a pager
	Sidebar        Meaning = "sidebar"
)

// What the reading of a site's structure makes of an element.
const (
	Breadcrumbs  Meaning = "breadcrumbs"
	Contents     Meaning = "contents"     // a list of pages in the text, whatever its name suggests
	ListCaption  Meaning = "listCaption"  // heads such a list, and is no heading
	OutboundLink Meaning = "outboundLink" // its rel says "up" or "next", but it leaves the manual
)

// A mark is an attribute in this namespace, which no page can forge.
const namespace = "profile"

// MarkKey is the name of the attributes that [Profile.Mark] adds. The value is a Meaning.
const MarkKey = "data-profile"

// Has reports whether [Profile.Mark] gave n a meaning.
func Has(n *html.Node, meaning Meaning) bool {
	return slices.Contains(n.Attr, mark(meaning))
}

// MeaningOf returns the meaning that an attribute gives, or "" if it is the page's own.
func MeaningOf(a html.Attribute) Meaning {
	if a.Namespace != namespace {
		return ""
	}
	return Meaning(a.Val)
}

func mark(meaning Meaning) html.Attribute {
	return html.Attribute{Namespace: namespace, Key: MarkKey, Val: string(meaning)}
}

// Mark gives each element beneath root the meanings that the profile has for it.
// Call it before the tree is changed, so that selectors see the page as it was written.
func (p *Profile) Mark(root *html.Node) {
	if len(p.Markup) == 0 {
		return
	}
	m := &p.load().markup
	for n := range root.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		apply(m.byTag[n.Data], n)
		for class := range page.Classes(n) {
			apply(m.byClass[class], n)
		}
		apply(m.others, n)
	}
}

func apply(rules []rule, n *html.Node) {
	for _, r := range rules {
		if r.selector.Match(n) && !Has(n, r.meaning) {
			n.Attr = append(n.Attr, mark(r.meaning))
		}
	}
}

type rule struct {
	selector cascadia.Matcher
	meaning  Meaning
}

// A matcher files each selector under the class or the tag that it ends in, as
// browsers do, so that an element is tried against few of them.
type matcher struct {
	byClass, byTag map[string][]rule
	others         []rule
}

var (
	finalClass = regexp.MustCompile(`^[^,\\]*\.([\w-]+)$`)
	finalTag   = regexp.MustCompile(`^(?:[^,\\\[(]*[ >])?([a-z]\w*)(?:\[[^\],]*\])*$`)
)

// newMatcher panics on a bad selector, which the package's test finds.
func newMatcher(markup Markup) matcher {
	m := matcher{byClass: map[string][]rule{}, byTag: map[string][]rule{}}
	for _, meaning := range slices.Sorted(maps.Keys(markup)) {
		for _, selector := range markup[meaning] {
			r := rule{cascadia.MustCompile(selector), meaning}
			if class := finalClass.FindStringSubmatch(selector); class != nil {
				m.byClass[class[1]] = append(m.byClass[class[1]], r)
			} else if tag := finalTag.FindStringSubmatch(selector); tag != nil {
				m.byTag[tag[1]] = append(m.byTag[tag[1]], r)
			} else {
				m.others = append(m.others, r)
			}
		}
	}
	return m
}
