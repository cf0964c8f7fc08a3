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
func (w *writer) openList(kind blockKind, bullets string, tight bool) byte {
	bullet := bullets[0]
	if w.out.innermost().lastBullet == bullet {
		bullet = bullets[1]
	}
	w.out.push(container{kind: kind, bullet: bullet, tight: tight})
	return bullet
}

func item(marker string, tight bool) container {
	return container{marker: marker, indent: strings.Repeat(" ", len(marker)), tight: tight}
}

func (w *writer) list(n *html.Node) {
	gatherItems(n)
	if isLayout(n) {
		w.children(n)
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
	bullet := w.openList(kind, bullets, tight)
	if tight && bullet == bullets[0] && suitsLibrary(n, number) {
		w.libraryItems(n, number)
	} else {
		w.items(n, number, string(bullet)+" ", tight)
	}
	w.out.pop()
}

// suitsLibrary reports whether a tight list has one line for each item, and numbers of one length.
// The library puts a blank line before a nested block, which loosens the list, and writes 9 as 09.
func suitsLibrary(list *html.Node, first int) bool {
	last := first - 1
	for li := range page.Children(list) {
		if only := page.Only(li); only != nil && only.DataAtom == atom.P {
			li = only
		}
		if page.Find(li, func(e *html.Node) bool { return isBlock(e) || e.DataAtom == atom.Br }) != nil {
			return false
		}
		last++
	}
	if list.DataAtom == atom.Ol {
		return len(strconv.Itoa(first)) == len(strconv.Itoa(last))
	}
	return list.DataAtom == atom.Ul
}

func (w *writer) libraryItems(list *html.Node, first int) {
	var items []string
	for li := range page.Children(list) {
		before := len(w.log.starts)
		if text := w.capture(container{}, func() { w.node(li) }); text != "" {
			w.log.moveDown(before, len(items))
			items = append(items, text)
		}
	}
	if text := w.library.list(list.DataAtom, first, items); len(text) > 0 {
		w.out.block(otherBlock, text)
	}
}

func (w *writer) items(list *html.Node, number int, bullet string, tight bool) {
	for li := range page.Children(list) {
		marker := bullet
		if list.DataAtom == atom.Ol {
			marker = strconv.Itoa(min(number, maxNumber)) + bullet
		}
		w.out.push(item(marker, tight))
		w.node(li)
		if w.out.innermost().started {
			number++
		}
		w.out.pop()
	}
}

// isLayout reports whether a list only strings sections or articles together.
func isLayout(list *html.Node) bool {
	for li := range page.Children(list) {
		only := page.Only(li)
		if only == nil || only.DataAtom != atom.Section && only.DataAtom != atom.Article {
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
		isBlank := n.Type == html.TextNode && page.IsBlank(n.Data)
		isBetweenItems := last == nil || next == nil || next.DataAtom == atom.Li
		switch {
		case n.DataAtom == atom.Li:
			last = n
		case n.Type == html.CommentNode, isBlank && isBetweenItems:
		case !isList(n) && hasChild(n, atom.Li):
			next = unwrap(n)
		case last == nil || n.DataAtom == atom.Div && page.Has(last, strayItem):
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

// unwrap puts the children of n, which has some, after it, and returns the first.
// It leaves n as a comment, so that its line can still be asked for.
func unwrap(n *html.Node) *html.Node {
	first := n.FirstChild
	for n.LastChild != nil {
		child := n.LastChild
		n.RemoveChild(child)
		n.Parent.InsertBefore(child, n.NextSibling)
	}
	n.Type, n.DataAtom = html.CommentNode, 0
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
func (w *writer) definitions(n *html.Node) {
	for child := range page.Children(n) {
		if child.DataAtom == atom.Div && (hasChild(child, atom.Dt) || hasChild(child, atom.Dd)) {
			unwrap(child)
		}
	}
	if !hasChild(n, atom.Dt) { // only there to indent
		w.children(n)
		return
	}
	// A reference has a list for each function. Those are one list here, so they keep one bullet.
	tight := isOutline(n)
	bullets := "-*"
	if before := page.Previous(n); before != nil && before.DataAtom == atom.Dl {
		bullets = "--"
		if w.out.innermost().lastBullet == '*' {
			bullets = "**"
		}
	}
	entry := item(string(w.openList(openingBlock, bullets, tight))+" ", tight)
	w.out.push(entry)
	for child := page.First(n); child != nil; child = page.Next(child) {
		if child.DataAtom != atom.Dt {
			w.node(child)
			continue
		}
		if before := page.Previous(child); before != nil && before.DataAtom == atom.Dt && !tight {
			w.text.addGap(lineGap)
		} else {
			w.endParagraph()
			w.out.pop()
			w.out.push(entry)
		}
		if !w.tryPlugins(child) {
			w.label(child)
		}
	}
	w.endParagraph()
	w.out.pop()
	w.out.pop()
}

// isOutline reports whether a definition list has only terms and further lists,
// as a table of contents does.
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
