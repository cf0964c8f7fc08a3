package theme

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
)

// A sighting says where a site has a line that extraction removed.
type sighting struct {
	removedOn int32 // how many pages
	isKept    bool  // some page has it in its text, so that this is a teaser or a second copy
	isProse   bool
}

// An author may repeat a warning on up to maxOwnPages, in a site of ownPageShare times as many.
const (
	maxOwnPages  = 3
	ownPageShare = 10
)

// isRepeated reports whether a line is on so many pages that it is the theme's.
func (v *verdicts) isRepeated(s sighting) bool {
	count := int(s.removedOn)
	return count > 1 && (count > maxOwnPages || count*ownPageShare > v.pages)
}

func (v *verdicts) isOwnProse(f fingerprint) bool {
	s := v.sightings[f]
	return s.isProse && !s.isKept && !v.isRepeated(s)
}

// findOwnProse finds the pages from which extraction removed prose that the site does not repeat.
// One page alone shows nothing of what is repeated.
func (v *verdicts) findOwnProse(pages []*Page) error {
	if len(pages) < 2 {
		return nil
	}
	v.sightings = map[fingerprint]sighting{}
	for _, p := range pages {
		if err := v.countRemoved(p); err != nil {
			return err
		}
	}
	if len(v.sightings) == 0 {
		return nil
	}
	for _, p := range pages {
		if err := v.noteKept(p); err != nil {
			return err
		}
	}
	for _, p := range pages {
		removals, err := p.removals()
		if err != nil {
			return err
		}
		p.hasOwn = slices.ContainsFunc(removals, func(r Removal) bool { return p.ownProseIn(r.Text+r.Markdown) > 0 })
	}
	return nil
}

func (p *Page) removals() ([]Removal, error) {
	if p.removed.Len() == 0 {
		return nil, nil
	}
	field, err := p.site.store.Get(p.removed)
	return Removals(field), err
}

func (v *verdicts) countRemoved(p *Page) error {
	removals, err := p.removals()
	seen := map[fingerprint]bool{0: true}
	for _, removal := range removals {
		for text := range strings.Lines(removal.Text + removal.Markdown) {
			if l := p.lineOf(text); !seen[l.fingerprint] {
				seen[l.fingerprint] = true
				s := v.sightings[l.fingerprint]
				v.sightings[l.fingerprint] = sighting{removedOn: s.removedOn + 1, isProse: s.isProse || l.isProse}
			}
		}
	}
	return err
}

func (v *verdicts) noteKept(p *Page) error {
	packed, err := v.store.Get(p.kept)
	for f := range unpackFingerprints(packed) {
		if s, wasRemoved := v.sightings[f]; wasRemoved {
			s.isKept = true
			v.sightings[f] = s
		}
	}
	return err
}

// ownProseIn counts the characters of the lines in a removed text that are the author's.
func (p *Page) ownProseIn(removed string) int {
	count := 0
	for text := range strings.Lines(removed) {
		if p.site.isOwnProse(p.lineOf(text).fingerprint) {
			count += utf8.RuneCountInString(strings.TrimSpace(text))
		}
	}
	return count
}

// restore returns the edits that put the author's prose back into a page's text, and
// how many characters of it stay out: removed on evidence, or with no place to go back to.
func (p *Page) restore(removals []Removal, lines *anchor.Lines, blocks []prose.Block, end int) (
	edits []markdown.Edit, leftOut int,
) {
	offsets := lineOffsets(lines)
	for _, removal := range removals {
		own := p.ownProseIn(removal.Text + removal.Markdown)
		if own == 0 {
			continue
		}
		line, found := lineAbove(removal, lines)
		if removal.Markdown == "" || !found {
			leftOut += own
			continue
		}
		at := nextBoundary(blocks, offsets[line], end)
		block := p.withoutRepeats(removal.Markdown) + "\n\n"
		edits = append(edits, markdown.Edit{Span: markdown.Span{Start: at, End: at}, With: block})
	}
	return edits, leftOut
}

func lineOffsets(lines *anchor.Lines) []int {
	offsets := make([]int, len(lines.Text))
	for i := 1; i < len(offsets); i++ {
		offsets[i] = offsets[i-1] + len(lines.Text[i-1]) + len("\n")
	}
	return offsets
}

// lineAbove finds the line that a removed block followed. Where a user's stage has
// changed that line, the next one will do, provided that the stage took no line out:
// a block must not come back into a section that the user has deleted or rewritten.
func lineAbove(removal Removal, lines *anchor.Lines) (line int, found bool) {
	if line, found := lines.Find(removal.After); found {
		return line, true
	}
	line, found = lines.Find(removal.Before)
	return line - 1, found && line > 0 && len(lines.Text) == removal.Lines
}

// nextBoundary returns the first offset after another at which a block can be put
// without breaking into a list or a fence.
func nextBoundary(blocks []prose.Block, offset, end int) int {
	next, _ := slices.BinarySearchFunc(blocks, offset+1, func(b prose.Block, at int) int { return b.Start - at })
	bullet := ""
	for _, b := range slices.Backward(blocks[:next]) {
		if !isIndented(b) {
			bullet = bulletOf(b)
			break
		}
	}
	for _, b := range blocks[next:] {
		if !isIndented(b) && (bullet == "" || bulletOf(b) != bullet) {
			return b.Start
		}
	}
	return end
}

func isIndented(b prose.Block) bool { return b.Text[0] == ' ' || b.Text[0] == '\t' }

// bulletOf returns what the items of one list share: "-" or, for "12.", ".". It is "" for other blocks.
func bulletOf(b prose.Block) string {
	if b.Kind != markdown.Item {
		return ""
	}
	return strings.TrimLeft(b.Text, "0123456789")[:1]
}

// withoutRepeats returns a removed block less those parts of it that the theme
// repeats. A heading or a label stays if what follows it does: many boxes are called "Note".
func (p *Page) withoutRepeats(removed string) string {
	if markdown.HasH1(removed) {
		removed = markdown.DemoteHeadings(removed, 1)
	}
	var cuts []markdown.Edit
	end, keepsNext := len(removed), false
	for _, b := range slices.Backward(prose.Blocks(removed)) {
		isLabel := b.IsHeading() || b.Kind == markdown.Paragraph && strings.HasSuffix(b.Text, "**")
		keepsNext = !p.isAllRepeated(b) || (isLabel || b.Kind == markdown.Rule) && keepsNext
		if !keepsNext {
			cuts = append(cuts, markdown.Edit{Span: markdown.Span{Start: b.Start, End: end}})
		}
		end = b.Start
	}
	slices.Reverse(cuts)
	return strings.TrimSpace(markdown.Apply(removed, cuts))
}

func (p *Page) isAllRepeated(b prose.Block) bool {
	if b.Kind == markdown.Code {
		return false
	}
	for text := range strings.Lines(b.Text) {
		f := p.lineOf(text).fingerprint
		if s := p.site.sightings[f]; f != 0 && !s.isKept && !p.site.isRepeated(s) {
			return false
		}
	}
	return true
}
