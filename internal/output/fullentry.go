package output

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
)

// FullEntry returns a page's part of the full text, in pieces, the blank line
// before it included. The text has been through [Tidy]. Labels gathers those of
// footnotes and link definitions: the pages of one file share it, empty at first.
func FullEntry(page *Page, text string, labels map[string]int) []string {
	return newFullEntry(page, markdown.Parse(text)).pieces(labels)
}

// A fullEntry is as much of a page's part as does not depend on the pages before it.
type fullEntry struct {
	page   *Page
	text   string
	Edits  []markdown.Edit // wait for those of the labels, if there are any
	Labels []markdown.Label
}

func newFullEntry(page *Page, doc *markdown.Doc) fullEntry {
	const underH2 = 2
	edits := append(doc.Demotions(underH2), doc.Detachments(page.URL)...)
	if labels := doc.Labels(); len(labels) > 0 {
		return fullEntry{page, doc.Text, edits, labels}
	}
	return fullEntry{page: page, text: markdown.Apply(doc.Text, edits)}
}

// encode returns the entry as a draft or the cache keeps it: a line of JSON for what waits, and then the text.
func (e fullEntry) encode() string {
	waiting, _ := json.Marshal(e) // it holds only text and numbers, so it always encodes
	return string(waiting) + "\n" + e.text
}

func decodeFullEntry(page *Page, stored string) (fullEntry, error) {
	waiting, text, _ := strings.Cut(stored, "\n")
	entry := fullEntry{page: page, text: text}
	err := json.Unmarshal([]byte(waiting), &entry)
	return entry, err
}

func (e fullEntry) pieces(labels map[string]int) []string {
	title := cmp.Or(gfm.Heading(e.page.Title), gfm.Heading(e.page.URL))
	pieces := []string{"\n## " + title + "\n\n" + llmsfile.SourceLabel + gfm.Destination(e.page.URL) + "\n"}
	text := markdown.Apply(e.text, append(keepLabelsApart(e.Labels, labels), e.Edits...))
	for _, block := range []string{gfm.Quote(plaintext.Line(e.page.Description)), text} {
		if block != "" {
			pieces = append(pieces, "\n", block, "\n")
		}
	}
	return pieces
}

// Size bounds how much text waits in [stream.Map].
func (e fullEntry) Size() int { return len(e.text) }

// draftedFullEntry takes a page that has a draft.
func (s *Site) draftedFullEntry(page *Page) (fullEntry, error) {
	stored, err := s.texts.Get(page.draft.inFull)
	if err != nil {
		return fullEntry{}, err
	}
	return decodeFullEntry(page, stored)
}

// recallFullEntry takes a page's entry from a cache, which may be nil, or else parses the page.
func (s *Site) recallFullEntry(page *Page, cache *store.Cache) (fullEntry, error) {
	text, err := s.Text(page)
	if err != nil {
		return fullEntry{}, err
	}
	cached := cache.Entry([]string{"full", page.URL}, text)
	if stored, isKnown := cached.Load(); isKnown {
		return decodeFullEntry(page, stored)
	}
	entry := newFullEntry(page, markdown.Parse(text))
	cached.Store(func() (string, error) { return entry.encode(), nil })
	return entry, nil
}
