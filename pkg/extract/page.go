package extract

import (
	"cmp"
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
)

// A result is all that is learned from one document.
type result struct {
	Page
	Signals  nav.Signals
	IsHTML   bool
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
	d, err := openDocument(source, links)
	if err != nil {
		return result{}, err
	}
	d.trace = r.trace
	found := result{Page: r.metadata(d), IsHTML: true}
	if own := cmp.Or(links.page, d.links.base); own != nil {
		found.Signals = nav.ReadPage(d.root, d.head, own)
	}

	placeStreamed(d.body())
	content := r.applySelectors(d.root)
	found.Selected = content != nil
	if content == nil {
		content = d.body()
	}
	sweeper := newSweeper(d)
	sweeper.sweep(content)
	blocks := measure(d, content)
	if !found.Selected {
		content = blocks.findContent(found.Title)
	}
	sweeper.convertFootnotes(content)

	found.Heading = headingOf(content)
	found.Title = cmp.Or(found.Title, found.Heading)
	if hasText(content) || page.Find(content, isDescribedImage) != nil {
		found.Markdown, err = convert(content, &d.links, r.writing)
	}
	return found, err
}

func (r *reader) metadata(d *document) Page {
	canonical := d.links.absolute(d.head.Canonical)
	if _, err := address.Parse(canonical); err != nil || d.head.Canonical == "" {
		canonical = ""
	}
	noIndex, _ := d.head.Robots(r.userAgent)
	return Page{
		Title: d.head.Title(), Description: d.head.Description(), SiteName: d.head.SiteName(), Lang: d.head.Lang(),
		Canonical: canonical, NoIndex: noIndex, Generator: d.profile.Name,
	}
}

func isDescribedImage(n *html.Node) bool {
	return n.DataAtom == atom.Img && page.FirstAttr(n, "alt") != ""
}

// applySelectors removes what the user's selectors remove, and returns what they select, or nil.
func (r *reader) applySelectors(doc *html.Node) *html.Node {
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
		n.Attr = slices.DeleteFunc(n.Attr, mayHide)
		content.AppendChild(page.Element(atom.Div, n))
	}
	return content
}

func mayHide(a html.Attribute) bool {
	switch a.Key {
	case "hidden", "style", "aria-hidden":
		return true
	case "class":
		return classTraits(a.Val).has(hidden | screenReaderOnly)
	}
	return meaningTraits[profile.MeaningOf(a)].has(hidden | ornament)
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
		heading = page.Find(content, hasWords)
	}
	if heading == nil {
		return ""
	}
	return page.Text(heading)
}

// convertWhole converts all of a document, its menus too.
func convertWhole(source, baseURL string, how writing) (string, error) {
	base, err := parseAddress(baseURL)
	if err != nil {
		return "", err
	}
	d, err := openDocument(source, linker{page: base})
	if err != nil {
		return "", err
	}
	body := d.body()
	sweeper := newSweeper(d)
	sweeper.sweep(body)
	measure(d, body) // it removes the controls
	sweeper.convertFootnotes(body)
	return convert(body, &d.links, how)
}
