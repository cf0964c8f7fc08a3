package extract

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// isOneOf reports whether n is an element with one of the tags. It may be nil.
func isOneOf(n *html.Node, tags ...atom.Atom) bool {
	return n != nil && slices.Contains(tags, n.DataAtom)
}

// isCustomElement reports whether the tag of n is none of HTML's own.
func isCustomElement(n *html.Node) bool { return n.Type == html.ElementNode && n.DataAtom == 0 }

// isWords reports whether n is a text node that is not blank. It may be nil.
func isWords(n *html.Node) bool { return n != nil && n.Type == html.TextNode && !page.IsBlank(n.Data) }

func isInSentence(n *html.Node) bool { return isWords(n.PrevSibling) && isWords(n.NextSibling) }

// hasOwnText looks at the ends of n alone, so that asking for each child stays cheap.
func hasOwnText(n *html.Node) bool { return isWords(n.FirstChild) || isWords(n.LastChild) }

func hasText(n *html.Node) bool {
	if n.Type == html.TextNode {
		return !page.IsBlank(n.Data)
	}
	if n.FirstChild == nil || !isReadable(n) {
		return false
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if hasText(child) {
			return true
		}
	}
	return false
}

func holds(n *html.Node, tag atom.Atom) bool { return page.FindTag(n, tag) != nil }

// firstWithText returns the first child of n that is not an icon.
func firstWithText(n *html.Node) *html.Node {
	child := page.First(n)
	for child != nil && child.DataAtom != atom.Td && !hasText(child) {
		child = page.Next(child)
	}
	return child
}

func isInCode(n *html.Node) bool {
	for n = n.Parent; n != nil && !page.IsBlock(n); n = n.Parent {
		if isOneOf(n, atom.Code, atom.Tt, atom.Kbd) {
			return true
		}
	}
	return false
}

// boldLine returns a paragraph that is all bold, which is how a label is written.
func boldLine(text string) *html.Node {
	return page.Element(atom.P, page.Element(atom.Strong, page.NewText(text)))
}

// becomePlain makes n another element, with none of the attributes that rules go by.
func becomePlain(n *html.Node, tag atom.Atom) {
	page.Rename(n, tag)
	n.Attr = nil
}
