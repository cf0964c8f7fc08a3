package group

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// minCoverage is the percentage of pages that the navigation must place to be used unasked.
const minCoverage = 50

// A navigation turns the site's tree into sections.
type navigation struct {
	*site
	all     []*page // as the tree numbers them
	paths   folders
	ordered []*page
	loose   []*page // at the top of the tree, with nothing beneath
	strays  map[*page]bool
}

// byNavigation returns the pages in reading order, or nil if the navigation does not cover the site.
func (s *site) byNavigation(pages, optional []*page, paths folders) []*page {
	n := navigation{site: s, all: slices.Concat(pages, optional), paths: paths, strays: map[*page]bool{}}
	top := n.buildTree()
	placed := 0
	for _, branch := range top {
		for _, node := range branch.All() {
			if p := n.pageAt(node); p != nil && (node.Source != nav.Unplaced || len(node.Children) > 0) {
				placed++
			}
		}
	}
	if placed == 0 && s.opts.By == ByNav && len(pages) > 1 {
		s.opts.Warn.Send("--explain shows each page's place",
			"the pages have no navigation to follow, so their folders are the sections")
	}
	if placed == 0 || s.opts.By != ByNav && 100*placed < minCoverage*len(pages) {
		return nil
	}
	top = n.unwrap(top)
	titles := n.sectionTitles(top)
	for i, node := range top {
		n.placeBranch(node, titles[i])
	}
	n.placeLoose()
	n.keepOnePageChapters(top)
	return s.indexesFirst(n.ordered, paths)
}

// buildTree returns the top level of the site's tree.
func (n *navigation) buildTree() []*nav.Node {
	pages, skipped := make([]nav.Page, len(n.all)), make([]*nav.Position, len(n.skipped))
	for i, p := range n.all {
		pages[i] = nav.Page{
			Position: p.nav, Copies: p.copies,
			Home: p == n.home, Listing: p.shape.Listing, Secondary: p.secondary != "",
		}
	}
	for i, p := range n.skipped {
		skipped[i] = p.nav
	}
	return n.index.Build(pages, skipped)
}

// pageAt returns nil for a heading, and for a page that goes to Optional.
func (n *navigation) pageAt(node *nav.Node) *page {
	if node.Page < 0 || n.all[node.Page].secondary != "" {
		return nil
	}
	return n.all[node.Page]
}

func (n *navigation) pagesUnder(node *nav.Node) (pages []*page) {
	for _, inner := range node.All() {
		if p := n.pageAt(inner); p != nil {
			pages = append(pages, p)
		}
	}
	return pages
}

func isBranch(node *nav.Node) bool { return len(node.Children) > 0 }

func countBranches(nodes []*nav.Node) int {
	return len(slices.DeleteFunc(slices.Clone(nodes), func(node *nav.Node) bool { return !isBranch(node) }))
}

// unwrap replaces a branch that is all of the manual with its own branches.
func (n *navigation) unwrap(top []*nav.Node) []*nav.Node {
	alone := countBranches(top) == 1
	for i, node := range top {
		if !isBranch(node) || 2*len(n.pagesUnder(node)) < len(n.all) {
			continue
		}
		title := n.titleOf(node)
		isSite := strings.HasPrefix(n.name, title) && (node.Page < 0 || title == n.name)
		isManual := countBranches(node.Children) > 1 && (alone || wording.ManualTitle.Matches(title))
		if isSite || isManual {
			head := *node
			head.Children = nil
			return n.unwrap(slices.Concat(top[:i], []*nav.Node{&head}, node.Children, top[i+1:]))
		}
	}
	return top
}

// titleOf names a branch.
func (n *navigation) titleOf(node *nav.Node) string {
	title := node.Label
	if node.Page >= 0 {
		p := n.all[node.Page]
		title = cmp.Or(title, p.title)
		f := n.paths.of[p]
		listsFolder := node.Label == "" && isBranch(node) && node.Children[0].Source == nav.Contents
		if f != nil && f.index == p && (listsFolder || wording.FrontPageTitle.Matches(title)) {
			return n.paths.titleOf(f)
		}
	}
	return lowerCapitals(strings.TrimRight(prose.Unnumbered(title), ": "))
}

// lowerCapitals puts a heading that is all in capitals, as a manual page's are, into sentence case.
func lowerCapitals(title string) string {
	const longestAcronym = 5
	if title != strings.ToUpper(title) || len(title) <= longestAcronym || strings.ContainsAny(title, "_/0123456789") {
		return title
	}
	return sentenceCase(strings.Fields(strings.ToLower(title)))
}

// sectionTitles names the top branches. Two products may each have a "Getting
// started", and their folders then tell the two apart.
func (n *navigation) sectionTitles(top []*nav.Node) []string {
	titles, folders := make([]string, len(top)), make([]*folder, len(top))
	first, clashes := map[string]*folder{}, map[string]bool{}
	for i, node := range top {
		if !isBranch(node) {
			continue
		}
		titles[i] = n.titleOf(node)
		if pages := n.pagesUnder(node); len(pages) > 0 {
			folders[i] = n.paths.sectionOf(pages[0])
		}
		if other, seen := first[titles[i]]; !seen {
			first[titles[i]] = folders[i]
		} else if other != folders[i] {
			clashes[titles[i]] = true
		}
	}
	for i, title := range titles {
		if clashes[title] && folders[i] != nil && n.paths.titleOf(folders[i]) != title {
			titles[i] = n.paths.titleOf(folders[i]) + ": " + title
		}
	}
	return titles
}

func (n *navigation) placeBranch(top *nav.Node, title string) {
	if p := n.pageAt(top); p != nil && !isBranch(top) {
		n.ordered, n.loose = append(n.ordered, p), append(n.loose, p)
		n.strays[p] = top.Source == nav.Unplaced && p != n.home
		return
	}
	var visit func(node *nav.Node, depth int, parent, subsection string)
	visit = func(node *nav.Node, depth int, parent, subsection string) {
		var name string
		if isBranch(node) {
			name = n.titleOf(node)
		}
		if depth == 2 && name != title && len(top.Children) > 1 {
			subsection = name
		}
		if p := n.pageAt(node); p != nil {
			p.section, p.subsection, p.depth, p.parent = title, subsection, depth, parent
			p.why = "the head of its section"
			if depth > 1 {
				p.why = "under " + parent + ", by " + string(node.Source)
			}
			if p.notes == "" {
				p.notes = n.listChildren(node)
			}
			n.ordered = append(n.ordered, p)
		}
		for _, child := range node.Children {
			visit(child, depth+1, name, subsection)
		}
	}
	visit(top, 1, "", "")
}

// listChildren describes a page that has no words of its own by what it heads.
func (n *navigation) listChildren(node *nav.Node) string {
	var titles []string
	for _, child := range node.Children[:min(len(node.Children), prose.MaxLength)] {
		if child.Page >= 0 {
			titles = append(titles, n.all[child.Page].title)
		} else {
			titles = append(titles, child.Label)
		}
	}
	return prose.List(titles)
}
