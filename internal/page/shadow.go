package page

import (
	"errors"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxDepth is how deep the parser lets a page go. Slots can make a tree deeper than its source.
const maxDepth = 512

var errSlotsTooDeep = errors.New("its shadow roots nest elements more than 512 deep")

// composeShadowRoots gives each element with a declarative shadow root the children that a browser shows for it.
func composeShadowRoots(root *html.Node) error {
	compose(root)
	if isDeeper(root, maxDepth) {
		return errSlotsTooDeep
	}
	return nil
}

func isShadowRoot(n *html.Node) bool {
	return n.DataAtom == atom.Template && FirstAttr(n, "shadowrootmode", "shadowroot") != ""
}

// compose works from the inside out, so that the slots left in a shadow root are its own.
func compose(host *html.Node) {
	var shadow *html.Node
	for child := range Children(host) {
		compose(child)
		if shadow == nil && isShadowRoot(child) {
			shadow = child
		}
	}
	if shadow == nil {
		return
	}
	Remove(shadow)
	assigned := map[string][]*html.Node{} // by the name of the slot
	for child := range host.ChildNodes() {
		if child.Type != html.CommentNode {
			assigned[Attr(child, "slot")] = append(assigned[Attr(child, "slot")], child)
		}
	}
	fillSlots(shadow, assigned)
	SetChildren(host) // what no slot takes is not shown
	MoveChildren(host, shadow)
}

// fillSlots replaces each slot with the nodes for it, or else with its own children.
func fillSlots(parent *html.Node, assigned map[string][]*html.Node) {
	for n := range Children(parent) {
		if n.DataAtom != atom.Slot {
			fillSlots(n, assigned)
			continue
		}
		name := Attr(n, "name")
		if nodes := assigned[name]; len(nodes) > 1 || len(nodes) == 1 && !isFiller(nodes[0]) {
			SetChildren(n, nodes...)
			delete(assigned, name)
		} else {
			fillSlots(n, assigned)
		}
		Unwrap(n)
	}
}

func isDeeper(n *html.Node, depth int) bool {
	for child := range Children(n) {
		if depth == 0 || isDeeper(child, depth-1) {
			return true
		}
	}
	return false
}
