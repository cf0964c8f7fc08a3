package lint

import (
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// An outline is a parsed file. The rules judge it, and [Fix] edits it.
type outline struct {
	locator
	opts Options

	blocks   []block
	head     []block // those before the first H2
	sections []section
}

// A section is an H2 and the blocks under it.
type section struct {
	heading block
	blocks  []block
	after   int // where the block before the heading ends
}

type block struct {
	markdown.Block
	title string // of a heading
	link  *link  // nil unless it is a section's item that starts with a link
	err   error  // why a section's item has no link, or why a Base URL line is not usable
}

func (b block) isHeading(level int) bool { return b.Kind == markdown.Heading && b.Level == level }

type link struct {
	markdown.Link
	title, url string
	target     target // zero unless the URL is valid
	err        error  // why it is not
}

func newOutline(file string, opts Options, base base) *outline {
	o := &outline{locator: newLocator(file), opts: opts}
	var headings []int // the index of each H2
	for parsed := range llmsfile.Blocks(file) {
		b := block{Block: parsed}
		switch {
		case b.Kind == markdown.Heading:
			b.title = markdown.Title(b.Text.Of(file))
		case len(headings) == 0:
			if value, found := llmsfile.BaseURL(file, parsed); found {
				b.err = base.declare(value.Of(file))
			}
		case b.Kind == markdown.Item:
			b.link, b.err = readLink(file, b.Text, base)
		}
		if b.isHeading(2) {
			headings = append(headings, len(o.blocks))
		}
		o.blocks = appendDoubling(o.blocks, b)
	}
	bounds := slices.Concat(headings, []int{len(o.blocks)})
	o.head = o.blocks[:bounds[0]]
	after := endOf(o.head)
	for i, at := range headings {
		o.sections = append(o.sections, section{o.blocks[at], o.blocks[at+1 : bounds[i+1]], after})
		after = o.sections[i].end()
	}
	return o
}

func readLink(file string, item markdown.Span, base base) (*link, error) {
	scanned, err := markdown.ScanLink(file, item)
	if err != nil {
		return nil, err
	}
	l := &link{Link: scanned, title: scanned.Title(file), url: scanned.URL(file)}
	if l.url != "" {
		l.target, l.err = base.resolve(l.url)
	}
	return l, nil
}

// appendDoubling copies a list of millions far less often than append, which grows it by a quarter.
func appendDoubling[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

func endOf(blocks []block) (end int) {
	for _, b := range blocks {
		end = max(end, b.Whole.End)
	}
	return end
}

// end returns where the section's last block ends.
func (s section) end() int { return max(s.heading.Whole.End, endOf(s.blocks)) }

// key is equal for sections of the same title.
func (s section) key() string { return strings.ToLower(s.heading.title) }

// links yields each item that has a link, with that link. A nested item
// belongs to its parent and may be anything, but if it is a link it is one of the section's.
func (o *outline) links(yield func(block, *link) bool) {
	for _, b := range o.blocks {
		if b.link != nil && !yield(b, b.link) {
			return
		}
	}
}

// top returns the first H1, if there is one, and the summary beneath it.
func (o *outline) top() (h1 block, summary string, found bool) {
	at := slices.IndexFunc(o.blocks, func(b block) bool { return b.isHeading(1) })
	if at < 0 {
		return block{}, "", false
	}
	for _, b := range o.blocks[at+1:] {
		if b.Kind == markdown.Quote {
			summary = llmsfile.QuoteText(o.file, b.Block)
		}
		if !llmsfile.IsBaseURL(o.file, b.Block) {
			break
		}
	}
	return o.blocks[at], summary, true
}

// describeTo fills in a report's title, summary and sections.
func (o *outline) describeTo(report *Report) {
	h1, summary, _ := o.top()
	report.Title, report.Summary, report.Sections = h1.title, summary, make([]Section, len(o.sections))
	for i, s := range o.sections {
		links := make([]Link, 0, len(s.blocks))
		for _, b := range s.blocks {
			if l := b.link; l != nil {
				links = append(links, Link{
					Title: l.title, URL: l.url, Resolved: l.target.absolute, Notes: llmsfile.Notes(o.file, l.Link),
					Line: o.locate(b.Text.Start).line, url: o.locate(l.Destination.Start),
				})
			}
		}
		report.Sections[i] = Section{Title: s.heading.title, Line: o.locate(s.heading.At).line, Links: links}
	}
}
