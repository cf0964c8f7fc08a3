package output

import (
	"cmp"
	"context"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Read takes in a whole stream. The fallback heads a stream that names no site. The caller closes the result.
// Room is how many bytes of its text may stay in memory.
func Read(ctx context.Context, in stream.Seq, fallback llmstxt.Document, room int) (*Site, error) {
	site := &Site{texts: &store.Spool{Room: room}, editionHeads: map[string]llmstxt.Document{}}
	site.draftOnce = sync.OnceValue(site.draftTwins)
	r := reader{Site: site, seen: map[string]bool{}}
	r.storing, ctx = errgroup.WithContext(ctx)
	r.storing.SetLimit(runtime.GOMAXPROCS(0))
	err := r.addAll(ctx, in)
	if err = cmp.Or(r.storing.Wait(), err); err != nil {
		site.Close()
		return nil, err
	}
	if r.Name == "" {
		r.addHead(fallback.Title, fallback.Summary, fallback.Details)
	}
	r.fillGaps()
	r.dropSiteWideDescription()
	site.sortPages()
	return site, nil
}

// A reader fills a site from its records.
type reader struct {
	*Site
	storing  *errgroup.Group // decodes the texts, which is most of the work
	seen     map[string]bool // the URLs of the pages with text
	home     stream.Home
	siteName string // of the first page that gives one
}

func (r *reader) addAll(ctx context.Context, in stream.Seq) error {
	for record, err := range in {
		if err := cmp.Or(context.Cause(ctx), err); err != nil {
			return err
		}
		switch record.Type() {
		case stream.TypeSite:
			r.Info = record.Site()
			r.addHead(r.Info.Name, r.Info.Summary, r.Info.Details)
			r.URL, r.home = cmp.Or(r.URL, r.Info.URL), cmp.Or(r.home, r.Info.Home)
		case stream.TypeSkip:
			r.Skips = append(r.Skips, Skip{
				URL: field(record, stream.URL), Stage: field(record, stream.SkipStage),
				Reason: stream.Reason(field(record, stream.SkipReason)), Detail: field(record, stream.SkipDetail),
			})
		case stream.TypeEdition:
			head := llmstxt.Document{Title: field(record, "name"), Summary: field(record, "summary")}
			r.editionHeads[field(record, stream.Edition)] = head
		case stream.TypePage:
			r.addPage(record)
		}
	}
	return nil
}

// addHead fills in what is still missing.
func (r *reader) addHead(name, summary, details string) {
	r.Name, r.Summary, r.Details = cmp.Or(r.Name, name), cmp.Or(r.Summary, summary), cmp.Or(r.Details, details)
}

func (r *reader) addPage(record stream.Record) {
	page := r.newPage(record)
	if page.HasText && r.seen[page.URL] {
		r.Skips = append(r.Skips, Skip{URL: page.URL, Stage: "render", Reason: stream.ReasonDuplicate})
		return
	}
	r.siteName = cmp.Or(r.siteName, field(record, stream.SiteName))
	r.HasBodies = r.HasBodies || record.Has(stream.Body)
	r.Pages = append(r.Pages, page)
	if page.HasText {
		r.seen[page.URL] = true
		r.storing.Go(func() error { return r.storeTexts(page, record) })
	}
}

// newPage takes the short fields of a record. [Site.storeTexts] takes the long ones.
func (s *Site) newPage(record stream.Record) *Page {
	page := &Page{
		URL:         field(record, stream.URL),
		Title:       field(record, stream.Title),
		Description: field(record, stream.Description),
		HasText:     record.Has(stream.Markdown),
		Link:        field(record, stream.Link),
		notes:       field(record, stream.Notes),
		section:     field(record, stream.Section),
		subsection:  field(record, stream.Subsection),
		lastMod:     field(record, stream.LastMod),
		kind:        field(record, stream.Kind),
		edition:     field(record, stream.Edition),
		depth:       record.Int(stream.Depth),
		unlisted:    record.Bool(stream.Unlisted),
		isPinned:    record.Bool(stream.Pinned),
		hasOwnNotes: record.Bool(stream.OwnNotes) || !record.Has(stream.Markdown),
	}
	if page.Title == "" {
		page.Title = cmp.Or(field(record, stream.Heading), titleFromURL(page.URL))
	}
	if record.Text(stream.ContentType) != "text/html" {
		// Such a file is not published where the index is, or not yet.
		isElsewhere := s.Info.Curated || s.IsFromFolder() || !strings.HasPrefix(page.URL, s.URL)
		page.isMarkdown = strings.HasSuffix(page.URL, ".md")
		page.isCopied = isElsewhere && address.KindOf(page.URL) == address.Markdown
	}
	return page
}

// field returns a text on one line, which does not keep the record's own line alive.
func field(record stream.Record, name stream.TextField) string {
	return strings.Clone(plaintext.Line(record.Text(name)))
}

func (s *Site) storeTexts(page *Page, record stream.Record) error {
	text := record.Text(stream.Markdown)
	if page.isCopied {
		text = llmsfile.ReadTwin(text).Text
	}
	return cmp.Or(s.put(&page.text, Tidy(text)),
		s.put(&page.anchors, record.Raw(stream.Anchors)), s.put(&page.symbols, record.Raw(stream.Symbols)))
}

// Tidy gives Markdown line feeds for line ends, no blank lines at either end,
// and nothing that a terminal would obey.
func Tidy(text string) string {
	return plaintext.TrimBlankLines(strings.TrimPrefix(plaintext.Inert(plaintext.Newlines(text)), "\uFEFF"))
}

func titleFromURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return cmp.Or(plaintext.Line(strings.Trim(u.Path, "/")), u.Host, address)
}

// fillGaps supplies what llms-group would have, where the stream has not been through it.
func (r *reader) fillGaps() {
	r.Name = cmp.Or(plaintext.Line(r.Name), r.home.SiteName, r.home.Title, r.siteName)
	if !slices.ContainsFunc(r.Pages, func(page *Page) bool { return page.section != "" }) {
		r.Summary = cmp.Or(r.Summary, r.home.Description)
	}
	for _, page := range r.Pages {
		if page.section == "" && !page.unlisted {
			page.section, page.notes = defaultSection, cmp.Or(page.notes, page.Description)
		}
		if r.URL == "" {
			if u, err := address.Parse(page.URL); err == nil {
				r.URL = address.Origin(u)
			}
		}
	}
	if r.URL != "" && !strings.HasSuffix(r.URL, "/") {
		r.URL += "/"
	}
}

// dropSiteWideDescription clears a description that most pages share, since it
// says nothing about any of them. Two pages alike prove too little.
func (r *reader) dropSiteWideDescription() {
	const fewest = 3
	counts := map[string]int{}
	for _, page := range r.Pages {
		counts[page.Description]++
	}
	for _, page := range r.Pages {
		count := counts[page.Description]
		if count >= fewest && count*2 > len(r.seen) && page.notes != page.Description {
			page.Description = ""
		}
	}
}

// sortPages gathers the pages of each section, which a stage after llms-group may
// have scattered, and puts Optional and then the unlisted pages last.
func (s *Site) sortPages() {
	firstOf, ranks := map[string]*Page{}, make(map[*Page]int, len(s.Pages))
	for i, page := range s.Pages {
		key := page.edition + "\n" + strings.ToLower(page.section)
		switch first := firstOf[key]; {
		case page.unlisted:
			ranks[page] = len(s.Pages) + 1
		case first != nil:
			page.section, ranks[page] = first.section, ranks[first]
		case page.isOptional():
			firstOf[key], ranks[page] = page, len(s.Pages)
		default:
			firstOf[key], ranks[page] = page, i
		}
	}
	slices.SortStableFunc(s.Pages, func(a, b *Page) int { return ranks[a] - ranks[b] })
}
