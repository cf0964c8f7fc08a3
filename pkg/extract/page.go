package extract

import (
	"cmp"
	"slices"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/pkg/internal/gfm"
	"github.com/llmspipe/llmspipe/pkg/internal/outline"
	"github.com/llmspipe/llmspipe/pkg/internal/tree"
)

// A result is all that is learned from one document.
type result struct {
	Page
	Signals  outline.Signals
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
		found.Signals = outline.Read(doc, base)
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
	if hasText(content) || tree.Find(content, isDescribedImage) != nil {
		found.Markdown, err = convert(content, &links, r.noImages, 0)
	}
	return found, err
}

func isDescribedImage(n *html.Node) bool {
	return n.DataAtom == atom.Img && tree.FirstAttr(n, "alt") != ""
}

func bodyOf(doc *html.Node) *html.Node {
	return cmp.Or(tree.FindTag(doc, atom.Body), tree.Element(atom.Body)) // a frameset has none
}

// choose applies the user's selectors. It returns nil if they select nothing.
func (r *reader) choose(doc *html.Node) *html.Node {
	// Both are matched before either changes the tree, as the user saw it.
	selected, removed := matches(doc, r.selected), matches(doc, r.removed)
	var content *html.Node
	for _, n := range removed {
		tree.Remove(n)
	}
	for _, n := range selected {
		if !tree.Contains(doc, n) {
			continue
		}
		if content == nil {
			content = tree.Element(atom.Div)
		}
		// What the user asks for is wanted, even if the page hides it.
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
			return a.Key == "hidden" || a.Key == "style" || a.Key == "aria-hidden" || a.Key == "class" && classTraits(a.Val).has(hidden|unseen)
		})
		content.AppendChild(tree.Element(atom.Div, n))
	}
	return content
}

func matches(doc *html.Node, selectors cascadia.SelectorGroup) []*html.Node {
	if len(selectors) == 0 {
		return nil
	}
	return tree.FindAll(doc, selectors.Match)
}

func headingOf(content *html.Node) string {
	hasWords := func(n *html.Node) bool { return tree.IsHeading(n) && tree.Text(n) != "" }
	heading := tree.Find(content, func(n *html.Node) bool { return n.DataAtom == atom.H1 && hasWords(n) })
	if heading == nil {
		if heading = tree.Find(content, hasWords); heading == nil {
			return ""
		}
	}
	return tree.Text(heading)
}

func convert(content *html.Node, links *linker, noImages bool, headingOffset int) (string, error) {
	opts := gfm.Options{Link: links.link, Image: links.image, HeadingOffset: headingOffset}
	if noImages {
		opts.Image = func(string) string { return "" }
	}
	return gfm.Convert(content, opts)
}

// MarkdownOptions says how [ToMarkdown] writes. The zero value gives the defaults.
type MarkdownOptions struct {
	BaseURL       string // links are resolved against it; if empty, they stay as written
	HeadingOffset int    // added to each heading's level, which stays between 1 and 6
	NoImages      bool
}

// ToMarkdown converts a document or a fragment without looking for its content:
// menus and footers stay. Scripts, controls and hidden text do not.
//
// The error is a [fault.InvalidURL] for a bad BaseURL, and a [fault.Input] for
// HTML past the limits on size and depth.
func ToMarkdown(source string, opts MarkdownOptions) (string, error) {
	address, err := parseAddress(opts.BaseURL)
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
	return convert(body, &links, opts.NoImages, opts.HeadingOffset)
}
