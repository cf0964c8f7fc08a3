package outline

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// A pager holds the links to the pages before and after.
type pager struct{ prev, next string }

// accessKeys are those of DocBook, Texinfo and Sphinx.
var accessKeys = map[string]string{"u": "up", "n": "next", "p": "prev"}

func (r *reader) visitRelation(n *html.Node) {
	href := attr(n, "href")
	if strings.HasSuffix(href, "dir/index.html") && attr(n, "title") == "(dir)" { // Texinfo's shelf of manuals
		return
	}
	relations := attr(n, "rel") + " " + accessKeys[strings.ToLower(attr(n, "accesskey"))]
	for relation := range strings.FieldsSeq(strings.ToLower(relations)) {
		if relation != "up" {
			r.declared.add(relation, href, &r.links)
		} else if target := r.links.other(href); target != "" && r.signals.Up.URL == "" {
			r.signals.Up = Link{URL: target, Label: shorten(attr(n, "title"))}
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

// readPager takes both links from the surest source that has either.
func (r *reader) readPager() {
	best := cmp.Or(r.declared, r.byClass, r.byText)
	r.signals.Prev, r.signals.Next = best.prev, best.next
}
