package prose

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/wording"
)

const (
	// edgeBlocks is how many blocks are compared at each end of a page. Where all
	// are shared, they are content, such as the methods that every type has.
	edgeBlocks = 16
	// minSharing is the fewest pages that make a block boilerplate; it must be on most pages too.
	minSharing = 3
	// A table is content unless the site has this many pages: a few may well have the same prices or hours.
	minForTables = 10
)

// Edges are the blocks that open and close a page, each list from the edge
// inwards. The page's title is not among them.
type Edges struct {
	opening, closing []edge
	count            int // of the page's blocks, less its title
}

// An edge is a block's hash, with its kind in the lowest byte.
type edge uint64

func (e edge) kind() markdown.Kind { return markdown.Kind(e) }

func (e edge) isHeading() bool { return e.kind() == markdown.Heading }

var seed = maphash.MakeSeed()

func edgeOf(b block) edge {
	text := b.text
	if isStamp(b) {
		text = "stamp" // the same block on every page, though its date differs
	}
	return edge(maphash.String(seed, text))<<8 | edge(b.kind)
}

// isStamp recognises a line such as "Last updated on May 3".
func isStamp(b block) bool {
	const longest = 180 // bytes
	if b.kind != markdown.Paragraph || len(b.text) > longest || strings.Contains(b.text, "\n") {
		return false
	}
	hasDate := strings.ContainsAny(b.text, "0123456789")
	return hasDate && (wording.UpdateStamp.Matches(b.text) || wording.BuildStamp.Matches(b.text))
}

// withoutTitle removes the first H1 near the top, or a heading of any level that comes first.
func withoutTitle(all []block) []block {
	for i, b := range all[:min(len(all), edgeBlocks)] {
		if b.isHeading() && (b.level == 1 || i == 0) {
			return slices.Delete(all, i, i+1)
		}
	}
	return all
}

// Survey reads what is needed of a page's whole text.
func Survey(text string) (Shape, Edges) {
	all := slices.Collect(blocks(text))
	shape := shapeOf(all, len(text))
	all = withoutTitle(all)
	size := min(len(all), edgeBlocks)
	both := make([]edge, 2*size)
	for i := range size {
		both[i], both[size+i] = edgeOf(all[i]), edgeOf(all[len(all)-1-i])
	}
	return shape, Edges{both[:size], both[size:], len(all)}
}

// A Trim is how many blocks at each end of a page are boilerplate.
type Trim struct {
	opening, closing uint8
	blocks           int32 // before the closing ones
}

// IsZero reports whether there is nothing to remove.
func (t Trim) IsZero() bool { return t.opening == 0 && t.closing == 0 }

// MayHold reports whether a line of the page may have come from its boilerplate.
func (t Trim) MayHold(line Line) bool {
	return t.opening > 0 && line.Text != "" || t.closing > 0 && line.block > t.blocks
}

// Apply returns the page without its boilerplate.
func (t Trim) Apply(text string) string {
	if t.IsZero() {
		return text
	}
	all := withoutTitle(slices.Collect(blocks(text)))
	var out strings.Builder
	at := 0
	for _, b := range slices.Concat(all[:t.opening], all[len(all)-int(t.closing):]) {
		out.WriteString(text[min(at, b.start):b.start])
		at = len(text) - len(strings.TrimLeft(text[b.end():], "\r\n"))
	}
	out.WriteString(text[at:])
	return strings.TrimRight(out.String(), "\r\n")
}

// Boilerplate finds the blocks that open or close most of the pages. Code is
// never among them, nor a heading that leads to text of the page's own, and no
// page loses all of its text.
func Boilerplate(pages []Edges) []Trim {
	openings := sharedRuns(pages, func(e Edges) []edge { return e.opening })
	closings := sharedRuns(pages, func(e Edges) []edge { return e.closing })
	trims := make([]Trim, len(pages))
	for i, page := range pages {
		opening, closing := openings[i]%edgeBlocks, closings[i]%edgeBlocks // 0 where all are shared
		// The page's own sections begin at a heading: most may well start with "Description".
		if first := slices.IndexFunc(page.opening[:opening], edge.isHeading); first >= 0 {
			opening = first
		}
		if closing > 0 && closing < len(page.closing) && belongsUnder(page.closing[closing], page.closing[closing-1]) {
			closing--
		}
		if keepsText(page, opening, closing) {
			trims[i] = Trim{uint8(opening), uint8(closing), int32(page.count - closing)}
		}
	}
	return trims
}

// belongsUnder reports whether a shared block is the text of the page's own heading above it.
func belongsUnder(above, shared edge) bool {
	return above.isHeading() && !shared.isHeading() && shared.kind() != markdown.Rule
}

func keepsText(page Edges, opening, closing int) bool {
	left := page.count - opening - closing
	if left <= 0 {
		return false
	}
	inner := page.opening[opening:min(opening+left, len(page.opening))]
	return left > len(inner) || slices.ContainsFunc(inner, func(e edge) bool { return !e.isHeading() })
}

// sharedRuns returns, for each page, how many blocks from one edge are shared.
// A block counts only where nothing but shared blocks lies between it and the
// edge, so the count is taken again until it settles.
func sharedRuns(pages []Edges, side func(Edges) []edge) []int {
	runs := make([]int, len(pages))
	for i, page := range pages {
		runs[i] = len(side(page))
	}
	for changed, round := true, 0; changed && round < edgeBlocks; round++ {
		common := commonBlocks(pages, side, runs)
		changed = false
		for i, page := range pages {
			if end := slices.IndexFunc(side(page)[:runs[i]], func(e edge) bool { return !common[e] }); end >= 0 {
				runs[i], changed = end, true
			}
		}
	}
	return runs
}

// commonBlocks returns the blocks, other than code, that are in the runs of most pages.
func commonBlocks(pages []Edges, side func(Edges) []edge, runs []int) map[edge]bool {
	var all []edge
	for i, page := range pages {
		run := side(page)[:runs[i]]
		for j, e := range run {
			isContent := e.kind() == markdown.Code || e.kind() == markdown.Table && len(pages) < minForTables
			if !isContent && !slices.Contains(run[:j], e) {
				all = append(all, e)
			}
		}
	}
	slices.Sort(all)
	least := max(minSharing, len(pages)/2+1)
	common := map[edge]bool{}
	for i := 0; i+least <= len(all); i++ {
		if all[i] == all[i+least-1] {
			common[all[i]] = true
		}
	}
	return common
}
