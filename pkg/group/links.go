package group

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// textOf reads a page's Markdown back from the disk.
func (s *site) textOf(p *page) (string, error) {
	record, err := s.store.get(p.record)
	return record.Text(stream.Markdown), err
}

// linkedPages returns the other pages that a text links to, in order, with repeats.
func (s *site) linkedPages(from *page, text string) (linked []*page) {
	for _, target := range markdown.Links(text) {
		if p := s.pageAt(target); p != nil && p != from {
			linked = append(linked, p)
		}
	}
	return linked
}

// pageAt returns nil unless the address is that of a page that is kept.
func (s *site) pageAt(target string) *page {
	if p := s.byKey[address.KeyOf(target)]; p != nil && p.reason == "" {
		return p
	}
	return nil
}

// An entry is a line of a page that starts with a link: an item, a row or a heading.
type entry struct {
	label, target string
	isHeading     bool
}

// entriesOf goes by the form that the extract stage writes, and counts a link in a code block too.
func entriesOf(text string) (entries []entry) {
	for line := range strings.Lines(text) {
		start := strings.TrimLeft(line, " -*#|>.0123456789")
		if !strings.HasPrefix(start, "[") {
			continue
		}
		label, rest, isLink := strings.Cut(start[1:], "](")
		if end := strings.IndexAny(rest, ") "); isLink && end > 0 {
			isHeading := strings.Contains(line[:len(line)-len(start)], "#")
			entries = append(entries, entry{strings.Trim(label, "*`_\\"), rest[:end], isHeading})
		}
	}
	return entries
}
