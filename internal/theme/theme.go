// Package theme tells what a theme repeats from what an author wrote, by looking at
// the whole site. A block that recurs from page to page is the theme's, and is
// removed. Prose that only one page has is the author's, and is put back if
// extraction removed it on a guess.
//
// Call [Survey] on each page as it arrives, [Judge] on all that are kept, and then
// [Page.Apply]. A page takes a fixed amount of memory; the rest waits in a file.
package theme

import (
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/spool"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// LeftOutField names the field of a page record that counts the characters of
// prose that no other page has, and that its Markdown lacks.
const LeftOutField stream.IntField = "leftOut"

// A Page is what is known of one page, and what has been decided about it.
type Page struct {
	masker
	edges    edges
	dividers dividers
	kept     spool.Handle // the fingerprints of its text
	removed  spool.Handle // its RemovedField

	site   *verdicts
	trim   trim
	hasOwn bool // extraction removed prose that is its author's
}

// verdicts is what holds for a whole site.
type verdicts struct {
	store     *spool.File
	pages     int
	dividers  map[key]bool
	sightings map[fingerprint]sighting // of each line that extraction removed somewhere
}

// Survey reads a page record, whose Markdown is text and has these blocks.
func Survey(store *spool.File, record stream.Record, text string, blocks []prose.Block) (*Page, error) {
	p := &Page{masker: newMasker(record)}
	blocks = withoutTitle(blocks)
	p.edges, p.dividers = p.edgesOf(blocks), p.dividersOf(blocks)
	var err error
	if p.kept, err = store.Put(p.packFingerprints(text)); err != nil {
		return nil, err
	}
	if Removals(record.Raw(RemovedField)) != nil {
		p.removed, err = store.Put(record.Raw(RemovedField))
	}
	return p, err
}

// Judge compares the pages of one site. Those with no text must be left out.
func Judge(store *spool.File, pages []*Page) error {
	site := &verdicts{store: store, pages: len(pages), dividers: findDividers(pages)}
	trims := findTrims(pages, findTemplates(pages))
	for i, p := range pages {
		p.site, p.trim = site, trims[i]
		p.edges, p.dividers = edges{}, dividers{}
	}
	return site.findOwnProse(pages)
}

// Changes reports whether [Page.Apply] has anything to do.
func (p *Page) Changes() bool { return p.trim != trim{} || len(p.site.dividers) > 0 || p.hasOwn }

// Apply returns the record without the theme's blocks, with the author's put
// back, and with the count of what is still left out.
func (p *Page) Apply(record stream.Record) (stream.Record, error) {
	// With a blank line after it, the end is like the start of any block.
	original := record.Text(stream.Markdown)
	text := strings.TrimRight(original, "\r\n") + "\n\n"
	blocks := prose.Blocks(text)
	var edits []markdown.Edit
	for _, b := range p.themesBlocks(withoutTitle(blocks)) {
		end := len(text) - len(strings.TrimLeft(text[b.End():], "\r\n"))
		edits = append(edits, markdown.Edit{Span: markdown.Span{Start: b.Start, End: end}})
	}
	if p.hasOwn {
		removals, err := p.removals()
		if err != nil {
			return stream.Record{}, err
		}
		insertions, leftOut := p.restore(removals, anchor.Split(original), blocks, len(text))
		edits = append(insertions, edits...) // at one offset, an insertion goes before a removal
		record = record.WithInt(LeftOutField, leftOut)
	}
	slices.SortStableFunc(edits, func(a, b markdown.Edit) int { return a.Start - b.Start })
	return record.WithText(stream.Markdown, strings.TrimRight(markdown.Apply(text, edits), "\r\n")), nil
}

// themesBlocks takes a page's blocks without its title.
func (p *Page) themesBlocks(blocks []prose.Block) []prose.Block {
	var found []prose.Block
	for i, b := range blocks {
		isAtEdge := i < p.trim.opening || i >= len(blocks)-p.trim.closing
		if isAtEdge || len(p.site.dividers) > 0 && p.site.dividers[p.dividerKey(blocks, i)] {
			found = append(found, b)
		}
	}
	return found
}

// withoutTitle leaves out the first H1 near the top, or a heading of any level that comes first.
func withoutTitle(blocks []prose.Block) []prose.Block {
	for i, b := range blocks[:min(len(blocks), edgeBlocks)] {
		if b.IsHeading() && (b.Level == 1 || i == 0) {
			return slices.Concat(blocks[:i], blocks[i+1:])
		}
	}
	return blocks
}
