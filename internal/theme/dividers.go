package theme

import (
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
)

// dividers are the lines that a page repeats between its sections, such as "Back to top".
// They are the theme's if most pages that have sections repeat them so.
//
// The rule would wrongly catch a line with which an author ends every section of most pages.
type dividers struct {
	hasSections bool
	keys        []key
}

// minSections is how many a page needs to show what stands between them.
const minSections = 2

// dividersOf takes a page's blocks without its title.
func (m masker) dividersOf(blocks []prose.Block) dividers {
	headings := topHeadings(blocks)
	if len(headings) < minSections {
		return dividers{}
	}
	counts := map[key]int{}
	for _, at := range headings {
		counts[m.dividerKey(blocks, at-1)]++
		counts[m.dividerKey(blocks, at+1)]++
	}
	counts[m.dividerKey(blocks, len(blocks)-1)]++
	delete(counts, 0)
	d := dividers{hasSections: true}
	for k, count := range counts {
		const share = 0.9 // of the sections
		if count >= minSections && float64(count) >= share*float64(len(headings)-1) {
			d.keys = append(d.keys, k)
		}
	}
	return d
}

// topHeadings returns the places of the headings of the highest level that there is.
func topHeadings(blocks []prose.Block) []int {
	var places []int
	for i, b := range blocks {
		switch {
		case !b.IsHeading():
		case len(places) == 0 || b.Level < blocks[places[0]].Level:
			places = []int{i}
		case b.Level == blocks[places[0]].Level:
			places = append(places, i)
		}
	}
	return places
}

// dividerKey is zero unless a block may be a divider: a short paragraph
// that ends a section, or opens one with a link. A label such as "Parameters" opens
// one too, and a paragraph that is all of a section is its text.
func (m masker) dividerKey(blocks []prose.Block, at int) key {
	if at < 0 || at >= len(blocks) || blocks[at].Kind != markdown.Paragraph || len(blocks[at].Text) > maxLine {
		return 0
	}
	opens := at == 0 || blocks[at-1].IsHeading()
	ends := at == len(blocks)-1 || blocks[at+1].IsHeading()
	if !opens && !ends {
		return 0
	}
	k := m.keysOf(blocks[at])
	switch {
	case opens && !k.hasLink:
		return 0
	case k.template != 0 && k.hasLabels && !endsSentence(blocks[at].Text):
		return k.template
	}
	return k.words
}

func findDividers(pages []*Page) map[key]bool {
	counts, withSections := map[key]int{}, 0
	for _, p := range pages {
		if p.dividers.hasSections {
			withSections++
		}
		for _, k := range p.dividers.keys {
			counts[k]++
		}
	}
	found := map[key]bool{}
	for k, count := range counts {
		if isMost(count, withSections) {
			found[k] = true
		}
	}
	return found
}
