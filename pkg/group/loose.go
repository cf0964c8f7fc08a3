package group

import (
	"slices"

	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// Up to maxStrays pages that nothing places join the default section. More
// would bury the site's own first chapters, and go last instead.
const (
	maxStrays    = 10
	straySection = "Other pages"
)

const appendixSection = "Appendices"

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

// More than maxOnePageChapters in a row are too many to make a section of each.
const maxOnePageChapters = 2

// keepReadingOrder gives sections to the pages that stand after a chapter and head nothing,
// where the default section would move them to the front.
func (n *navigation) keepReadingOrder(top []*nav.Node) {
	if n.opts.setsDefaultSection() {
		return
	}
	var runs [][]*page // one after each chapter
	single := 0
	for _, node := range top {
		p := n.pageOf(node)
		switch {
		case node.Source == nav.Unplaced:
		case headsSection(node):
			runs = append(runs, nil)
		case runs != nil && p != nil && p.section == "" && !p.listsSite && !p.isFeed && !n.isInTopBar(p):
			runs[len(runs)-1] = append(runs[len(runs)-1], p)
			single++
		}
	}
	for i, run := range runs {
		isShort, isLast := len(run) <= maxOnePageChapters, i == len(runs)-1
		// Where most chapters are one page, a section for each would bury the others.
		isBook := !isLast && single <= len(runs) && !slices.ContainsFunc(run, func(p *page) bool { return !p.nav.HasPager() })
		areAppendices := !isShort && 4*i >= 3*(len(runs)-1) && slices.ContainsFunc(run, isBackMatter) // near the end
		for _, p := range run {
			switch {
			case areAppendices:
				p.section, p.why = appendixSection, "after the chapters, with a glossary, a licence or an appendix"
			case isShort, isBook:
				p.section, p.why = p.sectionName(), "a chapter of one page"
			case isLast:
				p.section, p.why = straySection, "after the last chapter"
			default:
				p.section, p.why = nameOfRun(run), "one of several chapters of one page"
			}
		}
	}
}

func isBackMatter(p *page) bool {
	return wording.BackMatter.Matches(p.title) || wording.BackMatter.Matches(p.heading)
}

func (p *page) sectionName() string { return sectionName(p.title, p.nav.HasPager()) }

func nameOfRun(run []*page) string {
	return run[0].sectionName() + " – " + run[len(run)-1].sectionName()
}

// setAsideLeftovers sends to Optional a table of contents, whose work the index now does, and
// a scrap that nothing leads to and that has no title of its own, such as a file that other pages include.
func (n *navigation) setAsideLeftovers() {
	const minAlike = 5 // pages with one title
	byTitle := groupBy(n.loose, titleOf)
	for _, p := range n.loose {
		switch {
		case p.listsSite:
			p.secondary = "a table of contents"
		case n.strays[p] && p.fromHTML && (p.untitled || len(byTitle[p.title]) >= minAlike && p.isAtTop()):
			p.secondary = "no title of its own, and not in the navigation"
		}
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
