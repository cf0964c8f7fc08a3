package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/agent"
	"github.com/llmspipe/llmspipe/internal/page"
)

// metadata holds the first value that a page gives for each thing.
type metadata struct {
	title, base, canonical, lang string
	named                        map[string]string // <meta> content, by lower-case name or property
	drawsTeX                     bool              // it loads a script that draws the TeX in its text
	noIndex                      bool
}

// readMetadata reads the whole document, since one stray element in the head
// makes the parser put all that follows into the body.
func readMetadata(doc *html.Node, crawler string) metadata {
	m := metadata{named: map[string]string{}}
	m.read(doc, crawler)
	return m
}

func (m *metadata) read(parent *html.Node, crawler string) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type != html.ElementNode || n.Namespace != "" { // SVG has a <title> too
			continue
		}
		switch n.DataAtom {
		case atom.Html:
			m.lang = page.FirstAttr(n, "lang", "xml:lang")
			m.read(n, crawler)
		case atom.Title:
			m.title = cmp.Or(m.title, page.Text(n))
		case atom.Base:
			m.base = cmp.Or(m.base, page.FirstAttr(n, "href"))
		case atom.Link:
			if slices.Contains(strings.Fields(strings.ToLower(page.Attr(n, "rel"))), "canonical") {
				m.canonical = cmp.Or(m.canonical, page.FirstAttr(n, "href"))
			}
		case atom.Script:
			source := strings.ToLower(page.FirstAttr(n, "src", "type"))
			m.drawsTeX = m.drawsTeX || strings.Contains(source, "mathjax") || strings.Contains(source, "katex")
		case atom.Meta:
			m.readMeta(n, crawler)
		case atom.Template, atom.Noscript, atom.Pre, atom.P, atom.Table, atom.Ul, atom.Dl:
		default:
			m.read(n, crawler)
		}
	}
}

func (m *metadata) readMeta(n *html.Node, crawler string) {
	content := page.Attr(n, "content")
	for _, key := range []string{"name", "property", "http-equiv"} {
		switch name := strings.ToLower(page.FirstAttr(n, key)); {
		case name == "":
		case name == "robots" || name == crawler:
			noIndex, _ := agent.Forbids(content)
			m.noIndex = m.noIndex || noIndex
		case m.named[name] == "":
			m.named[name] = page.Squeeze(content)
		}
	}
}

func (m *metadata) page(links *linker) Page {
	canonical := links.absolute(m.canonical)
	if _, err := address.Parse(canonical); err != nil || m.canonical == "" {
		canonical = ""
	}
	return Page{
		Title:       cmp.Or(m.title, m.named["og:title"]),
		Description: cmp.Or(m.named["description"], m.named["og:description"], m.named["twitter:description"]),
		SiteName:    cmp.Or(m.named["og:site_name"], m.named["application-name"]),
		Canonical:   canonical,
		Lang:        cmp.Or(m.lang, m.named["content-language"], strings.ReplaceAll(m.named["og:locale"], "_", "-")),
		NoIndex:     m.noIndex,
	}
}
