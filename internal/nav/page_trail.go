package nav

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

const (
	maxHeadNodes = 60 // of an element that can head a group of entries
	maxHeadLabel = 80 // bytes; a longer one has a blurb after its name
)

// A menu is a list of pages that includes this one.
type menu struct {
	root  *html.Node   // the outermost list
	steps []*html.Node // the entry for this page, then the entries that head it, outwards
	size  int          // how many other pages it links to, counted up to enoughLinks
}

// enoughLinks is a size that a top bar or a pager does not reach and a sidebar may.
const enoughLinks = 50

// readTrail finds the page in its menus and keeps the one that says the most.
func (r *reader) readTrail() {
	var best menu
	for _, entry := range r.current {
		if m := r.menuAround(entry); cmp.Or(m.size-best.size, len(m.steps)-len(best.steps)) > 0 {
			best = m
		}
	}
	if best.size == 0 || len(best.steps) > maxSteps {
		return
	}
	slices.Reverse(best.steps)
	offsets := offsetsOf(best.steps, best.root.Parent)
	for i, n := range best.steps {
		step, isHead := Link{Label: textOf(n), At: offsets[i]}, i < len(best.steps)-1
		if link := firstLink(n); link != nil && isHead {
			step.Label, step.URL = cmp.Or(textOf(link), step.Label), r.links.otherPage(page.Attr(link, "href"))
		}
		if len(step.Label) > maxHeadLabel && isHead {
			step.Label = asLabel(firstWords(n).Data)
		}
		r.signals.Trail = append(r.signals.Trail, step)
	}
	r.signals.Sidebar = r.firstTarget(best.root)
}

// menuAround climbs from an entry to the edge of its menu.
func (r *reader) menuAround(entry *html.Node) menu {
	where := r.regionOf(entry)
	if where == inExtras || firstWords(entry) == nil || page.Contains(r.crumbs, entry) {
		return menu{}
	}
	m := menu{steps: []*html.Node{entry}}
	head := entry
	for n := entry; n.Parent != nil && n.DataAtom != atom.Body && !r.holdsText[n]; n = n.Parent {
		mayStandIn := where == inNavigation && n != entry && (m.root == nil || !isList(m.root)) // for a list
		if isList(n) || mayStandIn && isRepeated(n) {
			m.root = n
		}
		if found := headOf(n, head); found != nil {
			m.steps, head = append(m.steps, found), found
		}
	}
	if m.root == nil {
		return menu{}
	}
	if where == inText && (page.Contains(r.main, entry) || !isAllLinks(m.root)) {
		return menu{}
	}
	// Of the headings outside the list, only the nearest can belong to it.
	isOutside := func(n *html.Node) bool { return !page.Contains(m.root, n) }
	if end := slices.IndexFunc(m.steps, isOutside); end >= 0 {
		if head := m.steps[end]; head.Parent == m.root.Parent && (page.IsHeading(head) || firstLink(head) == nil) {
			end++
		}
		m.steps = m.steps[:end]
	}
	m.size = r.countOthers(m.root, entry)
	return m
}

func (r *reader) countOthers(root, entry *html.Node) (count int) {
	for n := range root.Descendants() {
		if n.DataAtom != atom.A || n == entry {
			continue
		}
		if page.Attr(n, "accesskey") != "" && count < 2 { // a pager, not a menu
			return 0
		}
		if href := page.Attr(n, "href"); href != "" && !isAnchor(href) {
			count++
		}
		if count == enoughLinks {
			break
		}
	}
	return count
}

// offsetsOf counts the labels of a menu before each step. Pages fold and unfold
// the menu differently, but never what comes before their own branch, so the
// counts put siblings in order. Links to the page's own headings differ from
// page to page, and do not count.
func offsetsOf(steps []*html.Node, within *html.Node) []int {
	offsets := make([]int, 0, len(steps))
	count := 0
	var visit func(n *html.Node, counts bool)
	visit = func(n *html.Node, counts bool) {
		if n == steps[len(offsets)] {
			offsets = append(offsets, count+1)
		}
		if n.DataAtom == atom.A {
			href := page.Attr(n, "href")
			counts = href == "#" || !isAnchor(href)
		} else if counts && n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" {
			count++
		}
		for child := n.FirstChild; child != nil && len(offsets) < len(steps); child = child.NextSibling {
			visit(child, counts)
		}
	}
	visit(within, true)
	return append(offsets, make([]int, len(steps)-len(offsets))...)
}

// firstTarget identifies a menu. Captions cut one menu into several lists, so
// it starts from the first of them.
func (r *reader) firstTarget(root *html.Node) string {
	for before := root; before != nil && isList(root); before = before.PrevSibling {
		if isList(before) {
			root = before
		}
	}
	for n := range root.Descendants() {
		if isLink(n) && (!isAnchor(page.Attr(n, "href")) || slices.Contains(r.current, n)) {
			if target := r.links.resolve(page.Attr(n, "href")); target != "" {
				return target
			}
		}
	}
	return ""
}

// maxTopBar is how many links of the top bar are kept.
const maxTopBar = 50

// readTopBar keeps the top bar only where its first link, the logo, is to this
// page. It is the same on every other.
func (r *reader) readTopBar() {
	if r.topBar == nil {
		return
	}
	begun := false
	for n := range r.topBar.Descendants() {
		href := page.Attr(n, "href")
		switch {
		case n.DataAtom != atom.A || href == "" || isAnchor(href):
		case !begun && !r.links.isSelf(href), len(r.signals.Menu) == maxTopBar:
			return
		default:
			begun = true
			if target := r.links.otherPage(href); target != "" && !slices.Contains(r.signals.Menu, target) {
				r.signals.Menu = append(r.signals.Menu, target)
			}
		}
	}
}
