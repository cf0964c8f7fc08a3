package lint

import (
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// dropDuplicates keeps the first link to each URL. A section that held nothing
// but duplicates goes with them.
func (d *draft) dropDuplicates() {
	if !d.opts.enabled(duplicateLink) {
		return
	}
	seen := map[string]bool{}
	for _, section := range d.sections {
		kept, end := 0, section.heading.Whole.End
		for i, block := range section.blocks {
			switch {
			case !seen[block.target.key] || !d.isOnlyALink(block):
				kept++
			case kept == 0 && i+1 < len(section.blocks):
				d.drop(block, llmsfile.Span{Start: block.Whole.Start, End: section.blocks[i+1].Whole.Start})
			case kept == 0:
				d.drop(block, llmsfile.Span{Start: section.after, End: block.Whole.End})
				d.changes = append(d.changes, Change{Rule: emptySection.Name, Removed: plaintext.Line(section.heading.Whole.Of(d.file))})
			default:
				d.drop(block, llmsfile.Span{Start: end, End: block.Whole.End})
			}
			seen[block.target.key], end = block.target.key != "", max(end, block.Whole.End)
		}
	}
}

// isOnlyALink reports whether dropping an item would lose no other link or block.
func (d *draft) isOnlyALink(item draftBlock) bool {
	return !item.Nested && strings.TrimSpace(d.file[item.Text.End:item.Whole.End]) == "" &&
		!strings.Contains(item.link.Rest.Of(d.file), "](")
}

// drop removes an item with the blank lines on one side of it.
func (d *draft) drop(item draftBlock, span llmsfile.Span) {
	d.replace(span, "")
	d.changes = append(d.changes, Change{Rule: duplicateLink.Name, Removed: plaintext.Line(item.Whole.Of(d.file))})
}

// mergeSections moves what is under a repeated heading to the end of the first.
func (d *draft) mergeSections() {
	if !d.opts.enabled(duplicateSection) {
		return
	}
	type tail struct {
		at     int
		inList bool
	}
	tails := map[string]*tail{} // nil for a section that must stay as it is
	newline := lineEnd(d.file)
	for _, section := range d.sections {
		first, known := tails[section.key]
		switch last := len(section.blocks) - 1; {
		case !section.isMovable():
			tails[section.key] = first
		case !known:
			tails[section.key] = &tail{section.end(), last >= 0 && section.blocks[last].Kind == llmsfile.Item}
		case first != nil:
			if last >= 0 {
				body := d.file[section.blocks[0].Whole.Start:section.end()]
				if !strings.ContainsAny(body[len(body)-1:], "\r\n") {
					body += newline
				}
				if !first.inList || section.blocks[0].Kind != llmsfile.Item {
					body = newline + body
				}
				d.replace(llmsfile.Span{Start: first.at, End: first.at}, body)
				first.inList = section.blocks[last].Kind == llmsfile.Item
			}
			d.replace(llmsfile.Span{Start: section.after, End: section.end()}, "")
			d.record(duplicateSection)
		}
	}
}

// isMovable is false where a subheading would gain or lose links, or where an
// unclosed block might swallow its new neighbours.
func (s draftSection) isMovable() bool {
	return s.key != "" && !slices.ContainsFunc(s.blocks, func(b draftBlock) bool {
		return b.Kind != llmsfile.Item && b.Kind != llmsfile.Paragraph && b.Kind != llmsfile.Quote
	})
}

// lineEnd returns the line end that a file's first line has.
func lineEnd(file string) string {
	switch rest := file[len(llmsfile.FirstLine(file)):]; {
	case strings.HasPrefix(rest, "\r\n"):
		return "\r\n"
	case strings.HasPrefix(rest, "\r"):
		return "\r"
	default:
		return "\n"
	}
}
