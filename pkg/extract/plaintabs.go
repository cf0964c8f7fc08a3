package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// convertPlainTabs finds tabs that no role or class names: a row of controls, of which n is the
// first, and then as many panels, all but one hidden. The arrows and dots of a slide show have no names of panels.
func (s *sweeper) convertPlainTabs(n *html.Node, _ traits) effect {
	if !isOneOf(n, atom.Button, atom.A, atom.Li, atom.Label) || isLikeLabel(n, besideInputs(n, page.Previous)) {
		return notApplicable
	}
	labels := s.rowOfControls(n)
	if len(labels) < 2 {
		return notApplicable
	}
	panels := s.panelsAfter(labels)
	if panels == nil || slices.ContainsFunc(labels, s.isSlideControl) {
		return notApplicable
	}
	for i, label := range labels {
		labelPanel(panels[i], s.tabName(label))
		page.SetChildren(label)
		label.Attr = nil
	}
	return drop
}

func isLikeLabel(label, other *html.Node) bool {
	return other != nil && other.DataAtom == label.DataAtom
}

// besideInputs steps over the radio buttons that stand between labels.
func besideInputs(n *html.Node, step func(*html.Node) *html.Node) *html.Node {
	if n = step(n); isOneOf(n, atom.Input) {
		return step(n)
	}
	return n
}

func (s *sweeper) rowOfControls(first *html.Node) []*html.Node {
	if !isLikeLabel(first, besideInputs(first, page.Next)) {
		return nil
	}
	var labels []*html.Node
	for n := first; isLikeLabel(first, n); n = besideInputs(n, page.Next) {
		isControl := n.DataAtom != atom.Li || isOneOf(page.Only(n), atom.A, atom.Button) || hasHandler(n)
		if !isControl || !canBeTabLabel(n, false) {
			return nil
		}
		labels = append(labels, n)
	}
	return labels
}

// hasHandler reports whether an element has the attributes by which a script knows a click on it.
func hasHandler(n *html.Node) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return strings.HasSuffix(a.Key, "click") || strings.HasPrefix(a.Key, "data-") || a.Key == "tabindex"
	})
}

// panelsAfter looks after the labels and after each element that wraps them, for the panels or for their wrapper.
func (s *sweeper) panelsAfter(labels []*html.Node) []*html.Node {
	last := labels[len(labels)-1]
	for range maxStripWrappers + 1 {
		after := elementsAfter(last, len(labels)+1)
		if panels := s.asPanels(after, len(labels)); panels != nil {
			return panels
		}
		if len(after) > 0 && page.IsBlock(after[0]) && page.First(after[0]) != nil {
			first := page.First(after[0])
			return s.asPanels(append([]*html.Node{first}, elementsAfter(first, len(labels))...), len(labels))
		}
		if last = last.Parent; last.Parent == nil {
			break
		}
	}
	return nil
}

// asPanels returns the first count of the nodes, if they are alike and just one of them is shown.
func (s *sweeper) asPanels(nodes []*html.Node, count int) []*html.Node {
	if len(nodes) < count || nodes[0].Type != html.ElementNode {
		return nil
	}
	panels := nodes[:count]
	if len(nodes) > count && nodes[count].Data == panels[0].Data && s.isClosed(nodes[count]) {
		return nil // there are more panels than labels
	}
	closed, active := 0, 0
	for _, panel := range panels {
		if panel.Data != panels[0].Data || page.IsHeading(panel) || s.classes.of(panel).has(navigation|overlay) {
			return nil
		}
		if s.isClosed(panel) {
			closed++
		}
		if isActive(panel) {
			active++
		}
	}
	if closed == count-1 || closed == 0 && active == 1 {
		return panels
	}
	return nil
}

func (s *sweeper) isClosed(panel *html.Node) bool {
	return s.classes.of(panel).isHidden() || page.Attr(panel, "aria-hidden") == "true" ||
		page.Attr(panel, "data-state") == "inactive" || page.Has(panel, "x-cloak") || page.Has(panel, "inert")
}

// isActive finds the panel that a style sheet shows, where it hides the others.
func isActive(panel *html.Node) bool {
	for word := range wordsOf(page.Attr(panel, "class")) {
		if word == "active" || word == "selected" || word == "current" {
			return true
		}
	}
	return false
}

func (s *sweeper) isSlideControl(label *html.Node) bool {
	name := page.Text(label) + " " + s.iconName(label)
	hasIcon := page.Find(label, func(e *html.Node) bool { return s.iconName(e) != "" }) != nil
	isArrow := wording.PreviousLink.Matches(name) || wording.NextLink.Matches(name)
	return isArrow || strings.Contains(strings.ToLower(name), "slide") || !hasLetters(name) && !hasIcon
}
