package extract

import (
	"regexp"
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
		return (page.Has(n, "for") || holds(n, atom.Input)) && !isTaskLabel(n)
	case atom.A:
		href := page.Attr(n, "href")
		hasNoTarget := href == "" || href == "#" || schemeOf(href) == "javascript"
		return hasNoTarget && isStyledAsControl(n, t)
	case atom.Span, atom.Div:
		return isStyledAsControl(n, t)
	}
	return false
}

func isStyledAsControl(n *html.Node, t traits) bool {
	if !t.has(control|copyButton) || isInSentence(n) || !page.IsShort(n, maxControl) {
		return false
	}
	if !t.has(control) {
		text := page.Text(n)
		return text != "" && isCopyLabel(text)
	}
	// In prose or a table, it is a picture of a button that the text speaks of.
	if isOneOf(n.Parent, atom.P, atom.Td, atom.A) {
		return false
	}
	isContent := func(e *html.Node) bool { return page.Has(e, "href") || page.IsHeading(e) || gfm.IsMade(e) }
	return page.Find(n, isContent) == nil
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
		if isOneOf(n.Parent, atom.Li, atom.Td) {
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
	return isOneOf(input, atom.Input) && isTaskBox(input)
}

// maxButtonText is the most text, in bytes, of what is only styled as a button, or opens an accordion.
const maxButtonText = 300

// convertButton keeps the text of a button that is a heading, the question of
// an accordion, or words in a sentence. Other buttons go when the page is measured.
func (s *sweeper) convertButton(n *html.Node, t traits) effect {
	if n.DataAtom != atom.Button && !t.has(control) {
		return notApplicable
	}
	if n.DataAtom != atom.Button && !page.IsShort(n, maxButtonText) {
		return readOn
	}
	panels, inHeading := page.Attr(n, "aria-controls"), page.IsHeading(n.Parent)
	switch {
	case inHeading && page.Only(n.Parent) == n, page.Find(n, page.IsHeading) != nil:
		becomePlain(n, atom.Span)
	case !inHeading && isQuestion(n):
		becomePlain(n, atom.Summary)
	case isInSentence(n), opensSentence(n), isWholeLabel(n):
		becomePlain(n, atom.Span)
	case !inHeading && s.isContentButton(n):
		partChildren(n)
		becomePlain(n, atom.Span)
	default:
		return readOn
	}
	for id := range strings.FieldsSeq(panels) {
		s.controlled[id] = true
	}
	return readOn
}

// isWholeLabel reports whether a button is all the text of a column's header, a term or a summary.
func isWholeLabel(button *html.Node) bool {
	n := button
	for n.Parent != nil && !isOneOf(n, atom.Th, atom.Dt, atom.Summary, atom.Legend) {
		if page.Only(n.Parent) != n {
			return false
		}
		n = n.Parent
	}
	return n.Parent != nil
}

// endpointOrStatus matches what the rows of an API reference say, which open on a click.
var endpointOrStatus = regexp.MustCompile(
	`(?i)^(get|put|post|patch|delete|del|head|options) (/|https?://)|^[1-5](\d\d|xx) \D`)

// isContentButton reports whether a button holds more than the name of an action: code,
// a sentence, an endpoint, a title with its description, or a figure to zoom in on.
func (s *sweeper) isContentButton(button *html.Node) bool {
	var shown buttonText
	shown.read(button, s.classes)
	if shown.parts == nil {
		return holds(button, atom.Img) && isZoomButton(button)
	}
	text := strings.Join(shown.parts, " ")
	isTemplate := strings.Contains(text, "${") || strings.Contains(text, "{{")
	if page.Has(button, "aria-haspopup") || page.Attr(button, "type") == "submit" || isTemplate && !shown.hasCode {
		return false
	}
	isDescribed := len(shown.parts) > 1 && shown.hasBlock
	return shown.hasCode || isDescribed || len(text) >= minSentence || endpointOrStatus.MatchString(text)
}

// buttonText is what a button shows before it is clicked.
type buttonText struct {
	parts             []string
	hasBlock, hasCode bool
}

func (b *buttonText) read(parent *html.Node, classes classifier) {
	for n := range parent.ChildNodes() {
		if isWords(n) {
			b.parts = append(b.parts, strings.TrimSpace(n.Data))
		}
		if t := classes.of(n); isReadable(n) && !isConcealed(n, t) && !t.has(screenReaderOnly|ornament|overlay) {
			b.hasBlock = b.hasBlock || isOneOf(n, atom.P, atom.Ul, atom.Ol, atom.Dl, atom.Table)
			b.hasCode = b.hasCode || isOneOf(n, atom.Code, atom.Pre)
			b.read(n, classes)
		}
	}
}

// isZoomButton tells a picture in the text from an icon, and from one of a row of thumbnails.
func isZoomButton(button *html.Node) bool {
	names := strings.ToLower(page.Attr(button, "class") + page.Attr(button, "aria-label"))
	isNamed := strings.Contains(names, "zoom") || strings.Contains(names, "lightbox") || strings.Contains(names, "enlarge")
	isFigure := isOneOf(button.Parent, atom.Figure, atom.P) && page.First(button.Parent) == button
	isIcon := strings.Contains(page.Attr(page.FindTag(button, atom.Img), "src"), ".svg")
	return (isNamed || isFigure) && !isIcon && !isOneOf(page.Next(button), atom.Button)
}

// partChildren puts spaces between the elements of a button, as its style sheet does.
func partChildren(n *html.Node) {
	for isOneOf(page.Only(n), atom.Span, atom.Div) {
		n = page.Only(n)
	}
	for child := range page.Children(n) {
		if before := child.PrevSibling; before != nil && before.Type == html.ElementNode {
			n.InsertBefore(page.NewText(" "), child)
		}
	}
}

// isQuestion reports whether a button asks something, or opens a panel and has more words than a menu's.
func isQuestion(button *html.Node) bool {
	const minWords = 3
	text := page.Text(button)
	if strings.HasSuffix(text, "?") {
		return true
	}
	opensPanel := page.Attr(button, "aria-controls") != "" || page.Has(button, "aria-expanded")
	return opensPanel && !page.Has(button, "aria-haspopup") && len(strings.Fields(text)) >= minWords
}

// opensSentence reports whether n starts a paragraph or an item that goes on in lower case.
func opensSentence(n *html.Node) bool {
	after := n.NextSibling
	if after == nil || after.Type != html.TextNode || !isOneOf(n.Parent, atom.P, atom.Li) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(after.Data))
	return unicode.IsLower(first)
}

// isAmongWords reports whether a link is part of something that an author says.
func isAmongWords(a *html.Node) bool {
	return isInSentence(a) || opensSentence(a) || a.Parent.DataAtom == atom.P && hasOwnText(a.Parent)
}

// convertAccordionLabel makes a summary of it, and has the panel after it read even if hidden.
func (s *sweeper) convertAccordionLabel(n *html.Node, t traits) effect {
	if !isOneOf(n, atom.Button, atom.Label) || !s.isAccordionLabel(n, t) {
		return notApplicable
	}
	becomePlain(n, atom.Summary)
	s.openPanel = page.Next(n)
	return readOn
}

func (s *sweeper) isAccordionLabel(n *html.Node, t traits) bool {
	panel, before := page.Next(n), page.Previous(n)
	if panel == nil || !page.IsBlock(panel) || s.classes.of(panel).has(chromeTraits) {
		return false
	}
	comesFirst := before == nil || before.DataAtom == atom.Input
	isInAccordion := t.has(foldable) || comesFirst && s.classes.of(n.Parent).has(foldable)
	return isInAccordion && page.IsShort(n, maxButtonText) && page.Find(n, page.IsHeading) == nil
}
