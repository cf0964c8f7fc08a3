package theme

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Changes reports whether [Page.Apply] has anything to do.
func (p *Page) Changes() bool {
	return p.trims != [2]int{} || len(p.site.dividers)+len(p.site.trimmed) > 0 || p.hasOwn || p.hasStray
}

// Apply returns the record without the theme's blocks, with the author's put
// back, and with the count of what is still left out. It calls onRemove with the Markdown of each block that goes.
func (p *Page) Apply(record stream.Record, onRemove func(block string)) (stream.Record, error) {
	// With a blank line after it, the end is like the start of any block.
	text := strings.TrimRight(record.Text(stream.Markdown), "\r\n") + "\n\n"
	blocks := prose.Blocks(text)
	var edits []markdown.Edit
	for _, b := range p.themesBlocks(withoutTitle(blocks), p.lineOf(record.Text(stream.Description))) {
		onRemove(b.Text)
		end := len(text) - len(strings.TrimLeft(text[b.End():], "\r\n"))
		edits = append(edits, markdown.Edit{Span: markdown.Span{Start: b.Start, End: end}})
	}
	if p.hasOwn {
		removals, err := p.removals()
		if err != nil {
			return record, err
		}
		insertions, leftOut := p.restore(text, blocks, removals)
		edits, record = append(edits, insertions...), record.WithInt(stream.LeftOut, leftOut)
	}
	return record.WithText(stream.Markdown, strings.TrimRight(markdown.Apply(text, edits), "\r\n")), nil
}

// themesBlocks returns the blocks to remove, given a page's blocks without its title.
func (p *Page) themesBlocks(blocks []prose.Block, description line) []prose.Block {
	var atEnds, within []prose.Block
	for i, b := range blocks {
		if i < p.trims[opening] || i >= len(blocks)-p.trims[closing] {
			atEnds = append(atEnds, b)
		} else if len(p.site.dividers) > 0 && p.site.dividers[p.dividerKey(blocks, i)] || p.isStray(b, description) {
			within = append(within, b)
		}
	}
	if len(atEnds)+len(within) == len(blocks) { // no page loses all of its text
		return atEnds
	}
	return append(atEnds, within...)
}

// isStray reports whether a block was removed from most other pages, by this package or by extraction.
// The site's motto stays on the page whose description it is, which is usually the home page.
func (p *Page) isStray(b prose.Block, description line) bool {
	if b.Kind != markdown.Paragraph && b.Kind != markdown.Quote || isIndented(b) || len(b.Text) > maxLine {
		return false
	}
	if p.hasStray {
		if l := p.lineOf(b.Text); p.site.shared[l.whole].isOnMost && l.start != description.start {
			return true
		}
	}
	return len(p.site.trimmed) > 0 && p.site.trimmed[p.keyOfBlock(b)]
}
