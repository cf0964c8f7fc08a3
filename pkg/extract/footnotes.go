package extract

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/pkg/internal/gfm"
	"github.com/llmspipe/llmspipe/pkg/internal/mdtext"
	"github.com/llmspipe/llmspipe/pkg/internal/tree"
)

// maxNoteMark is the longest text, in bytes, of a link to a footnote.
const maxNoteMark = 24

// noticeNoteRef remembers a short link into the page that is raised, or says that it is a footnote's.
func (s *sweeper) noticeNoteRef(a *html.Node, t traits) {
	isRaised := a.Parent.DataAtom == atom.Sup || a.FirstChild != nil && a.FirstChild.DataAtom == atom.Sup
	if !isRaised && !t.has(footnote) {
		return
	}
	if s.links.isAnchor(tree.Attr(a, "href")) && tree.IsShort(a, maxNoteMark) {
		s.noteRefs = append(s.noteRefs, a)
	}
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
		if target == nil || order[ref] == 0 || order[target] < order[ref] || !tree.Contains(root, ref) {
			continue
		}
		mark := strings.Trim(tree.Text(ref), "[]() ")
		if labels[target] == "" {
			note := noteAt(target)
			if note == nil || tree.Contains(note, ref) {
				continue
			}
			labels[target] = newLabel(mark, used)
			s.convertNote(note, mark, labels[target])
		}
		if sup := ref.Parent; sup.DataAtom == atom.Sup && strings.Trim(tree.Text(sup), "[]() ") == mark {
			ref = sup
		} else if sup.DataAtom == atom.Sup {
			tree.Rename(sup, atom.Span)
		}
		gfm.NoteRef(ref, labels[target])
	}
}

func fragmentOf(a *html.Node) string {
	_, fragment, _ := strings.Cut(tree.Attr(a, "href"), "#")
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
		id := tree.FirstAttr(n, "id", "name")
		if found, ok := byID[id]; ok && found == nil {
			byID[id], order[n] = n, count
		}
	}
	return byID, order
}

// noteAt returns the block that holds a note, given the element that has its id.
func noteAt(target *html.Node) *html.Node {
	for !tree.IsBlock(target) {
		if tree.Previous(target) != nil { // one of several in a block
			return nil
		}
		target = target.Parent
	}
	if gfm.IsMade(target) || tree.Find(target, tree.IsHeading) != nil {
		return nil
	}
	switch target.DataAtom {
	case atom.Li, atom.P, atom.Div, atom.Aside:
		return target
	case atom.Dt: // older Docutils
		if dd := tree.Next(target); dd != nil && dd.DataAtom == atom.Dd {
			tree.Remove(target)
			return dd
		}
	}
	return nil
}

// newLabel keeps the page's own mark where Markdown allows it.
func newLabel(mark string, used map[string]bool) string {
	label := mdtext.Letters(mark)
	for number := len(used) + 1; label == "" || used[label]; number++ {
		label = strconv.Itoa(number)
	}
	used[label] = true
	return label
}

func (s *sweeper) convertNote(note *html.Node, mark, label string) {
	s.dropOwnMark(note, mark)
	for _, back := range tree.FindAll(note, s.isBacklink) {
		tree.Remove(back)
	}
	// The rule that a generator draws above its notes is not the author's.
	for n, levels := note, 0; n != nil && levels < 3; n, levels = n.Parent, levels+1 {
		if before := tree.Previous(n); before != nil {
			if before.DataAtom == atom.Hr {
				tree.Remove(before)
			}
			break
		}
	}
	if list := note.Parent; list.DataAtom == atom.Ol || list.DataAtom == atom.Ul || list.DataAtom == atom.Dl {
		tree.Rename(list, atom.Div)
	}
	gfm.Note(note, label)
}

// dropOwnMark removes the number that a note starts with.
func (s *sweeper) dropOwnMark(note *html.Node, mark string) {
	for n := firstWithText(note); n != nil; n = firstWithText(n) {
		if n.Type == html.TextNode {
			n.Data = strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(n.Data, " \n"), mark+". "), "["+mark+"] ")
			return
		}
		if !tree.IsShort(n, maxNoteMark) || strings.Trim(tree.Text(n), "[](). ") != mark {
			continue
		}
		if rest := n.NextSibling; rest != nil && rest.Type == html.TextNode {
			rest.Data = strings.TrimPrefix(rest.Data, ". ")
		}
		tree.Remove(n)
		return
	}
}

func (s *sweeper) isBacklink(n *html.Node) bool {
	if n.DataAtom == atom.A && strings.HasPrefix(tree.Attr(n, "href"), "#") {
		return tree.Attr(n, "role") == "doc-backlink" || strings.Contains(tree.Attr(n, "class"), "back") ||
			strings.ContainsAny(tree.Text(n), "↩^")
	}
	return tree.HasClass(n, "backrefs") // Docutils
}
