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
	"github.com/llmspipe/llmspipe/internal/plaintext"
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
	p.Files = append(p.Files, File{name, Twin, func(w io.Writer) error {
		text, err := p.site.Text(page)
		if err == nil {
			_, err = io.WriteString(w, p.TwinText(page, text))
		}
		return err
	}})
}

// TwinText returns the twin of a page, which need not be one of the site's. The
// text has been through [Tidy].
func (p *Plan) TwinText(page *Page, text string) string {
	if strings.Contains(text, p.site.URL) {
		text, _ = markdown.RewriteLinks(text, p.twinLink, false)
	}
	top, text := headOf(text, page.Title)
	origin := "> " + SourceLabel + gfm.Destination(page.URL) + "\n>\n> Site index: " +
		gfm.Destination(p.urlOf(p.opts.IndexName))
	blocks := slices.DeleteFunc([]string{top, origin, Tidy(text)}, func(block string) bool { return block == "" })
	return strings.Join(blocks, "\n\n") + "\n"
}

// headOf returns a twin's H1 and the text beneath it. The text's opening heading
// serves if it is the title or the only H1. An H1 further down leaves the twin with none on top.
func headOf(text, title string) (top, rest string) {
	line, rest, _ := strings.Cut(text, "\n")
	level, words := markdown.HeadingOf(line)
	own, given := plaintext.Letters(words), plaintext.Letters(title)
	switch {
	case level == 1 && (strings.Contains(own, given) || strings.Contains(given, own) || !markdown.HasH1(rest)):
		return line, rest
	case level != 1 && markdown.HasH1(text):
		return "", text
	case level > 0 && given != "" && (own == given || strings.TrimLeft(own, "0123456789") == given):
		return "# " + words, rest
	}
	return "# " + gfm.Heading(title), text
}

// twinLink turns a link to a page into one to its twin, and leaves others alone.
func (p *Plan) twinLink(link string) string {
	pageURL, fragment, _ := strings.Cut(link, "#")
	if address.IsRoute(fragment) {
		pageURL, fragment = link, ""
	}
	twin := p.twinByKey[pageURL] // most links are spelled as their key is
	if twin == "" {
		twin = p.twinOfSpelling(pageURL)
	}
	switch {
	case twin == "":
		return link
	case fragment == "":
		return twin
	}
	return twin + "#" + fragment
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
