package theme

import (
	"slices"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
)

const (
	// edgeBlocks is how many blocks are compared at each end of a page. Where all
	// are shared, they are content, such as the methods that every type has.
	edgeBlocks = 16
	// minSharing is the fewest pages that make a block the theme's; it must be on most pages too.
	minSharing = 3
	// A table is content unless the site has this many pages: a few may well have the same prices or hours.
	minForTables = 10
)

// isMost reports whether so many pages of a site show that a block is the theme's.
func isMost(count, pages int) bool { return count >= minSharing && 2*count > pages }

// edges are the blocks that open and close a page, each list from the edge
// inwards. The page's title is not among them.
type edges struct {
	opening, closing []edge
	templates        []templateUse // of those blocks
	count            int           // of the page's blocks, less its title
}

// An edge is a block's key, with its kind in the lowest byte.
type edge uint64

func newEdge(k key, kind markdown.Kind) edge { return edge(k)<<8 | edge(kind) }

func (e edge) kind() markdown.Kind { return markdown.Kind(e) }

func (e edge) isHeading() bool { return e.kind() == markdown.Heading }

// A templateUse is an edge that may be a template's line.
type templateUse struct {
	edge              *edge
	template, targets key
}

func (m masker) edgesOf(blocks []prose.Block) edges {
	size := min(len(blocks), edgeBlocks)
	both := make([]edge, 2*size)
	e := edges{opening: both[:size], closing: both[size:], count: len(blocks)}
	for i := range size {
		e.set(&e.opening[i], m.openingKeysOf(blocks[i]), i)
		e.set(&e.closing[i], m.closingKeysOf(blocks[len(blocks)-1-i]), i)
	}
	return e
}

func (e *edges) set(to *edge, k keys, depth int) {
	const maxDepth = 6 // blocks from the edge; it bounds a page's memory
	*to = newEdge(k.words, k.kind)
	if k.template != 0 && depth < maxDepth {
		e.templates = append(e.templates, templateUse{to, k.template, k.targets})
	}
}

// findTemplates returns the lines that most pages have at an edge, each with links of
// its own, as a pager is. "Inherits from [Shape]" is none: many pages have the same.
func findTemplates(pages []*Page) map[key]bool {
	const minDistinct = 0.8 // of the pages that have it
	type use struct{ template, targets key }
	onPages, distinct, seen := map[key]int{}, map[key]int{}, map[use]bool{}
	for _, p := range pages {
		for i, u := range p.edges.templates {
			isSame := func(earlier templateUse) bool { return earlier.template == u.template }
			if !slices.ContainsFunc(p.edges.templates[:i], isSame) {
				onPages[u.template]++
			}
			if !seen[use{u.template, u.targets}] {
				seen[use{u.template, u.targets}] = true
				distinct[u.template]++
			}
		}
	}
	templates := map[key]bool{}
	for template, count := range onPages {
		if isMost(count, len(pages)) && float64(distinct[template]) >= minDistinct*float64(count) {
			templates[template] = true
		}
	}
	return templates
}

// A trim is how many blocks at each end of a page are the theme's.
type trim struct{ opening, closing int }

// findTrims finds the blocks that open or close most of the pages. Code is never
// among them, nor a heading that leads to text of the page's own, and no page
// loses all of its text.
func findTrims(pages []*Page, templates map[key]bool) []trim {
	openings, closings := make([][]edge, len(pages)), make([][]edge, len(pages))
	for i, p := range pages {
		for _, u := range p.edges.templates {
			if templates[u.template] {
				*u.edge = newEdge(u.template, markdown.Paragraph)
			}
		}
		openings[i], closings[i] = p.edges.opening, p.edges.closing
	}
	openings, closings = sharedRuns(openings), sharedRuns(closings)
	trims := make([]trim, len(pages))
	for i, p := range pages {
		t := trim{p.edges.openingTrim(openings[i]), p.edges.closingTrim(closings[i])}
		if p.edges.keepsText(t) {
			trims[i] = t
		}
	}
	return trims
}

func (edges) openingTrim(shared []edge) int {
	if len(shared) == edgeBlocks {
		return 0
	}
	// The page's own sections begin at a heading: most may well start with "Description".
	if heading := slices.IndexFunc(shared, edge.isHeading); heading >= 0 {
		return heading
	}
	return len(shared)
}

func (e edges) closingTrim(shared []edge) int {
	size := len(shared)
	if size == 0 || size == edgeBlocks {
		return 0
	}
	// What stands alone under a heading of the page's own belongs to that.
	innermost := shared[size-1]
	isUnderOwnHeading := size < len(e.closing) && e.closing[size].isHeading()
	if isUnderOwnHeading && !innermost.isHeading() && innermost.kind() != markdown.Rule {
		return size - 1
	}
	return size
}

func (e edges) keepsText(t trim) bool {
	left := e.count - t.opening - t.closing
	if left <= 0 {
		return false
	}
	inner := e.opening[t.opening:min(t.opening+left, len(e.opening))]
	return left > len(inner) || slices.ContainsFunc(inner, func(e edge) bool { return !e.isHeading() })
}

// sharedRuns cuts each page's blocks, from one edge inwards, down to those that are
// shared. A block counts only where nothing but shared blocks lies between it and
// the edge, so the count is taken again until it settles.
func sharedRuns(runs [][]edge) [][]edge {
	for range edgeBlocks {
		common, changed := commonBlocks(runs), false
		for i, run := range runs {
			if end := slices.IndexFunc(run, func(e edge) bool { return !common[e] }); end >= 0 {
				runs[i], changed = run[:end], true
			}
		}
		if !changed {
			break
		}
	}
	return runs
}

// commonBlocks returns the blocks, other than code, that are in the runs of most pages.
func commonBlocks(runs [][]edge) map[edge]bool {
	var all []edge
	for _, run := range runs {
		for i, e := range run {
			isContent := e.kind() == markdown.Code || e.kind() == markdown.Table && len(runs) < minForTables
			if !isContent && !slices.Contains(run[:i], e) {
				all = append(all, e)
			}
		}
	}
	slices.Sort(all) // counting in a sorted slice takes a fraction of a map's memory
	common := map[edge]bool{}
	first := 0
	for i, e := range all {
		if e != all[first] {
			first = i
		}
		if isMost(i-first+1, len(runs)) {
			common[e] = true
		}
	}
	return common
}
