package nav

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
)

// applyMenuFiles gives a trail to each page that a file of menus lists, as if the page had that sidebar.
func (b *builder) applyMenuFiles() {
	for _, file := range b.menuFiles {
		var trail []step
		for i, s := range file.tree {
			trail = append(trail[:min(len(trail), int(max(s.number, 0)))], s)
			trail[len(trail)-1].number = int32(i + 1)
			if n := b.byRef[s.target]; n != nil && len(n.trail) == 0 {
				n.trail, n.sidebar, n.Label = slices.Clone(trail), file.self, s.label
			}
		}
	}
}

// separateSidebars tells apart the sidebars that have the same labels, as those of two languages'
// SDKs may. That shows when two pages claim the same entry. The first folder in which their
// addresses differ, such as go/ and rust/, then becomes part of each sidebar's identity.
func (b *builder) separateSidebars() {
	paths := map[string][]string{} // of the page that claimed each entry last
	differsAt := map[ref]int{}     // for each sidebar to split, the index of the folder that tells its copies apart
	for _, n := range b.read {
		if len(n.trail) == 0 || n.sidebar == 0 {
			continue
		}
		path, entry := strings.Split(b.places[n.self], "/"), strconv.Itoa(int(n.sidebar))
		for _, s := range n.trail {
			entry += "\n" + strconv.Itoa(int(s.number)) + s.label
		}
		if other := paths[entry]; other != nil {
			at := 0
			for at < min(len(path), len(other))-1 && path[at] == other[at] {
				at++
			}
			differsAt[n.sidebar] = min(at, cmp.Or(differsAt[n.sidebar], at))
		}
		paths[entry] = path
	}
	for _, n := range b.read {
		if at, isShared := differsAt[n.sidebar]; isShared {
			path := strings.Split(b.places[n.self], "/")
			n.sidebar = b.ref(b.places[n.sidebar], "/"+path[min(at, len(path)-1)])
		}
	}
}

// A tab is an entry of the top bar that leads to a page of the site.
type tab struct {
	step
	at   int32
	menu string // the label of the drop-down menu that it is in, or its own
}

// chooseTabs takes the home page's top bar, or else the one that leads to the most pages.
func (b *builder) chooseTabs() (tabs []tab) {
	if b.home != nil {
		if tabs = b.tabsOf(b.home.bar); len(tabs) > 1 { // more than a logo
			return tabs
		}
	}
	// Pages that were skipped do not count, or the bar of a version that is marked noindex could win.
	countPages := func(tabs []tab) int {
		return len(slices.DeleteFunc(slices.Clone(tabs), func(t tab) bool { return b.pageAt(t.target) == nil }))
	}
	for _, bar := range b.bars {
		if other := b.tabsOf(bar); countPages(other) > countPages(tabs) {
			tabs = other
		}
	}
	return tabs
}

// tabsOf leaves out a menu of versions.
func (b *builder) tabsOf(bar []step) (tabs []tab) {
	var menu string
	for i, s := range bar {
		if s.number == 0 {
			menu = s.label
		}
		isUnreleased := s.number > 0 && address.MayBeVersion(strings.ToLower(menu)) // a drop-down menu named "Next"
		if b.byRef[s.target] != nil && !IsVersionLabel(menu) && !address.IsVersion(menu) && !isUnreleased {
			tabs = append(tabs, tab{s, int32(i + 1), menu})
		}
	}
	return tabs
}

// findParts adds a heading for each sidebar that the top bar leads to, with the label of its tab. If several tabs
// lead into one sidebar, the heading takes the label of their drop-down menu, or else has none.
func (b *builder) findParts(tabs []tab) {
	first := map[ref]tab{}
	for _, t := range tabs {
		n := b.byRef[t.target]
		sidebar := b.sidebarAt(n)
		part := b.parts[sidebar]
		switch {
		case sidebar == 0:
			continue
		case part == nil:
			part = b.headingFor(b.root, t.label, sidebar, TopBar)
			b.parts[sidebar], first[sidebar], part.ranks[inTopBar] = part, t, rank{at: t.at}
		case first[sidebar].target == t.target:
		case first[sidebar].menu == t.menu && part.Label != "":
			part.Label = t.menu
		default:
			part.Label = ""
		}
		if n.Home { // the tab is the logo, or "Home"
			part.Label = ""
		}
		part.Tab = part.Label
		if n.sidebar == 0 { // a front page with no sidebar of its own comes first in the part
			b.place(n, part, TopBar)
			n.ranks[inSidebar] = rank{int32(sidebar), 1}
		}
	}
}

// sidebarAt returns a page's sidebar or, if it has none, the only one in its folder. Zero is none.
func (b *builder) sidebarAt(n *Node) (sidebar ref) {
	if n.sidebar != 0 || n.Home {
		return n.sidebar
	}
	for _, inner := range b.read {
		if inner.sidebar != 0 && inner.sidebar != sidebar && b.isBeneath(inner.self, n.self) {
			if sidebar != 0 {
				return 0
			}
			sidebar = inner.sidebar
		}
	}
	return sidebar
}

// placeTabs takes the pages of the top bar that no sidebar has. Those of a drop-down menu go under its label.
func (b *builder) placeTabs(tabs []tab) {
	for _, t := range tabs {
		n := b.byRef[t.target]
		if n.parent != nil && n.parent != b.root || n.Home || n.Tab != "" {
			continue
		}
		n.Tab, n.ranks[inTopBar] = t.label, rank{at: t.at}
		if t.number > 0 {
			b.place(n, b.headingFor(b.root, t.menu, 0, TopBar), TopBar)
		} else if !n.HasPager() { // it stays at the top, even if another page lists it
			b.place(n, b.root, TopBar)
		}
	}
}
