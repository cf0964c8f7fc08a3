package extract

import (
	"cmp"
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/page"
)

// A result is all that is learned from one document.
type result struct {
	Page
	Signals  nav.Signals
	Selected bool // the user's selectors chose the content
}

// withTextOf returns the page with the text of its Markdown twin, unless that has none.
func (r result) withTextOf(twin result) result {
	r.Markdown = cmp.Or(twin.Markdown, r.Markdown)
	r.Title = cmp.Or(r.Title, twin.Title)
	r.Heading = cmp.Or(r.Heading, twin.Heading)
	r.Description = cmp.Or(r.Description, twin.Description)
	return r
}

func (r *reader) readHTML(source string, links linker) (result, error) {
	doc, err := parse(source)
	if err != nil {
		return result{}, err
	}
	meta := readMetadata(doc, r.agent)
	links = links.withBase(meta.base)
	found := result{Page: meta.page(&links)}
	if base := links.root(); base != nil {
		found.Signals = nav.Read(doc, base)
	}

	placeStreamed(bodyOf(doc))
	content := r.choose(doc)
	found.Selected = content != nil
	if content == nil {
		content = bodyOf(doc)
	}
	s := newSweeper(&links, meta.drawsTeX)
	s.sweep(content)
	if page := measure(content, s.classes, &links); !found.Selected {
		content = page.findContent(found.Title)
	}
	s.convertFootnotes(content)

	found.Heading = headingOf(content)
	found.Title = cmp.Or(found.Title, found.Heading)
	if hasText(content) || page.Find(content, isDescribedImage) != nil {
		found.Markdown, err = convert(content, &links, r.writing)
	}
	return found, err
}

func isDescribedImage(n *html.Node) bool {
	return n.DataAtom == atom.Img && page.FirstAttr(n, "alt") != ""
}

func bodyOf(doc *html.Node) *html.Node {
	return cmp.Or(page.FindTag(doc, atom.Body), page.Element(atom.Body)) // a frameset has none
}

// choose applies the user's selectors. It returns nil if they select nothing.
func (r *reader) choose(doc *html.Node) *html.Node {
	// Both are matched before either changes the tree, as the user saw it.
	selected, removed := matches(doc, r.selected), matches(doc, r.removed)
	var content *html.Node
	for _, n := range removed {
		page.Remove(n)
	}
	for _, n := range selected {
		if !page.Contains(doc, n) {
			continue
		}
		if content == nil {
			content = page.Element(atom.Div)
		}
		// What the user asks for is wanted, even if the page hides it.
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
			return a.Key == "hidden" || a.Key == "style" || a.Key == "aria-hidden" || a.Key == "class" && classTraits(a.Val).has(hidden|unseen)
		})
		content.AppendChild(page.Element(atom.Div, n))
	}
	return content
}

func matches(doc *html.Node, selectors cascadia.SelectorGroup) []*html.Node {
	if len(selectors) == 0 {
		return nil
	}
	return page.FindAll(doc, selectors.Match)
}

func headingOf(content *html.Node) string {
	hasWords := func(n *html.Node) bool { return page.IsHeading(n) && page.Text(n) != "" }
	heading := page.Find(content, func(n *html.Node) bool { return n.DataAtom == atom.H1 && hasWords(n) })
	if heading == nil {
		if heading = page.Find(content, hasWords); heading == nil {
			return ""
		}
	}
	return page.Text(heading)
}

// convertWhole converts all of a document, its menus too.
func convertWhole(source, baseURL string, how writing) (string, error) {
	address, err := parseAddress(baseURL)
	if err != nil {
		return "", err
	}
	doc, err := parse(source)
	if err != nil {
		return "", err
	}
	meta := readMetadata(doc, "")
	links := linker{page: address}.withBase(meta.base)
	body := bodyOf(doc)
	s := newSweeper(&links, meta.drawsTeX)
	s.sweep(body)
	measure(body, s.classes, &links)
	s.convertFootnotes(body)
	return convert(body, &links, how)
}
