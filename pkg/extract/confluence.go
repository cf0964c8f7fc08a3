package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// Text from Confluence is pasted into sites of every kind, so no profile could recognise the page.

const informationMacro = "confluence-information-macro"

// restoreMacro rewrites one of Confluence's macros in the common markup for the same thing.
func restoreMacro(n *html.Node) {
	for class := range page.Classes(n) {
		switch class {
		case informationMacro, "ak-editor-panel":
			kind := strings.ReplaceAll(page.Attr(n, "class"), informationMacro, "") + " " + page.Attr(n, "data-panel-type")
			page.SetAttr(n, "class", "callout "+kind)
		case "expand-container":
			openExpander(n)
		case "emoticon":
			if text := page.FirstAttr(n, "data-emoji-fallback", "alt"); text != "" {
				becomePlain(n, atom.Span)
				page.SetChildren(n, page.NewText(text))
			}
		case "inline-task-list":
			addCheckboxes(n)
		}
	}
	if n.DataAtom == atom.Script && page.Attr(n, "type") == "syntaxhighlighter" && n.FirstChild != nil {
		code := strings.TrimPrefix(strings.TrimSpace(n.FirstChild.Data), "<![CDATA[")
		n.FirstChild.Data = html.UnescapeString(strings.TrimSuffix(code, "]]>"))
		page.Rename(n, atom.Pre)
	}
}

func openExpander(expander *html.Node) {
	for n := range page.Children(expander) {
		if page.HasClass(n, "expand-control") {
			label := page.Text(n)
			becomePlain(n, atom.Summary)
			page.SetChildren(n, page.NewText(label))
		} else if page.HasClass(n, "expand-content") {
			n.Attr = nil
		}
	}
}

func addCheckboxes(tasks *html.Node) {
	for task := range page.Children(tasks) {
		box := page.Element(atom.Input)
		page.SetAttr(box, "type", "checkbox")
		if page.HasClass(task, "checked") {
			page.SetAttr(box, "checked", "")
		}
		page.Prepend(task, box)
	}
}
