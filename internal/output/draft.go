package output

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A draft is what one parse of a page leaves for its twin and for its part of llms-full.txt. The twin
// cannot be finished at once: a link to a place in another page needs to know what that page's twin calls it.
type draft struct {
	heading string
	body    store.Handle
	inFull  store.Handle
	ids     renamedIDs
}

// A draftText is a draft in memory.
type draftText struct {
	Heading string // the Markdown of the twin's H1
	Body    string // the rest of the twin, with marks around the address of each link
	InFull  string // its fullEntry, encoded
	IDs     renamedIDs
}

// draftTwins gives each page that may have a twin its draft.
func (s *Site) draftTwins() error {
	linked, err := s.linkedFragments()
	if err != nil {
		return err
	}
	return onEveryCore(filter(s.Pages, (*Page).needsTwin), func(_ int, page *Page) error {
		return s.draftTwin(page, linked[page])
	})
}

// draftTwin gives a target to each fragment that a page or the symbol index links to.
func (s *Site) draftTwin(page *Page, linked map[string]bool) error {
	text, textErr := s.Text(page)
	symbols, symbolsErr := s.symbolsOf(page)
	anchors, anchorsErr := s.recordWith(stream.Anchors, page.anchors)
	if err := cmp.Or(textErr, symbolsErr, anchorsErr); err != nil {
		return err
	}
	fragments := slices.Sorted(maps.Keys(linked))
	for _, symbol := range symbols {
		fragments = append(fragments, symbol.fragment)
	}
	entry := s.Cache.Entry([]string{"twin", page.URL},
		page.Title, text, anchors.Raw(stream.Anchors), strings.Join(fragments, " "))
	d, isKnown := loadDraft(entry)
	if !isKnown {
		d = newDraft(page, text, anchors, fragments)
		entry.Store(d.encode)
	}
	page.draft = draft{heading: strings.Clone(d.Heading), ids: d.IDs}
	return cmp.Or(s.put(&page.draft.body, d.Body), s.put(&page.draft.inFull, d.InFull))
}

// draftSeparator parts the fields of a stored draft. No text has it, since [Tidy] removes control characters.
const draftSeparator = "\x00"

func (d draftText) encode() (string, error) {
	ids, err := json.Marshal(d.IDs)
	return strings.Join([]string{d.Heading, d.Body, d.InFull, string(ids)}, draftSeparator), err
}

func loadDraft(entry store.Entry) (d draftText, ok bool) {
	stored, ok := entry.Load()
	fields := strings.Split(stored, draftSeparator)
	if !ok || len(fields) != 4 || json.Unmarshal([]byte(fields[3]), &d.IDs) != nil {
		return draftText{}, false
	}
	d.Heading, d.Body, d.InFull = fields[0], fields[1], fields[2]
	return d, true
}

func newDraft(page *Page, text string, anchors stream.Record, fragments []string) draftText {
	twin := parseForTwin(text, page.Title)
	ids, tags := twin.targetsFor(fragments, anchors)
	edits := slices.Concat(tags, markAddresses(twin.Doc), []markdown.Edit{twin.headRemoval()})
	return draftText{
		Heading: cmp.Or(twin.heading, gfm.Heading(page.URL)),
		Body:    plaintext.TrimBlankLines(markdown.Apply(text, edits)),
		InFull:  newFullEntry(page, twin.Doc).encode(),
		IDs:     ids,
	}
}
