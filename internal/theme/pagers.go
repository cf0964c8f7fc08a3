package theme

import (
	"fmt"
	"slices"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// A linkLine is a short block near an end of a page that links to the site. It may be a pager, such as
// "Previous: [Clay] | Next: [Glazes]". That is known by each of its labels, since the first page has only half of it.
type linkLine struct {
	Side, Depth int
	Labels      []key
	Targets     key // of its links
}

const (
	maxPagerDepth = 8 // blocks from the end; it bounds a page's memory
	maxPagerLinks = 5
)

func (m masker) linkLinesOf(blocks []prose.Block, side int) (lines []linkLine) {
	seen := map[string]int{}
	for depth := range min(len(blocks), maxPagerDepth) {
		labels, targets := m.labelsOf(blocks[indexOf(blocks, side, depth)])
		line := linkLine{Side: side, Depth: depth, Targets: keyOf(targets)}
		for _, label := range labels {
			seen[label]++ // where most pages end in one bare link, a second one is the author's
			line.Labels = append(line.Labels, keyOf(fmt.Sprint(side, seen[label], label)))
		}
		if labels != nil {
			lines = append(lines, line)
		}
	}
	return lines
}

// labelsOf returns the words around a block's links to the site. A paragraph of bare links has the one label "".
// There are none for a block that points the reader to further reading, as "See also" and a plain list of links do.
func (m masker) labelsOf(b prose.Block) (labels []string, targets string) {
	if b.Kind != markdown.Paragraph && b.Kind != markdown.Item || len(b.Text) > maxLine || !hasLink(b.Text) {
		return nil, ""
	}
	around := []string{""}
	for piece := range pieces(b.Text) {
		if piece.isLink && m.isOnSite(piece.target) {
			around, targets = append(around, ""), targets+piece.target
		} else {
			around[len(around)-1] += piece.text
		}
	}
	if links := len(around) - 1; links == 0 || links > maxPagerLinks ||
		slices.ContainsFunc(around[:links], wording.SeeAlso.Matches) {
		return nil, ""
	}
	for _, text := range around {
		if label := plaintext.Letters(m.withoutOwnTitle(text)); label != "" && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	if labels == nil && b.Kind == markdown.Paragraph {
		labels = []string{""}
	}
	return labels, targets
}

// markPagers gives one key to the lines whose labels most pages have, with different links on each page.
// "Inherits from [Shape]" is no such line, since many pages have the same link.
func markPagers(pages []*Page) {
	const minDistinct = 0.8    // of the pages that have the label
	targets := map[key][]key{} // of each page that has a label
	for _, p := range pages {
		for _, line := range p.survey.LinkLines {
			for _, label := range line.Labels {
				targets[label] = append(targets[label], line.Targets)
			}
		}
	}
	isAuthors := map[key]bool{}
	for label, all := range targets {
		slices.Sort(all)
		distinct := len(slices.Compact(all))
		isAuthors[label] = !isMost(len(all), len(pages)) || float64(distinct) < minDistinct*float64(len(all))
	}
	for _, p := range pages {
		for _, line := range p.survey.LinkLines {
			if !slices.ContainsFunc(line.Labels, func(label key) bool { return isAuthors[label] }) {
				e := &p.survey.Edges[line.Side][line.Depth]
				e.Key = keyOf(blank + "pager")
				e.IsTied = e.IsTied && e.Kind != markdown.Item // it is no part of the author's list beside it
			}
		}
	}
}
