package gfm

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// maxNumber is the largest number that Markdown allows before an item.
const maxNumber = 999_999_999

// openList starts a list. Right after another it takes the other bullet, or the two would be one.
func (p *plugin) openList(kind blockKind, bullets string, tight bool) byte {
	bullet := bullets[0]
	if p.out.innermost().lastBullet == bullet {
		bullet = bullets[1]
	}
	p.out.push(container{kind: kind, bullet: bullet, tight: tight})
	return bullet
}

func item(marker string, tight bool) container {
	return container{marker: marker, indent: "           "[:len(marker)], tight: tight}
}

func (p *plugin) list(n *html.Node) {
	gatherItems(n)
	if isLayout(n) {
		p.children(n)
		return
	}
	tight := isTight(n)
	kind, bullets, number := openingBlock, "-*", 1
	if n.DataAtom == atom.Ol {
		bullets = ".)"
		if start, err := strconv.Atoi(page.FirstAttr(n, "start")); err == nil && start >= 0 && start != 1 {
			kind, number = otherBlock, min(start, maxNumber)
		}
	}
	bullet := string(p.openList(kind, bullets, tight)) + " "
	for li := range page.Children(n) {
		marker := bullet
		if n.DataAtom == atom.Ol {
			marker = strconv.Itoa(min(number, maxNumber)) + bullet
		}
		p.out.push(item(marker, tight))
		p.children(li)
		p.endParagraph()
		if p.out.innermost().started {
			number++
		}
		p.out.pop()
	}
	p.out.pop()
}

// isLayout reports whether a list only strings sections or articles together, as Javadoc's do.
func isLayout(list *html.Node) bool {
	for li := range page.Children(list) {
		if only := page.Only(li); only == nil || only.DataAtom != atom.Section && only.DataAtom != atom.Article {
			return false
		}
	}
	return list.DataAtom == atom.Ul
}

// gatherItems leaves only items in a list. Whatever stands between them, such
// as a nested list, joins the item before; wrappers around items are opened.
func gatherItems(list *html.Node) {
	var last *html.Node
	for n := list.FirstChild; n != nil; {
		next := n.NextSibling
		switch {
		case n.DataAtom == atom.Li:
			last = n
		case last == nil && n.Type == html.TextNode && page.IsBlank(n.Data), n.Type == html.CommentNode:
		case n.Type == html.TextNode && page.IsBlank(n.Data) && (next == nil || next.DataAtom == atom.Li):
		case !isList(n) && hasChild(n, atom.Li):
			next = unwrap(n)
		case last == nil || n.DataAtom == atom.Div && last.Attr != nil && last.Attr[0].Key == strayItem:
			last = page.Element(atom.Li)
			last.Attr = []html.Attribute{{Key: strayItem}}
			list.InsertBefore(last, n)
			fallthrough
		default:
			list.RemoveChild(n)
			last.AppendChild(n)
		}
		n = next
	}
}

// strayItem marks an item made for content that had none, so that a list of
// <div> elements gets an item for each.
const strayItem = "stray item"

// unwrap replaces n, which has children, with them, and returns the first.
func unwrap(n *html.Node) *html.Node {
	first := n.FirstChild
	for n.FirstChild != nil {
		child := n.FirstChild
		n.RemoveChild(child)
		n.Parent.InsertBefore(child, n)
	}
	page.Remove(n)
	return first
}

func isList(n *html.Node) bool { return n.DataAtom == atom.Ul || n.DataAtom == atom.Ol }

func hasChild(n *html.Node, tag atom.Atom) bool {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.DataAtom == tag {
			return true
		}
	}
	return false
}

// tightList is the attribute that [Tight] sets. No page can have it, since it holds a space.
const tightList = "tight list"

// Tight marks a list, and so the lists nested in it, as one with no blank lines
// between its items, even if they hold paragraphs.
func Tight(list *html.Node) { list.Attr = append(list.Attr, html.Attribute{Key: tightList}) }

// isTight follows Markdown, where only the items of a loose list hold paragraphs, unless the list is marked.
func isTight(list *html.Node) bool {
	for n := list; n != nil && (isList(n) || n.DataAtom == atom.Li); n = n.Parent {
		if page.Has(n, tightList) {
			return true
		}
		if class := page.Attr(n, "class"); strings.Contains(class, "simple") || strings.Contains(class, "compact") {
			return true
		}
	}
	for li := range page.Children(list) {
		if hasChild(li, atom.P) {
			return false
		}
	}
	return true
}

// definitions writes a definition list as a list: each item is one or more
// terms, and holds their description.
func (p *plugin) definitions(n *html.Node) {
	for child := range page.Children(n) {
		if child.DataAtom == atom.Div && (hasChild(child, atom.Dt) || hasChild(child, atom.Dd)) {
			unwrap(child)
		}
	}
	if !hasChild(n, atom.Dt) { // only there to indent
		p.children(n)
		return
	}
	// Generators write a list for each function of a reference; those are one list here.
	tight := isOutline(n)
	bullets := "-*"
	if before := page.Previous(n); before != nil && before.DataAtom == atom.Dl && p.out.innermost().lastBullet != '*' {
		bullets = "--"
	} else if before != nil && before.DataAtom == atom.Dl {
		bullets = "**"
	}
	entry := item(string(p.openList(openingBlock, bullets, tight))+" ", tight)
	p.out.push(entry)
	for child := page.First(n); child != nil; child = page.Next(child) {
		if child.DataAtom != atom.Dt {
			p.node(child)
			continue
		}
		if before := page.Previous(child); before != nil && before.DataAtom == atom.Dt && !tight {
			p.text.part(lineGap)
		} else {
			p.endParagraph()
			p.out.pop()
			p.out.push(entry)
		}
		p.label(child)
	}
	p.endParagraph()
	p.out.pop()
	p.out.pop()
}

// isOutline reports whether a definition list has only terms and further lists,
// as DocBook's tables of contents do.
func isOutline(dl *html.Node) bool {
	for child := range page.Children(dl) {
		if child.DataAtom == atom.Dt {
			continue
		}
		if only := page.Only(child); only == nil || only.DataAtom != atom.Dl || !isOutline(only) {
			return false
		}
	}
	return true
}
