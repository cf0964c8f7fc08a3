package gfm

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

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
	tight, items := isTight(n), itemsOf(n)
	if n.DataAtom != atom.Ol {
		w.bulletList(items, tight)
		return
	}
	counter := counterOf(n, items)
	if counter == nil {
		w.numberedList(items, tight)
		return
	}
	for _, item := range items {
		putLabel(item.Node, counter(item.number))
	}
	w.bulletList(items, tight)
}

func (w *writer) bulletList(items []listItem, tight bool) {
	bullet := w.openList(openingBlock, "-*", tight)
	if tight && bullet == '-' && areOneLine(items) {
		w.libraryItems(atom.Ul, items)
	} else {
		for _, li := range items {
			w.item(li.Node, string(bullet), tight)
		}
	}
	w.out.pop()
}

// listBreak is CommonMark's way to end a list where another follows.
const listBreak = "<!-- -->"

// numberedList starts a new list wherever the numbers jump, since readers count on from a list's first.
func (w *writer) numberedList(items []listItem, tight bool) {
	for start, end := 0, 1; end <= len(items); end++ {
		if end < len(items) && items[end].number == items[end-1].number+1 {
			continue
		}
		if start > 0 {
			w.out.block(otherBlock, []byte(listBreak))
		}
		w.numberedRun(items[start:end], tight)
		start = end
	}
}

// numberedRun writes items whose numbers follow each other. An empty one before the last keeps its number.
func (w *writer) numberedRun(items []listItem, tight bool) {
	first, last := items[0].number, items[len(items)-1].number
	kind := otherBlock
	if first == 1 {
		kind = openingBlock
	}
	bullet := w.openList(kind, ".)", tight)
	defer w.out.pop()
	// The library writes 9 as 09 in a list that reaches 10, and leaves out an empty item.
	isEven := len(strconv.Itoa(first)) == len(strconv.Itoa(last))
	if tight && bullet == '.' && isEven && areOneLine(items) && !slices.ContainsFunc(items, lacksWords) {
		w.libraryItems(atom.Ol, items)
		return
	}
	for i, li := range items {
		marker := strconv.Itoa(li.number) + string(bullet)
		switch {
		case w.item(li.Node, marker, tight):
		case !w.out.innermost().started:
			w.out.innermost().kind = otherBlock // it no longer starts with 1
		case i+1 < len(items):
			w.out.line(len(w.out.open), []byte(marker))
		}
	}
}

func lacksWords(li listItem) bool { return page.IsBlank(rawText(li.Node)) }

// item reports whether it had anything to write.
func (w *writer) item(li *html.Node, marker string, tight bool) bool {
	w.out.push(item(marker+" ", tight))
	defer w.out.pop()
	w.node(li)
	return w.out.innermost().started
}

// areOneLine reports whether each item is one line. The library puts a blank line
// before a nested block, which loosens the list.
func areOneLine(items []listItem) bool {
	for _, item := range items {
		li := item.Node
		if only := page.Only(li); only != nil && only.DataAtom == atom.P {
			li = only
		}
		if page.Find(li, func(e *html.Node) bool { return isBlock(e) || e.DataAtom == atom.Br }) != nil {
			return false
		}
	}
	return true
}

func (w *writer) libraryItems(tag atom.Atom, items []listItem) {
	var texts []string
	for _, li := range items {
		before := len(w.log.starts)
		if text := w.capture(container{}, func() { w.node(li.Node) }); text != "" {
			w.log.moveDown(before, len(texts))
			texts = append(texts, text)
		}
	}
	if len(texts) > 0 {
		w.out.block(otherBlock, w.library.list(tag, items[0].number, texts))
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
