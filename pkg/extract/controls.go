package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/pkg/internal/gfm"
	"github.com/llmspipe/llmspipe/pkg/internal/tree"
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
		return (tree.Has(n, "for") || tree.FindTag(n, atom.Input) != nil) && !isTaskLabel(n)
	case atom.A:
		if href := tree.Attr(n, "href"); href != "" && href != "#" && schemeOf(href) != "javascript" {
			return false
		}
	case atom.Span, atom.Div:
	default:
		return false
	}
	if !t.has(control|copier) || isInSentence(n) || !tree.IsShort(n, maxControl) {
		return false
	}
	if !t.has(control) {
		text := tree.Text(n)
		return text != "" && isCopyLabel(text)
	}
	// In prose or a table, it is a picture of a button that the text speaks of.
	return n.Parent.DataAtom != atom.P && n.Parent.DataAtom != atom.Td && n.Parent.DataAtom != atom.A &&
		tree.Find(n, func(e *html.Node) bool { return tree.Has(e, "href") || tree.IsHeading(e) || gfm.IsMade(e) }) == nil
}

func isField(n *html.Node) bool {
	switch strings.ToLower(tree.Attr(n, "type")) {
	case "", "text", "email", "search", "password", "tel":
		return n.DataAtom == atom.Input || n.DataAtom == atom.Textarea
	}
	return false
}

// isTaskBox reports whether an input is a checkbox that starts a list item, or
// one that only shows a value in a cell.
func isTaskBox(input *html.Node) bool {
	if !strings.EqualFold(tree.Attr(input, "type"), "checkbox") {
		return false
	}
	for n := input; n.Parent != nil && tree.Previous(n) == nil; n = n.Parent {
		if n.Parent.DataAtom == atom.Li || n.Parent.DataAtom == atom.Td {
			return tree.Has(input, "disabled") || !tree.Has(input, "name") && !tree.Has(input, "value")
		}
	}
	return false
}

func isTaskLabel(label *html.Node) bool {
	input := tree.FindTag(label, atom.Input)
	if input == nil {
		input = tree.Previous(label)
	}
	return input != nil && input.DataAtom == atom.Input && isTaskBox(input)
}

// convertButton keeps the text of a button that is a heading, the question of
// an accordion, or words in a sentence. Other buttons go when the page is measured.
func (s *sweeper) convertButton(n *html.Node) {
	if !tree.IsShort(n, maxBar) && n.DataAtom != atom.Button {
		return
	}
	panels := tree.Attr(n, "aria-controls")
	const minQuestionWords = 3
	text := tree.Text(n)
	isQuestion := strings.HasSuffix(text, "?") ||
		(panels != "" || tree.Has(n, "aria-expanded")) && !tree.Has(n, "aria-haspopup") && strings.Count(text, " ")+1 >= minQuestionWords
	switch {
	case tree.IsHeading(n.Parent) && tree.Only(n.Parent) == n, tree.Find(n, tree.IsHeading) != nil:
		tree.Rename(n, atom.Span)
	case isQuestion && !tree.IsHeading(n.Parent):
		tree.Rename(n, atom.Summary)
	case isInSentence(n), opensSentence(n):
		tree.Rename(n, atom.Span)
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
	panel := tree.Next(n)
	if panel == nil || !tree.IsBlock(panel) || !(t | s.classes.of(n.Parent)).has(foldable) || s.classes.of(panel).has(chromeTraits) {
		return false
	}
	before := tree.Previous(n)
	return (before == nil || before.DataAtom == atom.Input || t.has(foldable)) &&
		tree.IsShort(n, maxBar) && tree.Find(n, tree.IsHeading) == nil
}

// convertFoldLabel makes n a summary, and has the panel after it read even if hidden.
func (s *sweeper) convertFoldLabel(n *html.Node) {
	tree.Rename(n, atom.Summary)
	n.Attr = nil
	s.unfolded = tree.Next(n)
}
