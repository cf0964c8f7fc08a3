package nav

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// isAllLinks tells a menu that no markup announces from a list in the text that
// happens to mention its own page: nearly all of its words are links.
func isAllLinks(list *html.Node) bool {
	const sample = 2000 // bytes
	linked, unlinked := 0, 0
	eachText(list, func(text *html.Node) bool {
		n := text
		for n != list && !isLink(n) {
			n = n.Parent
		}
		if size := len(strings.TrimSpace(text.Data)); n == list {
			unlinked += size
		} else {
			linked += size
		}
		return linked+unlinked < sample
	})
	return linked > 2*unlinked
}

// isRepeated reports whether n is a list in all but name: two of its children
// have links and are alike.
func isRepeated(n *html.Node) bool {
	var previous *html.Node
	for child := range n.ChildNodes() {
		if child.Type != html.ElementNode || firstLink(child) == nil {
			continue
		}
		if previous != nil && isAlike(previous, child) {
			return true
		}
		previous = child
	}
	return false
}

func isAlike(a, b *html.Node) bool {
	classA, _, _ := strings.Cut(page.Attr(a, "class"), " ")
	classB, _, _ := strings.Cut(page.Attr(b, "class"), " ")
	return a.Data == b.Data && (classA == classB || a.DataAtom == atom.Li || a.DataAtom == atom.A)
}

// headOf returns the sibling before n that names the group n is in, or nil.
// Inner is the outermost entry found so far.
//
// A sublist is headed by whatever stands before it: a link, a summary, a
// caption. An item is headed by an earlier one that is no link, such as the
// title of a part in a flat list of chapters.
func headOf(n, inner *html.Node) *html.Node {
	if !page.Contains(n, inner) {
		return nil
	}
	isItem := !isList(n) && !isSublist(n, inner)
	for before := n.PrevSibling; before != nil; before = before.PrevSibling {
		switch {
		case firstWords(before) == nil, isToggle(before):
		case isItem && headsItem(before, n), !isItem && headsSublist(before, n):
			return before
		case !isItem:
			return nil
		}
	}
	return nil
}

// isToggle recognises the button that unfolds a menu. A button with no link before it names its menu.
func isToggle(n *html.Node) bool {
	isButton := n.DataAtom == atom.Button || n.DataAtom == atom.Label || page.Attr(n, "role") == "button"
	before := page.Previous(n)
	return isButton && n.Parent.DataAtom == atom.Li && before != nil && isLink(before) && firstWords(before) != nil
}

func headsItem(head, item *html.Node) bool {
	isTitle := page.IsHeading(head) || item.DataAtom == atom.Li && isTitleItem(head)
	return isTitle && isSmall(head, maxHeadNodes) && firstLink(head) == nil
}

func headsSublist(head, sublist *html.Node) bool {
	isOneEntry := isSmall(head, maxHeadNodes) && !isList(head) && len(page.FindAll(head, isLink)) < 2
	return isOneEntry && (sublist.DataAtom == atom.Li || !isAlike(head, sublist))
}

// isTitleItem tells an item that heads those after it from a collapsed group.
func isTitleItem(n *html.Node) bool {
	class := strings.ToLower(page.Attr(n, "class"))
	return n.DataAtom == atom.Li && containsAny(class, "title", "head", "caption", "label")
}

// isSublist reports whether n only wraps a group of entries, of which inner is one.
func isSublist(n, inner *html.Node) bool {
	if n.DataAtom == atom.Dd {
		return true
	}
	for at := inner.Parent; at != nil && at != n.Parent; at = at.Parent {
		if isList(at) {
			return true
		}
	}
	if n == inner || n.DataAtom == atom.Li {
		return false
	}
	return containsAny(page.Attr(n, "class"), "items", "children") || isRepeated(n)
}
