package nav

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// A pager holds the links to the pages before and after.
type pager struct{ prev, next string }

// add keeps the first link of each relation.
func (p *pager) add(relation string, link *html.Node, links *resolver) {
	switch relation {
	case "next":
		p.next = cmp.Or(p.next, links.otherPage(page.Attr(link, "href")))
	case "prev", "previous":
		p.prev = cmp.Or(p.prev, links.otherPage(page.Attr(link, "href")))
	}
}

// accessKeys are the keys that manuals give, by convention, to each relation.
var accessKeys = map[string]string{"u": "up", "n": "next", "p": "prev"}

// visitRelation reads a link by its rel or its access key.
func (r *reader) visitRelation(n *html.Node) {
	relations := cmp.Or(accessKeys[strings.ToLower(page.Attr(n, "accesskey"))], page.Attr(n, "rel"))
	if profile.Has(n, profile.UpLink) {
		relations = "up"
	}
	if relations == "" || profile.Has(n, profile.OutboundLink) {
		return
	}
	for relation := range strings.FieldsSeq(strings.ToLower(relations)) {
		r.byRel.add(relation, n, &r.links)
		if relation == "up" && r.signals.Up.URL == "" {
			r.setUp(n)
		}
	}
}

func (r *reader) setUp(link *html.Node) {
	if target := r.links.otherPage(page.Attr(link, "href")); target != "" {
		r.signals.Up = Link{URL: target, Label: asLabel(page.Attr(link, "title"))}
	}
}

// guessRelation reads a link by its class, as "next_page", or by its whole text.
func (r *reader) guessRelation(n *html.Node) {
	if class := page.Attr(n, "class"); containsAny(class, "next", "prev") {
		for word := range strings.FieldsFuncSeq(class, isNoLetter) {
			r.byClass.add(word, n, &r.links)
		}
	}
	switch relation, isLower := relationNamed(n); {
	case relation == "":
	case relation == "up":
		r.upLink = cmp.Or(r.upLink, n)
	case len(r.topBar) > 0 && page.Contains(r.topBar[len(r.topBar)-1], n): // there, "Next" names a version
	case !isLower: // next() is the name of a function
		r.byText.add(relation, n, &r.links)
	}
}

// relationNamed returns "up", "next" or "prev" for a link whose text, or whose icon's alt, says only that.
// IsLower reports whether that word is in lower case.
func relationNamed(link *html.Node) (relation string, isLower bool) {
	const maxLength = 32 // bytes, for one word and its arrows
	only := page.Only(link)
	if only == nil {
		return "", false
	}
	word := page.Attr(only, "alt")
	if only.Type == html.TextNode && len(only.Data) <= maxLength {
		word = strings.TrimFunc(only.Data, isNoLetter)
	}
	switch {
	case word == "":
	case wording.UpLink.MatchesExactly(word):
		relation = "up"
	case wording.NextLink.MatchesExactly(word):
		relation = "next"
	case wording.PreviousLink.MatchesExactly(word):
		relation = "prev"
	}
	return relation, strings.IndexFunc(word, unicode.IsLower) == 0
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// readPager takes the links before and after from the surest source that has either.
// A link's text counts last, since it would wrongly catch a version named Next.
func (r *reader) readPager() {
	var besideUp pager
	if r.upLink != nil {
		for n := range page.Children(r.upLink.Parent) {
			relation, _ := relationNamed(n)
			besideUp.add(relation, n, &r.links)
		}
	}
	// "Up" alone may name a command, so it counts only beside Next or Previous.
	if besideUp != (pager{}) && r.signals.Up.URL == "" {
		r.setUp(r.upLink)
	}
	best := cmp.Or(r.byProfile, r.byRel, r.byClass, besideUp, r.byText)
	r.signals.Prev, r.signals.Next = best.prev, best.next
}
