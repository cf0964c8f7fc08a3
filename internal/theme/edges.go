package theme

import (
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
)

const (
	// edgeBlocks is how many blocks are compared at each end of a page. No theme writes that many. If pages share
	// all of them, they are content, such as the methods that every type inherits.
	edgeBlocks = 16
	// A table is content unless the site has this many pages: a few may well have the same prices or hours.
	minForTables = 10
)

// The two ends of a page.
const opening, closing = 0, 1

// An edge is one block near the start or the end of a page.
type edge struct {
	Key         key
	Kind        markdown.Kind `json:",omitzero"`
	IsNotice    bool          `json:",omitzero"` // it may be a warning that an author gives on many pages
	IsTied      bool          `json:",omitzero"` // it must stay if the next block inwards does
	StandsAlone bool          `json:",omitzero"` // it is a sentence or has a link, and so is no label for its neighbour
}

// edgesOf returns the blocks at one end of a page, from that end inwards.
func (m masker) edgesOf(blocks []prose.Block, side int) []edge {
	edges := make([]edge, min(len(blocks), edgeBlocks))
	for depth := range edges {
		at := indexOf(blocks, side, depth)
		b := blocks[at]
		e := edge{Kind: b.Kind, IsNotice: b.Kind == markdown.Quote, StandsAlone: standsAlone(b) && !isTerm(b)}
		if side == opening {
			e.Key, e.IsTied = m.openingKeyOf(b), at+1 < len(blocks) && belongTogether(b, blocks[at+1])
			e.IsNotice = e.IsNotice || isSentence(b) && !hasLink(b.Text)
		} else {
			e.Key, e.IsTied = m.closingKeyOf(b), at > 0 && belongTogether(blocks[at-1], b)
		}
		edges[depth] = e
	}
	return edges
}

// indexOf returns the index of the block that has so many others between it and one end of the page.
func indexOf(blocks []prose.Block, side, depth int) int {
	if side == closing {
		return len(blocks) - 1 - depth
	}
	return depth
}

// belongTogether reports whether two blocks in a row must both stay if either does: a heading or a lead-in and
// what it introduces, or two of a series. So --help stays at the end of each command's options.
func belongTogether(first, second prose.Block) bool {
	if first.IsHeading() {
		return !second.IsHeading() && second.Kind != markdown.Rule
	}
	isLeadIn := first.Kind == markdown.Paragraph && strings.HasSuffix(first.Text, ":")
	return isLeadIn || isInList(first) && isInList(second) || isTerm(first) && isTerm(second)
}

func isInList(b prose.Block) bool { return b.Kind == markdown.Item || isIndented(b) }

// isTerm recognises a paragraph that opens with code, as an option of a command does.
func isTerm(b prose.Block) bool {
	return b.Kind == markdown.Paragraph && strings.HasPrefix(strings.TrimLeft(b.Text, "*"), "`")
}

// findTrims sets each page's trim at one end, which is the number of blocks there that are the theme's.
// A block counts only where nothing but the theme's blocks lies between it and that end. So every trim
// starts at zero, and grows by one block whenever enough pages have come to that same block.
func findTrims(pages []*Page, side int) {
	reached := map[key]int{} // on how many pages the trim has come to a block
	reach := func(p *Page) {
		if edges := p.survey.Edges[side]; p.trims[side] < len(edges) {
			reached[edges[p.trims[side]].Key]++
		}
	}
	for _, p := range pages {
		reach(p)
	}
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for _, p := range pages {
			if next := p.survey.Edges[side][p.trims[side]:]; len(next) > 0 && next[0].isThemes(side, reached, len(pages)) {
				p.trims[side]++
				hasGrown = true
				reach(p)
			}
		}
	}
}

// isThemes is never true of code, nor of a heading at the top: most pages may well start with "Description".
func (e edge) isThemes(side int, reached map[key]int, pages int) bool {
	switch {
	case e.Kind == markdown.Code,
		e.Kind == markdown.Heading && side == opening,
		e.Kind == markdown.Table && pages < minForTables:
		return false
	case e.IsNotice:
		return isNearlyAll(reached[e.Key], pages)
	}
	return isMost(reached[e.Key], pages)
}

// spareOwnText shortens a page's trims until they separate no blocks that belong together.
// It cancels them if the page would be left with nothing but headings.
func (p *Page) spareOwnText() {
	for side, edges := range p.survey.Edges {
		for p.trims[side] > 0 && edges[p.trims[side]-1].IsTied && p.trims[side] < edgeBlocks {
			p.trims[side]--
		}
		if p.trims[side] == edgeBlocks {
			p.trims[side] = 0
		}
	}
	left := max(p.survey.Blocks-p.trims[opening]-p.trims[closing], 0)
	inner := p.survey.Edges[opening][p.trims[opening]:]
	if left <= len(inner) && !slices.ContainsFunc(inner[:left], func(e edge) bool { return e.Kind != markdown.Heading }) {
		p.trims = [2]int{}
	}
}

// trimmedKeys returns those of the sentences and links that the page loses at its ends.
func (p *Page) trimmedKeys() (keys []key) {
	for side, edges := range p.survey.Edges {
		for _, e := range edges[:p.trims[side]] {
			if e.StandsAlone {
				keys = append(keys, e.Key)
			}
		}
	}
	return keys
}
