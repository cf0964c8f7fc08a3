package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// convertTabs puts each tab's label at the top of its panel. It reports whether
// n is a label or a row of them, which is then no longer needed.
func (s *sweeper) convertTabs(n *html.Node, t traits) bool {
	switch {
	case n.DataAtom == atom.Label:
		// Tabs without scripts: a radio button, its label, the panel.
		button, panel := page.Previous(n), page.Next(n)
		if button == nil || panel == nil || page.Attr(button, "type") != "radio" || !page.IsBlock(panel) || page.First(panel) == nil {
			return false
		}
		labelPanel(panel, page.Text(n))
		return true
	case t.has(tabPanel):
		if label := page.FirstAttr(n, "data-title", "data-label", "data-tab-name", "data-name", "aria-label", "title"); label != "" {
			labelPanel(n, label)
		}
		return false
	case !t.has(tabbed):
		return false
	}
	// The labels may be a bare list, alone in the widget or before its panels.
	strip := n
	if list := page.First(n); list != nil && list.DataAtom == atom.Ul && !s.classes.of(list).has(tabbed) && hasOnlyControls(list) {
		strip = list
	}
	labels := tabLabels(strip, t)
	panels := s.panelsOf(strip, labels)
	for i, panel := range panels {
		if panel != nil {
			s.sweep(labels[i])
			labelPanel(panel, cmp.Or(page.Text(labels[i]), page.FirstAttr(labels[i], "aria-label", "title")))
		}
	}
	if panels != nil && strip != n {
		page.Remove(strip)
		return false
	}
	return panels != nil
}

// hasOnlyControls reports whether each item of a list is one link or button.
func hasOnlyControls(list *html.Node) bool {
	for item := range page.Children(list) {
		if only := page.Only(item); only == nil || only.DataAtom != atom.A && only.DataAtom != atom.Button {
			return false
		}
	}
	return true
}

// labelPanel also takes away the attributes that hide the panel, or would label it again.
func labelPanel(panel *html.Node, label string) {
	content := page.MoveChildren(page.Element(atom.Div), panel)
	if panel.DataAtom == atom.Pre {
		page.Rename(content, atom.Pre)
	}
	for _, a := range panel.Attr {
		switch a.Key {
		case "class":
			names := slices.DeleteFunc(strings.Fields(a.Val), func(name string) bool {
				return nameTraits(name).has(hidden | tabbed | chromeTraits)
			})
			page.SetAttr(content, a.Key, strings.Join(names, " "))
		case "data-lang", "data-language":
			page.SetAttr(content, a.Key, a.Val)
		}
	}
	page.Rename(panel, atom.Div)
	panel.Attr = nil
	if heading := page.Find(content, page.IsHeading); heading != nil && sameWords(page.Text(heading), label) {
		label = ""
	}
	page.SetChildren(panel, boldLine(label), content)
}

// maxTabLabel is the longest label, in bytes, of a tab that has no ARIA role.
const maxTabLabel = 80

// tabLabels returns the labels in n, if it is a row of them and nothing else.
func tabLabels(n *html.Node, t traits) []*html.Node {
	if isTab := func(e *html.Node) bool { return page.Attr(e, "role") == "tab" }; t.has(tabStrip) {
		if labels := page.FindAll(n, isTab); labels != nil && !hasTextOutside(n, isTab) {
			return labels
		}
	}
	var labels []*html.Node
	for child := range page.Children(n) {
		switch child.DataAtom {
		case atom.Input:
		case atom.Div, atom.Span:
			if !t.has(tabStrip) || page.Find(child, page.IsBlock) != nil || page.FindTag(child, atom.Button) != nil {
				return nil
			}
			fallthrough
		case atom.Label, atom.Button, atom.Li, atom.A:
			href := page.Attr(cmp.Or(page.FindTag(child, atom.A), child), "href")
			leadsAway := href != "" && href[0] != '#' && schemeOf(href) != "javascript"
			if leadsAway || !page.IsShort(child, maxTabLabel) || page.FindTag(child, atom.Pre) != nil {
				return nil
			}
			labels = append(labels, child)
		default:
			return nil
		}
	}
	return labels
}

// hasTextOutside reports whether n has text that is in no label and no button.
func hasTextOutside(n *html.Node, isLabel func(*html.Node) bool) bool {
	for child := page.First(n); child != nil; child = page.Next(child) {
		if child.Type == html.TextNode ||
			!isLabel(child) && isReadable(child) && child.DataAtom != atom.Button && hasTextOutside(child, isLabel) {
			return true
		}
	}
	return false
}

// maxStripWrappers is how many elements may wrap the labels and not the panels.
const maxStripWrappers = 3

// panelsOf returns the panel of each label, with nil for one that the page lacks.
func (s *sweeper) panelsOf(strip *html.Node, labels []*html.Node) []*html.Node {
	if len(labels) == 0 {
		return nil
	}
	for range maxStripWrappers + 1 {
		after := elementsAfter(strip, 2*len(labels)+2)
		if panels := s.markedPanels(after, labels); panels != nil {
			return panels
		}
		if len(after) > 0 && (len(labels) > 1 || labels[0].DataAtom == atom.Label) {
			if inner := slices.Collect(page.Children(after[0])); len(inner) == len(labels) && areAlike(inner) {
				return inner
			}
			if len(after) == len(labels) && areAlike(after) {
				return after
			}
		}
		if strip = strip.Parent; strip.Parent == nil {
			break
		}
	}
	return nil
}

func elementsAfter(n *html.Node, most int) []*html.Node {
	var after []*html.Node
	for n = page.Next(n); n != nil && len(after) < most; n = page.Next(n) {
		if n.Type == html.ElementNode && isReadable(n) {
			after = append(after, n)
		}
	}
	return after
}

func areAlike(nodes []*html.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *html.Node) bool {
		return n.Data != nodes[0].Data || n.DataAtom == atom.P || page.IsHeading(n)
	})
}

// markedPanels pairs labels with panels by their ids, or else with those that say they are panels, in order.
func (s *sweeper) markedPanels(after, labels []*html.Node) []*html.Node {
	byTarget, byID := map[string]int{}, map[string]int{}
	for i, label := range labels {
		control := cmp.Or(page.FindTag(label, atom.A), label)
		byTarget[strings.TrimPrefix(page.FirstAttr(control, "aria-controls", "data-bs-target", "data-target", "href"), "#")] = i + 1
		byID[page.Attr(control, "id")] = i + 1
	}
	delete(byTarget, "")
	delete(byID, "")
	place := func(e *html.Node) int {
		return cmp.Or(byID[page.Attr(e, "aria-labelledby")], byTarget[page.Attr(e, "id")])
	}
	isPanel := func(e *html.Node) bool {
		return s.classes.of(e).has(tabPanel) || place(e) > 0 && page.IsBlock(e) && !page.IsHeading(e)
	}
	var found []*html.Node
	for _, n := range after {
		if len(found) >= len(labels) || s.classes.of(n).has(tabStrip) {
			break
		}
		if isPanel(n) {
			found = append(found, n)
		} else if page.Find(n, func(e *html.Node) bool { return page.Attr(e, "role") == "tablist" || isPanel(e) }) != nil {
			found = append(found, page.FindAll(n, isPanel)...)
		}
	}
	if len(found) == 0 {
		return nil
	}
	panels := make([]*html.Node, len(labels))
	for i, panel := range found[:min(len(found), len(labels))] {
		if len(found) == 1 { // the only one that was rendered is the selected one
			i = max(slices.IndexFunc(labels, func(n *html.Node) bool { return page.Attr(n, "aria-selected") == "true" }), 0)
		}
		panels[cmp.Or(place(panel), i+1)-1] = panel
	}
	return panels
}
