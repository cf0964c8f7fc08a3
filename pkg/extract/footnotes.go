package extract

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/profile"
)

// maxNoteMark is the longest text, in bytes, of a link to a footnote.
const maxNoteMark = 24

// readLink remembers a short link into the page that is raised, or says that it is a footnote's.
func (s *sweeper) readLink(n *html.Node, t traits) effect {
	if n.DataAtom != atom.A {
		return notApplicable
	}
	isRaised := isOneOf(n.Parent, atom.Sup) || isOneOf(n.FirstChild, atom.Sup)
	if (isRaised || t.has(footnote)) && s.links.isAnchor(page.Attr(n, "href")) && page.IsShort(n, maxNoteMark) {
		s.noteRefs = append(s.noteRefs, n)
	}
	return readOn
}

// convertFootnotes pairs the references that are still under root with their notes.
func (s *sweeper) convertFootnotes(root *html.Node) {
	if len(s.noteRefs) == 0 {
		return
	}
	byID, order := indexTargets(root, s.noteRefs)
	labels := map[*html.Node]string{}
	used := map[string]bool{}
	for _, ref := range s.noteRefs {
		target := byID[fragmentOf(ref)]
		// A link that leads up the page is the way back from a note.
		if target == nil || order[ref] == 0 || order[target] < order[ref] || !page.Contains(root, ref) {
			continue
		}
		mark := strings.Trim(page.Text(ref), "[]() ")
		if labels[target] == "" {
			note := noteAt(target)
			if note == nil || page.Contains(note, ref) {
				continue
			}
			labels[target] = newLabel(mark, used)
			used[labels[target]] = true
			convertNote(note, mark, labels[target])
		}
		if sup := ref.Parent; sup.DataAtom == atom.Sup && strings.Trim(page.Text(sup), "[]() ") == mark {
			ref = sup
		} else if sup.DataAtom == atom.Sup {
			page.Rename(sup, atom.Span)
		}
		gfm.NoteRef(ref, labels[target])
	}
}

func fragmentOf(a *html.Node) string {
	_, fragment, _ := strings.Cut(page.Attr(a, "href"), "#")
	return fragment
}

// indexTargets finds what the links lead to, and numbers both in the page's order, from 1.
func indexTargets(root *html.Node, links []*html.Node) (byID map[string]*html.Node, order map[*html.Node]int) {
	byID, order = map[string]*html.Node{}, map[*html.Node]int{}
	for _, a := range links {
		byID[fragmentOf(a)], order[a] = nil, 0
	}
	delete(byID, "")
	count := 0
	for n := range root.Descendants() {
		if len(n.Attr) == 0 {
			continue
		}
		count++
		if n.DataAtom == atom.A {
			if _, ok := order[n]; ok {
				order[n] = count
			}
		}
		id := page.FirstAttr(n, "id", "name")
		if found, ok := byID[id]; ok && found == nil {
			byID[id], order[n] = n, count
		}
	}
	return byID, order
}

// noteAt returns the block that holds a note, given the element that has its id.
func noteAt(target *html.Node) *html.Node {
	for !page.IsBlock(target) {
		if page.Previous(target) != nil { // one of several in a block
			return nil
		}
		target = target.Parent
	}
	if gfm.IsMade(target) || page.Find(target, page.IsHeading) != nil {
		return nil
	}
	switch target.DataAtom {
	case atom.Li, atom.P, atom.Div, atom.Aside:
		return target
	case atom.Dt: // the mark is a term, and the note its description
		if dd := page.Next(target); isOneOf(dd, atom.Dd) {
			return dd
		}
	}
	return nil
}

// newLabel keeps the page's own mark where Markdown allows it.
func newLabel(mark string, used map[string]bool) string {
	label := plaintext.Letters(mark)
	for number := len(used) + 1; label == "" || used[label]; number++ {
		label = strconv.Itoa(number)
	}
	return label
}

func convertNote(note *html.Node, mark, label string) {
	dropOwnMark(note, mark)
	for _, back := range page.FindAll(note, isBacklink) {
		page.Remove(back)
	}
	if term := page.Previous(note); note.DataAtom == atom.Dd && isOneOf(term, atom.Dt) {
		page.Remove(term)
	}
	dropRuleAbove(note)
	if list := note.Parent; isOneOf(list, atom.Ol, atom.Ul, atom.Dl) {
		page.Rename(list, atom.Div)
	}
	gfm.Note(note, label)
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

// dropOwnMark removes the number that a note starts with.
func dropOwnMark(note *html.Node, mark string) {
	for n := firstWithText(note); n != nil; n = firstWithText(n) {
		if n.Type == html.TextNode {
			text := strings.TrimPrefix(strings.TrimLeft(n.Data, " \n"), mark+". ")
			n.Data = strings.TrimPrefix(text, "["+mark+"] ")
			return
		}
		if !page.IsShort(n, maxNoteMark) || strings.Trim(page.Text(n), "[](). ") != mark {
			continue
		}
		if rest := n.NextSibling; rest != nil && rest.Type == html.TextNode {
			rest.Data = strings.TrimPrefix(rest.Data, ". ")
		}
		page.Remove(n)
		return
	}
}

func isBacklink(n *html.Node) bool {
	if n.DataAtom == atom.A && strings.HasPrefix(page.Attr(n, "href"), "#") {
		return page.Attr(n, "role") == "doc-backlink" || strings.Contains(page.Attr(n, "class"), "back") ||
			strings.ContainsAny(page.Text(n), "↩^")
	}
	return profile.Has(n, profile.Backlink)
}
