package lint

import (
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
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
		for i, b := range section.blocks {
			isDuplicate := b.link != nil && seen[b.link.target.key] && d.isOnlyALink(b)
			if isDuplicate {
				d.recordRemoval(duplicateLink, b)
			}
			// An item goes with the blank lines on one side of it.
			switch {
			case !isDuplicate:
				kept++
			case kept > 0:
				d.replace(end, b.Whole.End, "")
			case i+1 < len(section.blocks):
				d.replace(b.Whole.Start, section.blocks[i+1].Whole.Start, "")
			default:
				d.replace(section.after, b.Whole.End, "")
				d.recordRemoval(emptySection, section.heading)
			}
			if b.link != nil && b.link.target.key != "" {
				seen[b.link.target.key] = true
			}
			end = max(end, b.Whole.End)
		}
	}
}

// isOnlyALink reports whether dropping an item would lose no other link or block.
func (d *draft) isOnlyALink(item block) bool {
	return !item.Nested && strings.TrimSpace(d.file[item.Text.End:item.Whole.End]) == "" &&
		!strings.Contains(item.link.Rest.Of(d.file), "](")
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
		first, known := tails[section.key()]
		switch last := len(section.blocks) - 1; {
		case !section.isMovable():
			tails[section.key()] = first
		case !known:
			tails[section.key()] = &tail{section.end(), last >= 0 && section.blocks[last].Kind == markdown.Item}
		case first != nil:
			if last >= 0 {
				body := d.file[section.blocks[0].Whole.Start:section.end()]
				if !strings.ContainsAny(body[len(body)-1:], "\r\n") {
					body += newline
				}
				if !first.inList || section.blocks[0].Kind != markdown.Item {
					body = newline + body
				}
				d.replace(first.at, first.at, body)
				first.inList = section.blocks[last].Kind == markdown.Item
			}
			d.replace(section.after, section.end(), "")
			d.record(duplicateSection)
		}
	}
}

// isMovable is false where a subheading would gain or lose links, or where an
// unclosed block might swallow its new neighbours.
func (s section) isMovable() bool {
	return s.key() != "" && !slices.ContainsFunc(s.blocks, func(b block) bool {
		return b.Kind != markdown.Item && b.Kind != markdown.Paragraph && b.Kind != markdown.Quote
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
