package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// maxCalloutTitle is the longest title of a callout, in bytes.
const maxCalloutTitle = 200

// convertCallout makes n a GFM alert, or a blockquote where its kind is none of
// GFM's five. A title that says more than the kind becomes a bold first line.
func (s *sweeper) convertCallout(n *html.Node) {
	if !s.canBeCallout(n) {
		return
	}
	unwrapIconTable(n)
	kind := kindOf(n)
	if title := s.titleOf(n); title != nil {
		s.sweep(title)
		text := cmp.Or(page.Text(title), iconText(title))
		kind = cmp.Or(kind, alertKinds[plaintext.Letters(text)])
		switch {
		case plaintext.Letters(text) == strings.ToLower(kind):
			page.SetChildren(title)
		case page.Text(title) == "":
			page.SetChildren(title, boldLine(text))
		default:
			page.SetChildren(title, page.MoveChildren(page.Element(atom.Strong), title))
		}
		title.Attr = nil
		if title.DataAtom != atom.Td {
			page.Rename(title, atom.Div)
		}
	} else if kind == "" && n.DataAtom == atom.Details {
		return
	}
	gfm.Alert(n, kind)
}

// unwrapIconTable takes the title and the text out of the table that puts an
// icon beside them both, as in DocBook.
func unwrapIconTable(callout *html.Node) {
	table := page.Only(callout)
	if table == nil || table.DataAtom != atom.Table {
		return
	}
	var cells []*html.Node
	for group := range page.Children(table) {
		for row := range page.Children(group) {
			cells = slices.AppendSeq(cells, page.Children(row))
		}
	}
	if len(cells) != 3 || page.Attr(cells[0], "rowspan") != "2" || hasText(cells[0]) || cells[1].DataAtom != atom.Th {
		return
	}
	title := page.MoveChildren(page.Element(atom.Div), cells[1])
	page.SetAttr(title, "class", "title")
	page.SetChildren(callout, title, page.MoveChildren(page.Element(atom.Div), cells[2]))
}

// canBeCallout rules out inline elements, wrappers of a callout, and a whole
// page whose class happens to be "note".
func (s *sweeper) canBeCallout(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Div, atom.Aside, atom.Section, atom.Blockquote, atom.P:
	case atom.Details:
		return kindOf(n) != "" && !page.HasClass(n, "alert") // Docusaurus styles every one so
	default:
		return false
	}
	if only := page.Only(n); only != nil && page.IsBlock(only) && s.classes.of(only).has(callout) {
		return false
	}
	return page.Find(n, isLandmark) == nil
}

// kindOf prefers any kind to a note, since themes name the widget itself so: "note warning".
func kindOf(n *html.Node) string {
	found := ""
	for word := range wordsOf(page.FirstAttr(n, "data-callout", "data-callout-type", "data-type") + " " + page.Attr(n, "class")) {
		if found = cmp.Or(alertKinds[word], found); found != "" && found != "NOTE" {
			break
		}
	}
	return found
}

// titleOf looks for a title among the elements that a callout's text starts in.
func (s *sweeper) titleOf(n *html.Node) *html.Node {
	for n = firstWithText(n); n != nil && n.Type == html.ElementNode; n = firstWithText(n) {
		isIconCell := n.DataAtom == atom.Td && page.HasClass(n, "icon") // AsciiDoc
		if n.DataAtom == atom.Summary || isIconCell || s.classes.of(n).has(caption) && !s.classes.of(n).has(codeFrame) {
			if !page.IsShort(n, maxCalloutTitle) || page.FindTag(n, atom.Pre) != nil {
				return nil
			}
			return n
		}
		if s.classes.of(n).has(codeFrame | callout) {
			return nil
		}
	}
	return nil
}

// firstWithText returns the first child of n that is not an icon.
func firstWithText(n *html.Node) *html.Node {
	child := page.First(n)
	for child != nil && child.DataAtom != atom.Td && !hasText(child) {
		child = page.Next(child)
	}
	return child
}

func hasText(n *html.Node) bool {
	if n.Type == html.TextNode {
		return !page.IsBlank(n.Data)
	}
	for child := n.FirstChild; child != nil && isReadable(n); child = child.NextSibling {
		if hasText(child) {
			return true
		}
	}
	return false
}

func iconText(n *html.Node) string {
	if icon := page.Find(n, func(e *html.Node) bool { return page.FirstAttr(e, "alt", "title") != "" }); icon != nil {
		return page.FirstAttr(icon, "alt", "title")
	}
	return ""
}
