package nav

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
)

// A pager holds the links to the pages before and after.
type pager struct{ prev, next string }

// accessKeys are those of DocBook, Texinfo and Sphinx.
var accessKeys = map[string]string{"u": "up", "n": "next", "p": "prev"}

func (r *reader) visitRelation(n *html.Node) {
	href := page.Attr(n, "href")
	if strings.HasSuffix(href, "dir/index.html") && page.Attr(n, "title") == "(dir)" { // Texinfo's shelf of manuals
		return
	}
	relations := page.Attr(n, "rel") + " " + accessKeys[strings.ToLower(page.Attr(n, "accesskey"))]
	for relation := range strings.FieldsSeq(strings.ToLower(relations)) {
		if relation != "up" {
			r.declared.add(relation, href, &r.links)
		} else if target := r.links.other(href); target != "" && r.signals.Up.URL == "" {
			r.signals.Up = Link{URL: target, Label: shorten(page.Attr(n, "title"))}
		}
	}
}

// guessRelation reads a link that has no rel by its class, as "next_page", or by
// its whole text. The text would wrongly catch a version named Next, so it counts last.
func (r *reader) guessRelation(n *html.Node, class, href string) {
	if strings.Contains(class, "next") || strings.Contains(class, "prev") {
		for word := range strings.FieldsFuncSeq(class, isNoLetter) {
			r.byClass.add(word, href, &r.links)
		}
	}
	const longest = len("« Previous ")
	if text := n.FirstChild; text != nil && text == n.LastChild && text.Type == html.TextNode && len(text.Data) <= longest {
		if word := strings.TrimFunc(text.Data, isNoLetter); word != "" && (word[0] == 'N' || word[0] == 'P') {
			r.byText.add(strings.ToLower(word), href, &r.links)
		}
	}
}

// A bar is a row of links that say where they lead only in their text or their
// icon's alt. "Up" alone may name a command, so it counts only beside Next or Previous.
type bar struct {
	pager
	parent *html.Node
	up     string
}

func (b *bar) isWhole() bool { return b.up != "" && b.pager != pager{} }

// visitBar keeps the first whole bar.
func (r *reader) visitBar(link *html.Node, href string) {
	direction := directionOf(link)
	if direction == "" {
		return
	}
	if link.Parent != r.bar.parent {
		if r.bar.isWhole() {
			return
		}
		r.bar = bar{parent: link.Parent}
	}
	if direction == "up" {
		r.bar.up = cmp.Or(r.bar.up, r.links.other(href))
	}
	r.bar.add(direction, href, &r.links)
}

var directions = []string{"up", "next", "prev", "previous"}

// directionOf returns the direction that is all of a link's label, or "".
func directionOf(link *html.Node) string {
	only := page.Only(link)
	if only == nil {
		return ""
	}
	label := page.Attr(only, "alt")
	if only.Type == html.TextNode {
		label = strings.TrimSpace(only.Data)
	}
	for _, direction := range directions {
		if len(label) == len(direction) && strings.EqualFold(label, direction) {
			return direction
		}
	}
	return ""
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// add keeps the first link of each direction.
func (p *pager) add(relation, href string, links *resolver) {
	switch {
	case relation == "next" && p.next == "":
		p.next = links.other(href)
	case (relation == "prev" || relation == "previous") && p.prev == "":
		p.prev = links.other(href)
	}
}

// readPager takes the links before and after from the surest source that has either.
func (r *reader) readPager() {
	if !r.bar.isWhole() {
		r.bar = bar{}
	}
	best := cmp.Or(r.declared, r.byClass, r.bar.pager, r.byText)
	r.signals.Prev, r.signals.Next = best.prev, best.next
	r.signals.Up.URL = cmp.Or(r.signals.Up.URL, r.bar.up)
}
