package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
)

// maxControl is the longest label, in bytes, of an element that is only styled as a button.
const maxControl = 40

func isControl(n *html.Node, t traits) bool {
	switch n.DataAtom {
	case atom.Button, atom.Select, atom.Textarea:
		return true
	case atom.Input:
		return !isTaskBox(n)
	case atom.Label:
		return (page.Has(n, "for") || page.FindTag(n, atom.Input) != nil) && !isTaskLabel(n)
	case atom.A:
		if href := page.Attr(n, "href"); href != "" && href != "#" && schemeOf(href) != "javascript" {
			return false
		}
	case atom.Span, atom.Div:
	default:
		return false
	}
	if !t.has(control|copier) || isInSentence(n) || !page.IsShort(n, maxControl) {
		return false
	}
	if !t.has(control) {
		text := page.Text(n)
		return text != "" && isCopyLabel(text)
	}
	// In prose or a table, it is a picture of a button that the text speaks of.
	return n.Parent.DataAtom != atom.P && n.Parent.DataAtom != atom.Td && n.Parent.DataAtom != atom.A &&
		page.Find(n, func(e *html.Node) bool { return page.Has(e, "href") || page.IsHeading(e) || gfm.IsMade(e) }) == nil
}

func isField(n *html.Node) bool {
	switch strings.ToLower(page.Attr(n, "type")) {
	case "", "text", "email", "search", "password", "tel":
		return n.DataAtom == atom.Input || n.DataAtom == atom.Textarea
	}
	return false
}

// isTaskBox reports whether an input is a checkbox that starts a list item, or
// one that only shows a value in a cell.
func isTaskBox(input *html.Node) bool {
	if !strings.EqualFold(page.Attr(input, "type"), "checkbox") {
		return false
	}
	for n := input; n.Parent != nil && page.Previous(n) == nil; n = n.Parent {
		if n.Parent.DataAtom == atom.Li || n.Parent.DataAtom == atom.Td {
			return page.Has(input, "disabled") || !page.Has(input, "name") && !page.Has(input, "value")
		}
	}
	return false
}

func isTaskLabel(label *html.Node) bool {
	input := page.FindTag(label, atom.Input)
	if input == nil {
		input = page.Previous(label)
	}
	return input != nil && input.DataAtom == atom.Input && isTaskBox(input)
}

// convertButton keeps the text of a button that is a heading, the question of
// an accordion, or words in a sentence. Other buttons go when the page is measured.
func (s *sweeper) convertButton(n *html.Node) {
	if !page.IsShort(n, maxBar) && n.DataAtom != atom.Button {
		return
	}
	panels := page.Attr(n, "aria-controls")
	const minQuestionWords = 3
	text := page.Text(n)
	isQuestion := strings.HasSuffix(text, "?") ||
		(panels != "" || page.Has(n, "aria-expanded")) && !page.Has(n, "aria-haspopup") && strings.Count(text, " ")+1 >= minQuestionWords
	switch {
	case page.IsHeading(n.Parent) && page.Only(n.Parent) == n, page.Find(n, page.IsHeading) != nil:
		page.Rename(n, atom.Span)
	case isQuestion && !page.IsHeading(n.Parent):
		page.Rename(n, atom.Summary)
	case isInSentence(n), opensSentence(n):
		page.Rename(n, atom.Span)
	default:
		return
	}
	n.Attr = nil
	for id := range strings.FieldsSeq(panels) {
		s.controlled[id] = true
	}
}

// opensSentence reports whether n starts a paragraph or an item that goes on in lower case.
func opensSentence(n *html.Node) bool {
	after := n.NextSibling
	if after == nil || after.Type != html.TextNode || n.Parent.DataAtom != atom.P && n.Parent.DataAtom != atom.Li {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(after.Data))
	return unicode.IsLower(first)
}

// isAmongWords reports whether a link is part of something that an author says.
func isAmongWords(a *html.Node) bool {
	return isInSentence(a) || opensSentence(a) || a.Parent.DataAtom == atom.P && hasOwnText(a.Parent)
}

// isFoldLabel reports whether n names the panel after it, in an accordion.
func (s *sweeper) isFoldLabel(n *html.Node, t traits) bool {
	panel := page.Next(n)
	if panel == nil || !page.IsBlock(panel) || !(t | s.classes.of(n.Parent)).has(foldable) || s.classes.of(panel).has(chromeTraits) {
		return false
	}
	before := page.Previous(n)
	return (before == nil || before.DataAtom == atom.Input || t.has(foldable)) &&
		page.IsShort(n, maxBar) && page.Find(n, page.IsHeading) == nil
}

// convertFoldLabel makes n a summary, and has the panel after it read even if hidden.
func (s *sweeper) convertFoldLabel(n *html.Node) {
	page.Rename(n, atom.Summary)
	n.Attr = nil
	s.unfolded = page.Next(n)
}
