package output

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// SourceLabel starts the line that gives a page's address.
const SourceLabel = "Source: "

// bytesPerToken is the usual rule of thumb. Counting bytes, not characters,
// keeps it near the mark for scripts that take more tokens a character.
const bytesPerToken = 4

// Tokens estimates the tokens in a text of so many bytes.
func Tokens(size int64) int64 { return (size + bytesPerToken - 1) / bytesPerToken }

// FullEntry returns a page's part of the full text, in pieces, the blank line
// before it included. The text has been through [Tidy]. Labels gathers those of
// footnotes and link definitions: the pages of one file share it, empty at first.
func FullEntry(page *Page, text string, labels map[string]int) []string {
	return newFullEntry(page, text).pieces(labels)
}

// A fullEntry is as much of a page's part as does not depend on the pages before it.
type fullEntry struct {
	page      *Page
	top, text string
	labels    []markdown.Label
}

func newFullEntry(page *Page, text string) fullEntry {
	title := cmp.Or(gfm.Heading(page.Title), gfm.Heading(page.URL))
	top := "\n## " + title + "\n\n" + SourceLabel + gfm.Destination(page.URL) + "\n"
	if description := gfm.Quote(plaintext.Line(page.Description)); description != "" {
		top += "\n" + description + "\n"
	}
	const underH2 = 2
	text = markdown.DemoteHeadings(markdown.Detach(text, page.URL), underH2)
	return fullEntry{page, top, text, markdown.Labels(text)}
}

func (e fullEntry) pieces(labels map[string]int) []string {
	if e.text == "" {
		return []string{e.top}
	}
	return []string{e.top, "\n", keepLabelsApart(e.text, e.labels, labels), "\n"}
}

func (e fullEntry) Size() int { return len(e.top) + len(e.text) }

func (p *Plan) addFull() error {
	pages := slices.DeleteFunc(slices.Clone(p.site.Pages), func(page *Page) bool { return !page.HasText })
	head := p.head().String()
	if p.opts.MaxTokens > 0 {
		var err error
		if pages, head, err = p.withinBudget(pages, head); err != nil {
			return err
		}
	}
	p.Files = append(p.Files, File{FullName, Full, func(w io.Writer) error { return p.writeFull(w, head, pages) }})
	return nil
}

// entries prepares the pages on every core, and in order.
func (p *Plan) entries(pages []*Page) iter.Seq2[fullEntry, error] {
	return onEveryCore(pages, func(page *Page) (fullEntry, error) {
		text, err := p.site.Text(page)
		return newFullEntry(page, text), err
	})
}

func (p *Plan) writeFull(w io.Writer, head string, pages []*Page) error {
	out := bufio.NewWriterSize(w, 256<<10)
	_, _ = out.WriteString(head) // the writer keeps its first error
	labels := map[string]int{}
	for entry, err := range p.entries(pages) {
		if err != nil {
			return err
		}
		for _, piece := range entry.pieces(labels) {
			if _, err := out.WriteString(piece); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// withinBudget leaves pages out until the rest fit, and says so in the head.
func (p *Plan) withinBudget(pages []*Page, head string) ([]*Page, string, error) {
	sizes, total := make(map[*Page]int64, len(pages)), int64(0)
	labels := map[string]int{}
	for entry, err := range p.entries(pages) {
		if err != nil {
			return nil, "", err
		}
		for _, piece := range entry.pieces(labels) {
			sizes[entry.page] += int64(len(piece))
		}
		total += sizes[entry.page]
	}
	room := int64(p.opts.MaxTokens)*bytesPerToken - int64(len(head))
	if total <= room {
		return pages, head, nil
	}
	notice := func(count int) string {
		return fmt.Sprintf("\nTo stay small, this file leaves out %d of the site's %d pages.\n", count, len(pages))
	}
	room -= int64(len(notice(len(pages))))
	if room < 0 {
		return nil, "", fault.New(fault.Config, "--max-tokens %d leaves no room for the name, summary and details of %s",
			p.opts.MaxTokens, FullName).
			WithHint("raise --max-tokens, or give --skip-full")
	}
	// A page that would not fit even alone goes first, so that it pushes no other out.
	for _, page := range leastImportantFirst(pages, func(page *Page) bool { return sizes[page] > room }) {
		if total <= room {
			break
		}
		total -= sizes[page]
		delete(sizes, page)
		p.LeftOut = append(p.LeftOut, page)
	}
	head += notice(len(p.LeftOut))
	return slices.DeleteFunc(pages, func(page *Page) bool { return sizes[page] == 0 }), head, nil
}

// leastImportantFirst puts unlisted pages before Optional ones before the rest,
// deep pages before shallow ones, and late ones before early ones.
func leastImportantFirst(pages []*Page, isTooLarge func(*Page) bool) []*Page {
	standing := func(page *Page) int {
		switch {
		case isTooLarge(page):
			return 0
		case page.unlisted:
			return 1
		case page.isOptional():
			return 2
		default:
			return 3
		}
	}
	pages = slices.Clone(pages)
	slices.Reverse(pages)
	slices.SortStableFunc(pages, func(a, b *Page) int { return cmp.Or(standing(a)-standing(b), b.depth-a.depth) })
	return pages
}
