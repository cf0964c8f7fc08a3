package markdown

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// An Entry is a link, or a line of a table of contents.
type Entry struct {
	Label  string // its words, with no markup
	Target string // "" for a line that only heads others
	Level  int    // how many lists it lies in; 0 for a heading, or a line outside the lists

	IsHeading bool
}

// LabelledLinks is [Links] with the words of each.
func LabelledLinks(markdown string) (entries []Entry) {
	d := newDocument(markdown)
	for _, block := range d.allBlocks() {
		entries = append(entries, d.entriesIn(block)...)
	}
	if d.exceeded != nil {
		return nil
	}
	return entries
}

// Contents reads a text as a table of contents: its headings, its links, and the items that have no link.
func Contents(markdown string) (entries []Entry) {
	d := newDocument(markdown)
	for _, block := range d.allBlocks() {
		_, isHeading := block.(*ast.Heading)
		if !isHeading && block.Kind() != ast.KindParagraph && block.Kind() != ast.KindTextBlock {
			continue
		}
		level := 0
		for above := block.Parent(); above != nil; above = above.Parent() {
			if above.Kind() == ast.KindListItem {
				level++
			}
		}
		found := d.entriesIn(block)
		if len(found) == 0 && (isHeading || level > 0) {
			found = []Entry{{Label: d.wordsIn(block, spanOf(block.Lines()))}}
		}
		for _, entry := range found {
			entry.Level, entry.IsHeading = level, isHeading
			entries = append(entries, entry)
		}
	}
	if d.exceeded != nil {
		return nil
	}
	return entries
}

func (d *document) entriesIn(block ast.Node) (entries []Entry) {
	for _, link := range d.linksIn(block) {
		if link.node.Kind() == ast.KindLink {
			words := d.wordsIn(block, Span{link.node.Pos() + len("["), link.target.Start})
			entries = append(entries, Entry{Label: words, Target: UnescapeDestination(string(link.destination))})
		}
	}
	return entries
}

// wordsIn returns a part of a block as plain text, without the marks of a quote that start its further lines.
func (d *document) wordsIn(block ast.Node, part Span) string {
	var inline strings.Builder
	lines := block.Lines()
	first := sort.Search(lines.Len(), func(i int) bool { return lines.At(i).Stop > part.Start })
	for _, line := range lines.Sliced(first, lines.Len()) {
		if line.Start >= part.End {
			break
		}
		inline.WriteString(d.text[max(line.Start, part.Start):min(line.Stop, part.End)])
	}
	return Plain(inline.String())
}
