package group

import (
	"slices"

	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// Up to maxStrays pages that nothing places join the default section. More
// would bury the site's own first chapters, and go last instead.
const (
	maxStrays    = 10
	straySection = "Other pages"
)

// placeLoose sends each page that heads nothing to the section that has the
// other pages of its folder, or else to its folder's own.
func (n *navigation) placeLoose() {
	sections := n.sectionsOfFolders()
	var strays []*page
	for _, p := range n.loose {
		n.placeByFolder(p, n.paths)
		for _, f := range n.paths.chain(p) {
			if sections[f] != "" && p != n.home {
				p.section, p.subsection, p.why = sections[f], "", "with the rest of the folder "+f.name+"/"
			}
		}
		if f := n.paths.sectionOf(p); n.strays[p] && f != nil && n.isLoneFolder(f) {
			p.section, p.subsection, p.why = "", "", "not in the navigation, and alone in its folder"
		}
		if p.section == "" && n.strays[p] {
			strays = append(strays, p)
		}
	}
	hasBranches := len(n.loose) < len(n.ordered)
	if len(strays) > maxStrays && hasBranches && !n.opts.setsDefaultSection() {
		for _, p := range strays {
			p.section, p.depth, p.why = straySection, 2, "not in the navigation, and no folder"
		}
		isMoved := func(p *page) bool { return n.strays[p] && p.section == straySection }
		n.ordered = append(slices.DeleteFunc(n.ordered, isMoved), strays...)
	}
}

// isLoneFolder reports whether a folder is too slight to be a section. On a
// small site, one page is a fair share.
func (n *navigation) isLoneFolder(f *folder) bool {
	const smallSite = 50 // pages
	return f.total == 1 && f.index == nil && len(n.ordered) > smallSite && !wording.SelfEvidentPath.Matches(f.name)
}

// keepOnePageChapters makes a section of a page that stands between two
// chapters, where the default section would take it out of the reading order.
func (n *navigation) keepOnePageChapters(top []*nav.Node) {
	if n.opts.setsDefaultSection() {
		return
	}
	const maxRun = 2 // more in a row are a list of odds and ends
	var run []*page
	begun := false
	for _, node := range top {
		isPlaced := node.Source != nav.Unplaced
		if !isBranch(node) {
			if p := n.pageAt(node); isPlaced && p != nil && p.section == "" && !n.isInTopBar(p) {
				run = append(run, p)
			}
			continue
		}
		if begun && len(run) <= maxRun && isPlaced {
			for _, p := range run {
				p.section, p.why = prose.Unnumbered(p.title), "a chapter of one page"
			}
		}
		run, begun = nil, true
	}
}

func (n *navigation) isInTopBar(p *page) bool {
	return n.home != nil && n.home.nav.HasInTopBar(p.nav, len(n.all))
}

// sectionsOfFolders finds the folders that lie, for over two thirds, in one section.
func (n *navigation) sectionsOfFolders() map[*folder]string {
	type share struct {
		folder  *folder
		section string
	}
	shares, totals := map[share]int{}, map[*folder]int{}
	for _, p := range n.ordered {
		if p.section == "" {
			continue
		}
		for _, f := range n.paths.chain(p) {
			shares[share{f, p.section}]++
			totals[f]++
		}
	}
	sections := map[*folder]string{}
	for s, pages := range shares {
		if 3*pages > 2*totals[s.folder] {
			sections[s.folder] = s.section
		}
	}
	return sections
}
