package page

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/agent"
)

// A Page is the result of a scan.
type Scan struct {
	Title, SiteName, Description, Lang string

	Scripted bool // it has a script that could add content
	text     content

	address  *url.URL
	baseHref string
	refresh  string
	twin     string
	links    []string
	robots   []robotsTag
}

type robotsTag struct{ agent, directives string }

// Head scans only until the page has shown that it has content.
func ScanHead(body string, address *url.URL) *Scan { return scan(body, address, false) }

// Whole scans all of the page, for its links.
func ScanWhole(body string, address *url.URL) *Scan { return scan(body, address, true) }

func scan(body string, address *url.URL, whole bool) *Scan {
	page := &Scan{address: address}
	tokens := html.NewTokenizer(strings.NewReader(body))
	var inTitle bool
	for whole || !page.text.plenty() {
		kind := tokens.Next()
		switch kind {
		case html.ErrorToken:
			return page
		case html.TextToken:
			if inTitle {
				page.Title = cmp.Or(page.Title, squeeze(string(tokens.Text())))
			} else {
				page.text.add(tokens)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			tag := atom.Lookup(name)
			inTitle = tag == atom.Title && page.text.hidden == 0
			if kind == html.StartTagToken {
				page.text.open(tag)
			}
			page.element(tag, tokens, whole)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			inTitle = false
			page.text.close(atom.Lookup(name))
		default:
		}
	}
	return page
}

func (p *Scan) element(tag atom.Atom, tokens *html.Tokenizer, wantLinks bool) {
	switch tag {
	case atom.Noscript: // it is meant for us, and often holds the navigation
		tokens.NextIsNotRawText()
	case atom.Html:
		p.Lang = cmp.Or(p.Lang, readAttributes(tokens).lang)
	case atom.Base:
		p.baseHref = cmp.Or(p.baseHref, readAttributes(tokens).href)
	case atom.Meta:
		p.meta(readAttributes(tokens))
	case atom.Script:
		p.Scripted = p.Scripted || !strings.Contains(readAttributes(tokens).kind, "json")
	case atom.Link:
		a := readAttributes(tokens)
		if hasWord(a.rel, "alternate") && address.IsMarkdown(a.kind) {
			p.twin = cmp.Or(p.twin, a.href)
		} else if hasWord(a.rel, "next") {
			p.links = append(p.links, a.href)
		}
	case atom.A, atom.Area, atom.Frame, atom.Iframe:
		if !wantLinks {
			return
		}
		if a := readAttributes(tokens); !a.download && !hasWord(a.rel, "nofollow") {
			p.links = append(p.links, cmp.Or(a.href, a.src))
		}
	default:
	}
}

func (p *Scan) meta(a attributes) {
	switch name := strings.ToLower(cmp.Or(a.name, a.property)); {
	case p.text.hidden > 0: // in a noscript, a refresh leads to a page that asks for JavaScript
	case strings.EqualFold(a.httpEquiv, "refresh"):
		p.refresh = cmp.Or(p.refresh, a.content)
	case name == "description":
		p.Description = cmp.Or(squeeze(a.content), p.Description)
	case name == "og:description":
		p.Description = cmp.Or(p.Description, squeeze(a.content))
	case name == "og:site_name" || a.property == "og:site_name":
		p.SiteName = cmp.Or(p.SiteName, squeeze(a.content))
	case a.name != "":
		p.robots = append(p.robots, robotsTag{name, a.content})
	}
}

type attributes struct {
	href, src, rel, kind, name, property, content, httpEquiv, lang string
	download                                                       bool
}

func readAttributes(tokens *html.Tokenizer) (a attributes) {
	for more := true; more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "href":
			a.href = string(value)
		case "src":
			a.src = string(value)
		case "rel":
			a.rel = string(value)
		case "type":
			a.kind = strings.ToLower(string(value))
		case "name":
			a.name = string(value)
		case "property":
			a.property = string(value)
		case "content":
			a.content = string(value)
		case "http-equiv":
			a.httpEquiv = string(value)
		case "lang":
			a.lang = strings.TrimSpace(string(value))
		case "download":
			a.download = true
		}
	}
	return a
}

// base returns what the page's links are relative to.
func (p *Scan) base() *url.URL {
	if base, err := address.Resolve(p.address, p.baseHref); err == nil {
		return base
	}
	return p.address
}

// resolve returns nil for a link that is empty or no URL.
func resolve(base *url.URL, link string) *url.URL {
	target, err := address.Resolve(base, link)
	if err != nil || strings.TrimSpace(link) == "" {
		return nil
	}
	return target
}

// Links returns the pages that the page links to, in order and without files
// that are no pages. Hash routes are kept only if routes is set: in a page that
// no script has built, #/x is an ordinary anchor.
func (p *Scan) Links(routes bool) []*url.URL {
	var found []*url.URL
	base, seen := p.base(), map[string]bool{}
	for _, link := range p.links {
		if before, fragment, _ := strings.Cut(link, "#"); !routes || !address.IsRoute(fragment) {
			link = before
		}
		if seen[link] {
			continue
		}
		seen[link] = true
		if target := resolve(base, link); target != nil && !address.IsAsset(target) {
			found = append(found, address.Clean(target))
		}
	}
	return found
}

// MarkdownTwin returns the Markdown version that the head advertises, or nil.
func (p *Scan) MarkdownTwin() *url.URL { return resolve(p.base(), p.twin) }

// NoFollow reports whether a meta tag asks the agent not to follow the links.
func (p *Scan) NoFollow(userAgent string) bool {
	return slices.ContainsFunc(p.robots, func(tag robotsTag) bool {
		_, following := agent.Forbids(tag.directives)
		return following && (tag.agent == "robots" || tag.agent == agent.Name(userAgent))
	})
}

func hasWord(list, word string) bool {
	return slices.Contains(strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " ")), word)
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
