// Package output decides which files a site becomes and what each one holds.
// It touches no folder: package render writes the files, and package serve
// answers with them.
//
// Call [Read], and then [Site.Plan].
package output

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const (
	defaultSection  = "Pages"
	optionalSection = "Optional"
)

// A Site is a whole stream, with the text of its pages kept out of memory.
type Site struct {
	Name, Summary, Details string
	URL                    string      // the root, with a final slash; empty if no page has an origin
	Info                   stream.Site // the stream's site record; zero if it has none
	HasBodies              bool        // some page was fetched and not converted
	Pages                  []*Page     // in the order of the index; unlisted ones last
	Skips                  []Skip

	// Cache, if it is not nil, keeps what the parse of each page gave, so that only changed pages are parsed again.
	Cache *store.Cache

	editionHeads map[string]llmstxt.Document // by the edition's name
	texts        *store.Spool
	draftOnce    func() error // runs draftTwins for the first plan that has twins
}

// A Page is one link of the index, one text of llms-full.txt, or both.
type Page struct {
	URL, Title, Description string
	Link                    string // what the index links to, if not URL
	HasText                 bool   // false for a configured link

	notes, section, subsection, lastMod string
	kind, edition                       string
	depth                               int
	unlisted                            bool
	isPinned, hasOwnNotes               bool // the user chose its place; the user wrote its notes
	isMarkdown                          bool // its URL already gives Markdown
	isCopied                            bool // it is Markdown, but is not published at its URL, so it needs a twin
	text, anchors, symbols              store.Handle
	draft                               draft
}

// A Skip is a URL that was left out.
type Skip struct {
	URL    string
	Stage  string
	Reason stream.Reason
	Detail string
}

// Close frees the text of the pages.
func (s *Site) Close() { _ = s.texts.Close() } // nothing is lost with a file that was only read back

// IsFromFolder reports whether the pages were read from files, and not from a server.
func (s *Site) IsFromFolder() bool { return strings.HasPrefix(s.Info.Source, "file:") }

// Text returns a page's Markdown.
func (s *Site) Text(page *Page) (string, error) { return s.texts.Get(page.text) }

// put stores a text on the disk, and sets the handle that gets it back.
func (s *Site) put(handle *store.Handle, text string) (err error) {
	*handle, err = s.texts.Put(text)
	return err
}

// recordWith returns a record that has one stored field of a page: its anchors or its symbols.
func (s *Site) recordWith(name string, value store.Handle) (stream.Record, error) {
	raw, err := s.texts.Get(value)
	return stream.Record{}.WithRaw(name, raw), err
}

// Drop leaves out pages. It is called before any plan is made.
func (s *Site) Drop(isUnwanted func(*Page) bool) { s.Pages = slices.DeleteFunc(s.Pages, isUnwanted) }

// CountTexts returns the number of pages that were read.
func (s *Site) CountTexts() int { return len(filter(s.Pages, (*Page).hasText)) }

// IsUnlisted reports whether the page is in llms-full.txt only.
func (p *Page) IsUnlisted() bool { return p.unlisted }

func (p *Page) isListed() bool { return !p.unlisted }

func (p *Page) hasText() bool { return p.HasText }

func (p *Page) needsTwin() bool { return p.HasText && (!p.isMarkdown || p.isCopied) }

// isMinor is true of a page that a reader needs less often, such as release notes.
func (p *Page) isMinor() bool { return p.kind != "" || p.unlisted || p.isOptional() }

func (p *Page) isOptional() bool { return strings.EqualFold(p.section, optionalSection) }

// filter returns a new slice of the items that pass a test.
func filter[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// onEveryCore calls work with each page and its index, and returns the first error.
// It begins with the longest texts, so that no core is left alone with one at the end.
func onEveryCore(pages []*Page, work func(i int, page *Page) error) error {
	order := make([]int, len(pages))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return pages[b].text.Len() - pages[a].text.Len() })
	var workers errgroup.Group
	var taken atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error {
			for next := int(taken.Add(1)) - 1; next < len(order); next = int(taken.Add(1)) - 1 {
				if err := work(order[next], pages[order[next]]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}
