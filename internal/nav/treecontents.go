package nav

import (
	"math"
	"regexp"
	"slices"
)

// A list is one page's contents.
type list struct {
	owner *Node
	*Position
	whole  bool // it lists most of the site
	nested bool // some of its pages stand under others
	titles int  // headings between its entries
	heads  bool // other pages name it as theirs
}

// readContents places the pages that said nothing themselves. A list of the
// whole site that has levels comes first, then each page's list of its own
// children, and a flat list of everything last.
func (b *builder) readContents() {
	wanted := 0
	var lists []list
	heads := map[*Node]bool{}
	for _, n := range b.speakers {
		heads[n.parent] = true
	}
	for _, n := range b.speakers {
		if n.Page >= 0 && b.pages[n.Page].Secondary {
			continue
		}
		if n.Page >= 0 {
			wanted++
		}
		if len(n.signals.contents) > 0 {
			lists = append(lists, list{owner: n, Position: n.signals, heads: heads[n]})
		}
	}
	// Pages that have the very same list share its memory. Such a list is a menu.
	shared := map[*step]int{}
	for _, l := range lists {
		shared[&l.contents[0]]++
	}
	const maxCopies = 2
	lists = slices.DeleteFunc(lists, func(l list) bool { return shared[&l.contents[0]] > maxCopies && l.owner != b.home })
	for i := range lists {
		b.measure(&lists[i], wanted)
	}
	slices.SortStableFunc(lists, func(x, y list) int {
		if order := b.standing(x) - b.standing(y); order != 0 || !x.whole || x.owner == b.home || y.owner == b.home {
			return order
		}
		return y.titles - x.titles // a list by subject, before one by letter
	})
	for i, l := range lists {
		b.readList(l, int32(i+1))
	}
}

// minWhole is the fewest pages in a list of the whole site.
const minWhole = 4

func (b *builder) measure(l *list, wanted int) {
	listed, level := 0, int32(math.MaxInt32)
	for _, entry := range l.contents {
		if entry.target == 0 {
			l.titles++
			continue
		}
		if n := b.byRef[entry.target]; n != nil && n.Page >= 0 {
			listed++
			l.nested = l.nested || entry.number > level
		}
		level = min(level, entry.number)
	}
	l.whole = listed >= minWhole && 2*listed >= wanted && !b.isFolderIndex(*l)
}

// isFolderIndex reports whether most of a list lies in the folder of its page.
func (b *builder) isFolderIndex(l list) bool {
	inside := 0
	for _, entry := range l.contents {
		if entry.target != 0 && b.isBeneath(entry.target, l.self) {
			inside++
		}
	}
	return l.owner != b.home && 2*inside > len(l.contents)
}

func (b *builder) standing(l list) int {
	ranking := []bool{l.whole && l.nested, b.isFolderIndex(l), l.whole && l.owner == b.home, l.whole, l.owner == b.home, true}
	return slices.Index(ranking, true)
}

// elsewhere matches the headings of lists that point away from a page.
var elsewhere = regexp.MustCompile(`(?i)^(?:see also|related|further|next steps?|what.s next|where to|references$|read more|more )`)

// readList ranks the pages of a list, and places those that it is trusted with.
func (b *builder) readList(l list, number int32) {
	top := l.owner
	if l.whole && !l.heads || top == b.home {
		top = b.root
	}
	leads, isListing := leadsInto(l), l.owner.Page >= 0 && b.pages[l.owner.Page].Listing
	var headings, above []nesting
	for i, entry := range l.contents {
		if entry.target == 0 {
			headings, above = within(headings, entry.number), nil
			headings = append(headings, nesting{label: entry.label, level: entry.number})
			continue
		}
		n := b.nodeAt(entry.target)
		if len(headings) > 0 && elsewhere.MatchString(headings[len(headings)-1].label) {
			continue
		}
		above = within(above, entry.number)
		trusted := l.whole || top != b.root && (leads || isListing && !isTopOfBook(n, l) || b.isBeneath(entry.target, l.self))
		// A chapter that was not read cannot name its part, but the home page can.
		trusted = trusted || l.owner == b.home && n.Page < 0 && len(above) > 0
		if n.ranks[inContents].isZero() && (trusted || top == b.root || n.parent == top) {
			n.ranks[inContents] = rank{number, int32(i + 1)}
		}
		switch {
		case !trusted || n.parent != nil:
		case len(above) > 0:
			b.place(n, above[len(above)-1].node, Contents)
		default:
			b.place(n, b.under(top, headings, l.self), Contents)
		}
		above = append(above, nesting{node: n, level: entry.number})
	}
}

// leadsInto reports whether a page goes on to the first page of its list.
func leadsInto(l list) bool {
	first := slices.IndexFunc(l.contents, func(entry step) bool { return entry.target != 0 })
	return first >= 0 && l.contents[first].target == l.next
}

// isTopOfBook recognises a chapter by its having no up link where the list's page
// has one. Release notes may be all links to chapters, and hold none of them.
func isTopOfBook(n *Node, l list) bool {
	return l.up.target != 0 && n.signals != nil && n.signals.prev != 0 && n.signals.up.target == 0
}

type nesting struct {
	node  *Node
	label string
	level int32
}

func within(open []nesting, level int32) []nesting {
	return slices.DeleteFunc(open, func(n nesting) bool { return n.level >= level })
}

// under returns the node of the innermost heading. The H1 is the page itself.
func (b *builder) under(top *Node, headings []nesting, origin ref) *Node {
	for _, h := range headings {
		if h.level > 1 {
			top = b.heading(top, h.label, origin, Contents)
		}
	}
	return top
}
