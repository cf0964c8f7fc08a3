package page

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/address"
)

// A Scan is what a crawler needs of a page: its head, its links, and whether it
// has content. It is read with the tokenizer alone, which is cheaper than a tree.
type Scan struct {
	Head     Head
	Scripted bool // it has a script that could add content

	text    content
	address *url.URL
	links   []string

	downloads []string // links that are marked as such
}

// ScanHead scans only until the page has shown that it has content.
func ScanHead(body string, pageURL *url.URL) *Scan { return scan(body, pageURL, false) }

// ScanWhole scans all of the page, for its links.
func ScanWhole(body string, pageURL *url.URL) *Scan { return scan(body, pageURL, true) }

func scan(body string, pageURL *url.URL, whole bool) *Scan {
	s := &Scan{address: pageURL}
	s.read(html.NewTokenizer(strings.NewReader(body)), whole)
	return s
}

func (s *Scan) read(tokens *html.Tokenizer, whole bool) {
	inTitle := false
	for whole || !s.text.isPlenty() {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return
		case html.TextToken:
			if inTitle {
				s.Head.setTitle(string(tokens.Text()))
			} else {
				s.text.add(tokens)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := tokens.TagName()
			tag := atom.Lookup(name)
			inTitle = tag == atom.Title && s.text.hidden == 0 && kind == html.StartTagToken
			if kind == html.SelfClosingTagToken {
				tokens.NextIsNotRawText() // as after XHTML's <script src="a.js"/>
			} else if tag != atom.Template || !isShadowRoot(elementOf(tag, tokens)) {
				s.text.open(tag)
			}
			s.readTag(tag, tokens, whole)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			inTitle = false
			s.text.close(atom.Lookup(name))
		default:
		}
	}
}

func (s *Scan) readTag(tag atom.Atom, tokens *html.Tokenizer, wantLinks bool) {
	switch tag {
	case atom.Noscript: // it is meant for us, and often holds the navigation
		tokens.NextIsNotRawText()
	case atom.Html, atom.Base, atom.Meta:
		// In a <noscript>, a refresh leads to a page that asks for JavaScript.
		if s.text.hidden == 0 {
			s.Head.readElement(elementOf(tag, tokens))
		}
	case atom.Script:
		scriptType := strings.ToLower(Attr(elementOf(tag, tokens), "type"))
		s.Scripted = s.Scripted || !strings.Contains(scriptType, "json")
	case atom.Link:
		link := elementOf(tag, tokens)
		s.Head.readElement(link)
		if HasRel(link, "next") {
			s.links = append(s.links, Attr(link, "href"))
		}
	case atom.A, atom.Area, atom.Frame, atom.Iframe:
		if !wantLinks {
			return
		}
		switch link := elementOf(tag, tokens); {
		case HasRel(link, "nofollow"):
		case Has(link, "download"):
			s.downloads = append(s.downloads, Attr(link, "href"))
		default:
			s.links = append(s.links, FirstAttr(link, "href", "src"))
		}
	default:
	}
}

// elementOf returns the current start tag as an element with no children.
func elementOf(tag atom.Atom, tokens *html.Tokenizer) *html.Node {
	n := Element(tag)
	for more := true; more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		n.Attr = append(n.Attr, html.Attribute{Key: atom.String(key), Val: string(value)})
	}
	return n
}

// base returns what the page's links are relative to.
func (s *Scan) base() *url.URL {
	if base, err := address.Resolve(s.address, s.Head.Base); err == nil {
		return base
	}
	return s.address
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
func (s *Scan) Links(routes bool) []*url.URL {
	var found []*url.URL
	base, seen := s.base(), map[string]bool{}
	for _, link := range s.links {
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

// Resolve returns the address that a link on the page stands for, or nil.
func (s *Scan) Resolve(link string) *url.URL { return resolve(s.base(), link) }

// PDFs returns the files of that kind that the page links to.
func (s *Scan) PDFs() (found []*url.URL) {
	for _, link := range slices.Concat(s.links, s.downloads) {
		if !address.MentionsPDF(link) {
			continue
		}
		if target := s.Resolve(link); target != nil && address.IsPDF(target.Path) {
			found = append(found, address.Clean(target))
		}
	}
	return found
}

// MarkdownTwin returns the Markdown version that the head advertises, or nil.
func (s *Scan) MarkdownTwin() *url.URL { return resolve(s.base(), s.Head.MarkdownHref) }

// NoFollow reports whether a meta tag asks the agent not to follow the links.
func (s *Scan) NoFollow(userAgent string) bool {
	_, noFollow := s.Head.Robots(userAgent)
	return noFollow
}
