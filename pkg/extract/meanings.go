package extract

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
)

// applyMeanings rewrites what the profiles have named beneath root as the plain elements that the rules know.
// It returns the element that they call the content, or nil.
func (d *document) applyMeanings(root *html.Node) *html.Node {
	var contents []*html.Node
	for _, m := range d.meanings {
		if m.Meaning == profile.Title && m.Node.DataAtom == atom.Title {
			d.titleInHead = true
		}
		if m.Node == root || !page.Contains(root, m.Node) {
			continue
		}
		if breaksTable(m) {
			rewriteLayout(closest(m.Node, withTag(atom.Table)))
		}
		switch m.Meaning {
		case profile.Content:
			contents = append(contents, m.Node)
		case profile.Title:
			d.takeTitle(m.Node)
		default:
			rewrite(m)
		}
	}
	content := d.gatherContent(contents)
	if len(d.profile.Markup[profile.Signature]) == 0 {
		d.findSignatures(cmp.Or(content, root))
	}
	return content
}

func rewrite(m profile.Match) {
	switch n := m.Node; m.Meaning {
	case profile.Text:
		if isOneOf(n, atom.Aside, atom.Nav, atom.Header, atom.Footer) {
			page.Rename(n, atom.Div)
		}
	case profile.Heading:
		makeHeading(n, cmp.Or(m.Detail, "2"))
	case profile.End:
		if !profile.Has(n.Parent, profile.Remove) {
			rest, siblings := page.Element(atom.Div), slices.Collect(n.Parent.ChildNodes())
			profile.Give(rest, profile.Remove)
			n.Parent.AppendChild(rest)
			page.SetChildren(rest, siblings[slices.Index(siblings, n):]...)
		}
	case profile.Tooltip:
		page.SetAttr(n, "title", "")
	case profile.List:
		page.SetAttr(n, "type", m.Detail)
	case profile.Label:
		if page.IsHeading(n) {
			page.Rename(n, atom.P)
		}
		wrapChildren(n, atom.Strong)
	case profile.InlineCode:
		wrapChildren(n, atom.Code)
	case profile.Type:
		if hasText(n) && (n.DataAtom != atom.Div || isOneLine(n)) { // a cell of several blocks has lines of its own
			page.Prepend(n, page.NewText(": "))
		}
	case profile.Version:
		moveVersion(n)
	case profile.CodeBlock:
		rewriteCodeBlock(n, m.Detail)
	case profile.Callout:
		if m.Detail != "" {
			page.SetAttr(n, "data-callout", m.Detail)
		}
		rewriteLayout(n)
	case profile.Layout:
		rewriteLayout(n)
	default: // the rules read it as it is
	}
}

// takeTitle makes an H1 of the first title that has words.
func (d *document) takeTitle(n *html.Node) {
	if d.title != nil || !hasText(n) {
		return
	}
	d.title = cmp.Or(page.Find(n, page.IsHeading), n)
	page.Rename(d.title, atom.H1)
	// A generator links the parts of a qualified name to their own pages.
	for _, link := range page.FindAll(d.title, withTag(atom.A)) {
		if !leadsNowhere(page.Attr(link, "href")) {
			page.Rename(link, atom.Span)
		}
	}
}

// gatherContent puts the title and all that is said to be content in one element. It returns nil if none has text.
func (d *document) gatherContent(contents []*html.Node) *html.Node {
	var first *html.Node
	for _, n := range contents {
		switch {
		case first == nil && !isEmpty(n):
			first = n
		case first != nil && !page.Contains(first, n):
			first.AppendChild(page.Element(atom.Div, n))
		}
	}
	if first != nil && d.title != nil && !page.Contains(first, d.title) && !page.Contains(d.title, first) {
		page.Prepend(first, d.title)
	}
	return first
}

// moveVersion gives a version its own line, after the signature or the heading
// that it stands by. A bare number becomes "Since 1.6".
func moveVersion(n *html.Node) {
	if text := page.Text(n); text != "" && isDigit(text[0]) {
		page.SetChildren(n, page.NewText("Since "+text))
	}
	block := closest(n, func(e *html.Node) bool { return page.IsBlock(e) && !profile.Has(e, profile.Remove) })
	switch {
	case block == nil, page.IsBlock(n), !hasText(n):
	case page.IsHeading(block), profile.Has(block, profile.Signature):
		block.Parent.InsertBefore(page.Element(atom.P, n), block.NextSibling)
	default:
		block.AppendChild(page.Element(atom.P, n))
	}
}

// rewriteCodeBlock leaves a frame around code as it is. A language that the page names counts first.
func rewriteCodeBlock(n *html.Node, language string) {
	if !holds(n, atom.Pre) && isOneOf(n, atom.Table, atom.Td, atom.Li, atom.Dt, atom.Dd) {
		wrapChildren(n, atom.Pre)
		rewriteLayout(n)
	}
	code := cmp.Or(page.FindTag(n, atom.Pre), n)
	page.Rename(code, atom.Pre)
	if language != "" && languageOf(carriersOf(code)) == "" {
		page.SetAttr(code, "data-language", language)
	}
}
