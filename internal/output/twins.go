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
		if a.natural != b.natural {
			return slices.Index([]bool{a.natural, b.natural}, true)*2 - 1
		}
		return cmp.Compare(a.page.URL, b.page.URL)
	})
	displaced := map[string]bool{}
	for choice := 0; len(claims) > 0; choice++ {
		claims = slices.DeleteFunc(claims, func(c twinClaim) bool {
			name := c.name(choice)
			if choice == 0 && p.opts.Foreign(name) {
				if c.page.Link == p.urlOf(name) {
					p.twinByKey[address.KeyOf(c.page.URL)] = c.page.Link
					return true // the site has a twin of its own there
				}
				displaced[name] = true
			}
			return names.take(name) && p.addTwin(c.page, name)
		})
	}
	if len(displaced) > 0 {
		p.warn("delete a file to have the twin written in its place", "we did not write %s, so the twins that belong there have other names",
			andMore(slices.Sorted(maps.Keys(displaced))))
	}
}

func (p *Plan) addTwin(page *Page, name string) bool {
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
	return true
}

// TwinText returns the twin of a page, which need not be one of the site's. The
// text has been through [Tidy].
func (p *Plan) TwinText(page *Page, text string) string {
	if strings.Contains(text, p.site.URL) {
		text, _ = markdown.RewriteLinks(text, p.twinLink, false)
	}
	top, text := headOf(text, page.Title)
	origin := "> " + SourceLabel + gfm.Destination(page.URL) + "\n>\n> Site index: " + gfm.Destination(p.urlOf(p.opts.IndexName))
	blocks := slices.DeleteFunc([]string{top, origin, Tidy(text)}, func(block string) bool { return block == "" })
	return strings.Join(blocks, "\n\n") + "\n"
}

// headOf returns a twin's H1 and the text beneath it. The text's opening heading
// serves if it is the title or the only H1. An H1 further down leaves the twin with none on top.
func headOf(text, title string) (top, rest string) {
	line, rest, _ := strings.Cut(text, "\n")
	marks, words, _ := strings.Cut(line, " ")
	opens := marks != "" && len(marks) <= len("######") && strings.Trim(marks, "#") == ""
	own, given := plaintext.Letters(words), plaintext.Letters(title)
	switch {
	case marks == "#" && (strings.Contains(own, given) || strings.Contains(given, own) || !markdown.HasH1(rest)):
		return line, rest
	case marks != "#" && markdown.HasH1(text):
		return "", text
	case opens && given != "" && (own == given || strings.TrimLeft(own, "0123456789") == given):
		return "# " + words, rest
	}
	return "# " + gfm.Heading(title), text
}

// twinLink turns a link to a page into one to its twin, and leaves others alone.
func (p *Plan) twinLink(link string) string {
	addr, fragment, _ := strings.Cut(link, "#")
	if address.IsRoute(fragment) {
		addr, fragment = link, ""
	}
	twin := p.twinByKey[addr] // most links are spelled as their key is
	if twin == "" {
		twin = p.twinOfSpelling(addr)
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
func (p *Plan) twinOfSpelling(addr string) string {
	u, err := address.Parse(addr)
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
func (p *Plan) TwinOf(address string) string {
	name, _ := url.PathUnescape(strings.TrimPrefix(p.twinOfSpelling(address), p.site.URL)) // urlOf escaped it
	return name
}
