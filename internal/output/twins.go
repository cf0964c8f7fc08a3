package output

import (
	"cmp"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A twinClaim is a page and the names that its twin could have, best first.
type twinClaim struct {
	page    *Page
	names   []string
	natural bool // the best name is just what an agent would guess from the URL
}

func (p *Plan) addTwins() {
	p.twinOf, p.twinByKey = map[*Page]string{}, map[string]string{}
	names := p.newNamer()
	var claims []twinClaim
	for _, page := range p.site.Pages {
		if name, inside := page.pathIn(p.root); inside {
			names.reserve(name)
		}
		if page.HasText && !page.isMarkdown {
			claims = append(claims, p.claimFor(page))
		}
	}
	// The order of the pages must not decide which of two gets a name.
	slices.SortFunc(claims, func(a, b twinClaim) int {
		switch {
		case a.natural == b.natural:
			return cmp.Compare(a.page.URL, b.page.URL)
		case a.natural:
			return -1
		default:
			return 1
		}
	})
	displaced := map[string]bool{}
	for choice := 0; len(claims) > 0; choice++ {
		var waiting []twinClaim
		for _, c := range claims {
			name := c.name(choice)
			isDisplaced := choice == 0 && p.opts.Foreign(name)
			switch {
			case isDisplaced && c.page.Link == p.urlOf(name): // the site has a twin of its own there
				p.twinByKey[address.KeyOf(c.page.URL)] = c.page.Link
			case isDisplaced:
				displaced[name] = true
				waiting = append(waiting, c)
			case names.take(name):
				p.addTwin(c.page, name)
			default:
				waiting = append(waiting, c)
			}
		}
		claims = waiting
	}
	if len(displaced) > 0 {
		p.warn("delete a file to have the twin written in its place",
			"we did not write %s, so the twins that belong there have other names",
			andMore(slices.Sorted(maps.Keys(displaced))))
	}
}

func (p *Plan) addTwin(page *Page, name string) {
	p.twinOf[page] = p.urlOf(name)
	if key := address.KeyOf(page.URL); p.twinByKey[key] == "" {
		p.twinByKey[key] = p.twinOf[page]
	}
	p.Files = append(p.Files, File{name, Twin, func(w io.Writer) error { return p.writeTwin(w, page) }})
}

func (p *Plan) writeTwin(w io.Writer, page *Page) error {
	linked, err := p.fragments()
	if err != nil {
		return err
	}
	text, found, err := p.targetsOf(page, linked[p.twinOf[page]])
	if err == nil {
		_, err = io.WriteString(w, p.twinText(page, text, found, linked))
	}
	return err
}

// TwinText returns the twin of a page that is not one of the site's, and so has
// no anchors. The text has been through [Tidy].
func (p *Plan) TwinText(page *Page, text string) string {
	linked, _ := p.fragments() // without them, links keep the fragments of the pages
	text = markdown.Detach(text, page.URL)
	return p.twinText(page, text, targets{head: headOf(text, page.Title)}, linked)
}

func (p *Plan) twinText(page *Page, text string, found targets, linked linkedFragments) string {
	body := Tidy(markdown.Apply(text, append(found.edits, found.head.removal(text))))
	twin := "# " + cmp.Or(found.head.words, gfm.Heading(page.URL)) + "\n\n> " + SourceLabel + gfm.Destination(page.URL) +
		"\n>\n> Site index: " + gfm.Destination(p.urlOf(p.opts.IndexName)) + "\n"
	if body != "" {
		twin += "\n" + body + "\n"
	}
	if strings.Contains(text, p.site.URL) || markdown.MayLinkWithin(text) {
		twin, _ = markdown.RewriteLinks(twin, func(link string) string { return p.inTwin(page, link, linked) }, false)
	}
	return twin
}

// inTwin turns a link to a page into one to its twin, and leaves others alone.
func (p *Plan) inTwin(from *Page, destination string, linked linkedFragments) string {
	link := p.linkFrom(from, destination)
	if link.twin == "" {
		return destination
	}
	if fragment, isKnown := linked[link.twin][link.fragment]; isKnown {
		link.fragment = fragment
	}
	if strings.HasPrefix(destination, "#") {
		return "#" + link.fragment
	}
	return withFragment(link.twin, link.fragment)
}

// linkFrom returns where a link of a page leads. Its twin is empty if that is no page with a twin.
func (p *Plan) linkFrom(from *Page, destination string) twinLink {
	pageURL, fragment, hasFragment := strings.Cut(destination, "#")
	switch {
	case pageURL == "" && hasFragment:
		return twinLink{p.twinOf[from], fragment}
	case address.IsRoute(fragment):
		pageURL, fragment = destination, ""
	}
	twin := p.twinByKey[pageURL] // most links are spelled as their key is
	if twin == "" {
		twin = p.twinOfSpelling(pageURL)
	}
	return twinLink{twin, fragment}
}

// twinOfSpelling also takes /a for /a/ and /a.html, as static hosts do.
func (p *Plan) twinOfSpelling(pageURL string) string {
	u, err := address.Parse(pageURL)
	if err != nil {
		return ""
	}
	key := address.Key(u)
	if twin := p.twinByKey[key]; twin != "" || strings.ContainsAny(key, "?#") {
		return twin
	}
	return cmp.Or(p.twinByKey[key+"/"], p.twinByKey[key+".html"], p.twinByKey[strings.TrimSuffix(key, "/")],
		p.twinByKey[strings.TrimSuffix(key, ".html")])
}

// TwinOf returns the name of the twin of the page at an address, or "".
func (p *Plan) TwinOf(pageURL string) string {
	name, _ := url.PathUnescape(strings.TrimPrefix(p.twinOfSpelling(pageURL), p.site.URL)) // urlOf escaped it
	return name
}
