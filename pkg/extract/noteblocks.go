package extract

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
)

// Where the text of a linked note begins and ends, and what in it is not the author's.

// A noteIndex knows what the links that may be marks lead to.
type noteIndex struct {
	byID    map[string]*html.Node
	order   map[*html.Node]int // of links and targets in the page, from 1
	within  map[*html.Node]int // how many notes' targets an element is or holds
	markIDs map[string]bool    // the ids on and just around the links, to which a note leads back
}

func indexTargets(root *html.Node, links []noteLink) noteIndex {
	x := noteIndex{map[string]*html.Node{}, map[*html.Node]int{}, map[*html.Node]int{}, map[string]bool{}}
	for _, link := range links {
		x.byID[fragmentOf(link.node)], x.order[link.node] = nil, 0
	}
	delete(x.byID, "")
	count := 0
	for n := range root.Descendants() {
		if len(n.Attr) == 0 {
			continue
		}
		count++
		if n.DataAtom == atom.A {
			if _, ok := x.order[n]; ok {
				x.order[n] = count
			}
		}
		for _, id := range []string{page.Attr(n, "id"), page.Attr(n, "name")} {
			if found, ok := x.byID[id]; ok && found == nil {
				x.byID[id], x.order[n] = n, count
			}
		}
	}
	x.countTargets(links)
	return x
}

func (x noteIndex) countTargets(links []noteLink) {
	counted := map[*html.Node]bool{}
	for _, link := range links {
		target := x.targetOf(link.node)
		if target == nil {
			continue
		}
		for _, n := range []*html.Node{link.node, link.node.Parent, link.node.PrevSibling, link.node.FirstChild} {
			if n != nil && !page.IsBlock(n) {
				x.markIDs[page.Attr(n, "id")], x.markIDs[page.Attr(n, "name")] = true, true
			}
		}
		for n := target; n != nil && !counted[target]; n = n.Parent {
			x.within[n]++
		}
		counted[target] = true
	}
	delete(x.markIDs, "")
}

// targetOf returns nil for a link that leads up the page, which is the way back from a note.
func (x noteIndex) targetOf(link *html.Node) *html.Node {
	target := x.byID[fragmentOf(link)]
	if target == nil || x.order[link] == 0 || x.order[target] < x.order[link] {
		return nil
	}
	return target
}

// isBorneOut judges a number that is not raised, and so may be that of a step or a section. It is a mark if its
// target leads back to it, or if it is set as a mark is and its target is an item or starts with the same number.
func (x noteIndex) isBorneOut(link, target *html.Node, mark string) bool {
	outer := outermostInline(link, func(parent *html.Node) bool { return page.Only(parent) != nil })
	before := page.Previous(outer)
	if before == nil {
		return false
	}
	block := target
	if !page.IsBlock(block) {
		block = blockAround(target)
	}
	if x.leadsBack(target) || x.within[block] == 1 && page.Find(block, x.leadsBack) != nil {
		return true
	}
	touchesWord := before == outer.PrevSibling && strings.TrimRight(lastText(before), " \n\t\u00a0(") == lastText(before)
	if !touchesWord && !strings.HasPrefix(page.Text(link), "[") {
		return false
	}
	if !page.IsBlock(target) && !hasText(target) && page.Next(target) != nil {
		target = page.Next(target)
	}
	return block.DataAtom == atom.Li || !page.IsHeading(block) && leadingMark(target) == mark
}

func (x noteIndex) leadsBack(n *html.Node) bool {
	return n.DataAtom == atom.A && x.markIDs[fragmentOf(n)] && page.IsShort(n, maxNoteMark)
}

// outermostInline climbs from n, within its block, for as long as the parent is accepted.
func outermostInline(n *html.Node, accept func(parent *html.Node) bool) *html.Node {
	for n.Parent != nil && !page.IsBlock(n.Parent) && accept(n.Parent) {
		n = n.Parent
	}
	return n
}

// noteAt returns the block that holds a note, given the element that has its id, or nil. Where the note has
// no block of its own, it makes one.
func (x noteIndex) noteAt(target, link *html.Node, mark string) *html.Node {
	block := target
	if !page.IsBlock(target) {
		block = x.blockFrom(target, link)
	}
	if block == nil || block.Parent == nil || gfm.IsMade(block) && block.DataAtom != atom.Blockquote ||
		page.Contains(block, link) {
		return nil
	}
	if block.DataAtom == atom.Dt || page.IsShort(block, maxNoteMark) && trimMark(page.Text(block)) == mark {
		return x.noteAfterMark(block)
	}
	if page.Find(block, page.IsHeading) != nil {
		return nil
	}
	switch block.DataAtom {
	case atom.Li, atom.P, atom.Div, atom.Aside, atom.Dd, atom.Section, atom.Footer, atom.Blockquote:
		return block
	case atom.Td:
		block.AppendChild(page.MoveChildren(page.Element(atom.Div), block))
		return block.FirstChild
	case atom.Tr, atom.Table:
		if first := page.FindTag(block, atom.Td); first != nil && x.within[block] == 1 &&
			trimMark(page.Text(first)) == mark {
			return x.noteAfterMark(first)
		}
	}
	return nil
}

// blockFrom is for an id on an inline element: an anchor, the note's own mark, or all of its text.
func (x noteIndex) blockFrom(target, link *html.Node) *html.Node {
	start := target
	for start.Parent != nil && !page.IsBlock(start.Parent) && x.within[start.Parent] == 1 &&
		previousContent(start) == nil {
		start = start.Parent
	}
	block, next := start.Parent, page.Next(start)
	switch {
	case block == nil:
		return nil
	case page.IsBlock(block) && previousContent(start) == nil && x.within[block] == 1 && !page.Contains(block, link):
		return block
	case !hasText(start) && next != nil && page.IsBlock(next):
		return next
	case startsLine(start):
		return wrapLine(start, func(n *html.Node) bool { return x.within[n] > 0 })
	case !hasText(start) && next == nil && page.Next(block) != nil: // an anchor that ends the note before
		return page.Next(block)
	}
	return nil
}

// previousContent passes over brackets and empty anchors, which may stand before a note's mark.
func previousContent(n *html.Node) *html.Node {
	const maxSteps = 3
	for range maxSteps {
		n = page.Previous(n)
		isAnchor := isOneOf(n, atom.A, atom.Span) && n.FirstChild == nil
		if !isAnchor && !isOpeningBracket(n) {
			break
		}
	}
	return n
}

func isOpeningBracket(n *html.Node) bool { return isWords(n) && strings.Trim(n.Data, "[( \n") == "" }

func startsLine(n *html.Node) bool {
	before := previousContent(n)
	return before == nil || before.DataAtom == atom.Br || page.IsBlock(before)
}

// wrapLine puts a block around a note that is one of several in a block. It ends at the next note, block or blank line.
func wrapLine(start *html.Node, startsNote func(*html.Node) bool) *html.Node {
	if before := page.Previous(start); isOpeningBracket(before) {
		start = before
	}
	line, hasWords := page.Element(atom.Div), false
	start.Parent.InsertBefore(line, start)
	for n := start; n != nil; n = line.NextSibling {
		isNext := hasWords && startsNote(n)
		hasWords = hasWords || hasText(n) && !isOpeningBracket(n)
		if isNext || page.IsBlock(n) || n.DataAtom == atom.Br && endsLine(n, startsNote) {
			break
		}
		page.Remove(n)
		line.AppendChild(n)
	}
	return line
}

func endsLine(br *html.Node, startsNote func(*html.Node) bool) bool {
	next := page.Next(br)
	if isOpeningBracket(next) {
		next = page.Next(next)
	}
	return next == nil || next.DataAtom == atom.Br || startsNote(next)
}

// noteAfterMark is for a mark that has a block to itself: a term, a cell, a heading. It makes the note of what follows.
func (x noteIndex) noteAfterMark(own *html.Node) *html.Node {
	for page.Next(own) == nil && page.Only(own.Parent) == own && own.Parent.Parent != nil {
		own = own.Parent
	}
	note := page.Element(atom.Div)
	takesOneBlock := !page.IsHeading(own) && own.DataAtom != atom.Dt
	for n := page.Next(own); n != nil && x.within[n] == 0; n = page.Next(own) {
		if page.IsHeading(n) || isOneOf(n, atom.Hr, atom.Dt, atom.Nav, atom.Footer) || page.Find(n, page.IsHeading) != nil {
			break
		}
		page.Remove(n)
		note.AppendChild(n)
		if isOneOf(n, atom.Dd, atom.Td) {
			page.Rename(n, atom.Div)
		}
		if takesOneBlock && page.IsBlock(n) {
			break
		}
	}
	if note.FirstChild == nil {
		return nil
	}
	// The mark's element stays, as the target of links from other pages.
	page.Rename(own, atom.Div)
	page.SetChildren(own)
	return page.MoveChildren(own, note)
}

// dropBacklinks removes the links from a note to its marks.
func (x noteIndex) dropBacklinks(note *html.Node) {
	isBacklink := func(n *html.Node) bool {
		if n.DataAtom != atom.A || !strings.HasPrefix(page.Attr(n, "href"), "#") {
			return profile.Has(n, profile.Backlink) || !page.IsBlock(n) && strings.Contains(page.Attr(n, "class"), "backlink")
		}
		return x.leadsBack(n) || page.Attr(n, "role") == "doc-backlink" || strings.Contains(page.Attr(n, "class"), "back") ||
			strings.ContainsAny(page.Text(n), "↩↑⤴^")
	}
	for _, back := range page.FindAll(note, isBacklink) {
		back = outermostInline(back, func(parent *html.Node) bool {
			return page.IsShort(parent, maxNoteMark) && trimMark(page.Text(parent)) == trimMark(page.Text(back))
		})
		before, after := back.PrevSibling, back.NextSibling
		if isBracketed(back) {
			before.Data, after.Data = strings.TrimSuffix(before.Data, "["), strings.TrimPrefix(after.Data, "]")
		}
		if markIn(back) != "" && isWords(after) {
			after.Data = strings.TrimLeft(after.Data, ".:)")
		}
		page.Remove(back)
	}
}

// dropRuleAbove removes the line that a generator draws above its first note, or above the list of them.
func dropRuleAbove(note *html.Node) {
	const maxWrappers = 2
	n := note
	for range maxWrappers {
		if page.Previous(n) == nil && n.Parent != nil {
			n = n.Parent
		}
	}
	if before := page.Previous(n); isOneOf(before, atom.Hr) {
		page.Remove(before)
	}
}

// leadingMark returns the number or sign that the text of n starts with, or "".
func leadingMark(n *html.Node) string {
	for ; n != nil; n = firstWithText(n) {
		if mark := markIn(n); mark != "" {
			return mark
		}
		if n.Type == html.TextNode {
			mark, _ := cutMark(n.Data)
			return mark
		}
	}
	return ""
}

// cutMark splits a text such as "1. Text", "[1] Text" or "* Text". A bare number may be a sentence's first word.
func cutMark(text string) (mark, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	mark = trimMark(text[:end])
	if isBare := mark == text[:end] && hasLetters(mark); isBare || !markPattern.MatchString(mark) {
		return "", text
	}
	return mark, text[end:]
}

// dropOwnMark removes the number that a note starts with.
func dropOwnMark(note *html.Node, mark string) {
	for n := firstWithText(note); n != nil && mark != ""; n = firstWithText(n) {
		if next := n.NextSibling; isOpeningBracket(n) && markIn(next) == mark {
			page.Remove(n)
			n = next
		}
		if n.Type == html.TextNode {
			if own, rest := cutMark(n.Data); own == mark {
				n.Data = rest
			}
			return
		}
		if !page.IsShort(n, maxNoteMark) || trimMark(page.Text(n)) != mark {
			continue
		}
		if rest := n.NextSibling; isWords(rest) && !strings.HasPrefix(rest.Data, "..") {
			rest.Data = strings.TrimLeft(rest.Data, ".:)]")
		}
		page.Remove(n)
		return
	}
}
