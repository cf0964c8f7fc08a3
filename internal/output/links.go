package output

import (
	"cmp"
	"strings"
	"sync"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A pageFinder holds the pages that have text, by their [address.Key].
type pageFinder map[string]*Page

func newPageFinder(pages []*Page) pageFinder {
	f := make(pageFinder, len(pages))
	for _, page := range pages {
		if key := address.KeyOf(page.URL); page.HasText && (f[key] == nil || page.URL < f[key].URL) {
			f[key] = page
		}
	}
	return f
}

// follow returns the page that a link leads to, or nil, and the link's fragment.
func (f pageFinder) follow(from *Page, destination string) (to *Page, fragment string) {
	pageURL, fragment, hasFragment := strings.Cut(destination, "#")
	switch {
	case pageURL == "" && hasFragment:
		return from, fragment
	case address.IsRoute(fragment):
		return f.find(destination), ""
	}
	return f.find(pageURL), fragment
}

// find also takes /a for /a/ and /a.html, as static hosts do.
func (f pageFinder) find(pageURL string) *Page {
	if page := f[pageURL]; page != nil { // most links are spelled as their key is
		return page
	}
	u, err := address.Parse(pageURL)
	if err != nil {
		return nil
	}
	key := address.Key(u)
	if page := f[key]; page != nil || strings.ContainsAny(key, "?#") {
		return page
	}
	return cmp.Or(f[key+"/"], f[key+".html"], f[strings.TrimSuffix(key, "/")], f[strings.TrimSuffix(key, ".html")])
}

// linkedFragments scans every text that will be a twin, and returns for each page the fragments of the links to it.
func (s *Site) linkedFragments() (map[*Page]map[string]bool, error) {
	finder, linked := newPageFinder(s.Pages), map[*Page]map[string]bool{}
	for _, page := range s.Pages {
		linked[page] = map[string]bool{}
	}
	var adding sync.Mutex
	scanned := filter(s.Pages, func(page *Page) bool { return !page.isMarkdown })
	return linked, onEveryCore(scanned, func(_ int, page *Page) error {
		text, err := s.Text(page)
		for _, destination := range markdown.Destinations(text) {
			if !strings.Contains(destination, "#") {
				continue
			}
			if to, fragment := finder.follow(page, destination); to != nil {
				adding.Lock()
				linked[to][strings.Clone(fragment)] = true
				adding.Unlock()
			}
		}
		return err
	})
}

// linksToTwins returns a function that turns a link to a page into one to its twin, and leaves others alone.
func (p *Plan) linksToTwins(from *Page) func(destination string) string {
	return func(destination string) string {
		to, fragment := p.finder.follow(from, destination)
		if p.twinOf[to] != "" {
			fragment = to.draft.ids.fragmentFor(fragment)
		}
		switch twin := p.anyTwinOf(to); {
		case twin == "":
			return destination
		case strings.HasPrefix(destination, "#"):
			return "#" + fragment
		default:
			return withFragment(twin, fragment)
		}
	}
}

// These marks stand around each address in a draft, so that it is found again without a parse.
// No page has them, since [Tidy] removes control characters.
const (
	addressStart = "\x01"
	addressEnd   = "\x02"
	attributeEnd = "\x03" // ends an address in an HTML tag, which has other escapes
)

func withoutMarks(text string) string {
	for _, mark := range []string{addressStart, addressEnd, attributeEnd} {
		text = strings.ReplaceAll(text, mark, "")
	}
	return text
}

func markAddresses(doc *markdown.Doc) (edits []markdown.Edit) {
	for _, found := range doc.Addresses() {
		end := addressEnd
		if found.InTag {
			end = attributeEnd
		}
		edits = append(edits, markdown.Edit{Span: found.Span, With: addressStart + found.Of(doc.Text) + end})
	}
	return edits
}

// mapMarked passes each marked address of a text through resolve. The marks stay.
func mapMarked(text string, resolve func(string) string) string {
	var addresses []markdown.Address
	start := 0
	for at := range len(text) {
		switch text[at] {
		case addressStart[0]:
			start = at + 1
		case addressEnd[0], attributeEnd[0]:
			span := markdown.Span{Start: start, End: at}
			addresses = append(addresses, markdown.Address{Span: span, InTag: text[at] == attributeEnd[0]})
		}
	}
	return markdown.Apply(text, markdown.Redirect(text, addresses, resolve))
}
