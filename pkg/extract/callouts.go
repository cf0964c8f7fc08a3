package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/pkg/internal/gfm"
	"github.com/llmspipe/llmspipe/pkg/internal/mdtext"
	"github.com/llmspipe/llmspipe/pkg/internal/tree"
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
		text := cmp.Or(tree.Text(title), iconText(title))
		kind = cmp.Or(kind, alertKinds[mdtext.Letters(text)])
		switch {
		case mdtext.Letters(text) == strings.ToLower(kind):
			tree.SetChildren(title)
		case tree.Text(title) == "":
			tree.SetChildren(title, boldLine(text))
		default:
			tree.SetChildren(title, tree.MoveChildren(tree.Element(atom.Strong), title))
		}
		title.Attr = nil
		if title.DataAtom != atom.Td {
			tree.Rename(title, atom.Div)
		}
	} else if kind == "" && n.DataAtom == atom.Details {
		return
	}
	gfm.Alert(n, kind)
}

// unwrapIconTable takes the title and the text out of the table that puts an
// icon beside them both, as in DocBook.
func unwrapIconTable(callout *html.Node) {
	table := tree.Only(callout)
	if table == nil || table.DataAtom != atom.Table {
		return
	}
	var cells []*html.Node
	for group := range tree.Children(table) {
		for row := range tree.Children(group) {
			cells = slices.AppendSeq(cells, tree.Children(row))
		}
	}
	if len(cells) != 3 || tree.Attr(cells[0], "rowspan") != "2" || hasText(cells[0]) || cells[1].DataAtom != atom.Th {
		return
	}
	title := tree.MoveChildren(tree.Element(atom.Div), cells[1])
	tree.SetAttr(title, "class", "title")
	tree.SetChildren(callout, title, tree.MoveChildren(tree.Element(atom.Div), cells[2]))
}

// canBeCallout rules out inline elements, wrappers of a callout, and a whole
// page whose class happens to be "note".
func (s *sweeper) canBeCallout(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Div, atom.Aside, atom.Section, atom.Blockquote, atom.P:
	case atom.Details:
		return kindOf(n) != "" && !tree.HasClass(n, "alert") // Docusaurus styles every one so
	default:
		return false
	}
	if only := tree.Only(n); only != nil && tree.IsBlock(only) && s.classes.of(only).has(callout) {
		return false
	}
	return tree.Find(n, isLandmark) == nil
}

// kindOf prefers any kind to a note, since themes name the widget itself so: "note warning".
func kindOf(n *html.Node) string {
	found := ""
	for word := range wordsOf(tree.FirstAttr(n, "data-callout", "data-callout-type", "data-type") + " " + tree.Attr(n, "class")) {
		if found = cmp.Or(alertKinds[word], found); found != "" && found != "NOTE" {
			break
		}
	}
	return found
}

// titleOf looks for a title among the elements that a callout's text starts in.
func (s *sweeper) titleOf(n *html.Node) *html.Node {
	for n = firstWithText(n); n != nil && n.Type == html.ElementNode; n = firstWithText(n) {
		isIconCell := n.DataAtom == atom.Td && tree.HasClass(n, "icon") // AsciiDoc
		if n.DataAtom == atom.Summary || isIconCell || s.classes.of(n).has(caption) && !s.classes.of(n).has(codeFrame) {
			if !tree.IsShort(n, maxCalloutTitle) || tree.FindTag(n, atom.Pre) != nil {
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
	child := tree.First(n)
	for child != nil && child.DataAtom != atom.Td && !hasText(child) {
		child = tree.Next(child)
	}
	return child
}

func hasText(n *html.Node) bool {
	if n.Type == html.TextNode {
		return !tree.IsBlank(n.Data)
	}
	for child := n.FirstChild; child != nil && isReadable(n); child = child.NextSibling {
		if hasText(child) {
			return true
		}
	}
	return false
}

func iconText(n *html.Node) string {
	if icon := tree.Find(n, func(e *html.Node) bool { return tree.FirstAttr(e, "alt", "title") != "" }); icon != nil {
		return tree.FirstAttr(icon, "alt", "title")
	}
	return ""
}
