package group

import (
	"cmp"
	"hash/maphash"
	"strings"

	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// evidence is what the render stage needs to judge a crawl, and cannot see for itself:
// which URLs gave one text, and what the user has said.
type evidence struct {
	opts  Options
	site  stream.Site
	texts map[string]uint64 // by URL
	urls  map[uint64]*urlsOfText

	doubtsHome bool // the home page was skipped, or has the text of other pages
}

type urlsOfText struct {
	first string
	count int
}

func newEvidence(opts Options) *evidence {
	return &evidence{opts: opts, texts: map[string]uint64{}, urls: map[uint64]*urlsOfText{}}
}

// gather passes the stage's input on.
func (e *evidence) gather(records stream.Seq) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		for record, err := range records {
			if record.Type() == stream.TypeSite {
				e.site = record.Site()
			} else if record.Type() == stream.TypePage {
				e.addPage(record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

func (e *evidence) addPage(page stream.Record) {
	url, text := strings.Clone(page.URL()), page.Text(stream.Markdown)
	if _, seen := e.texts[url]; seen || text == "" {
		return
	}
	if len(text) <= maxWallSize {
		text = withoutParticulars(text, url)
	}
	sum := maphash.Comparable(textSeed, [...]string{page.Text(stream.Title), page.Text(stream.Heading), text})
	e.texts[url] = sum
	e.urls[sum] = cmp.Or(e.urls[sum], &urlsOfText{first: url})
	e.urls[sum].count++
}

// maxWallSize is the most bytes of text in which a page that stands in for others may vary.
const maxWallSize = 2000

// withoutParticulars takes out what an error page says of one request: its address, a
// query, an id or a time. The targets of links stay, since a gallery's pages differ in no more.
func withoutParticulars(text, url string) string {
	text = strings.ReplaceAll(text, url, "")
	if path := parseURL(url).Path; len(path) > 1 {
		text = strings.ReplaceAll(text, " "+path, " ")
	}
	var kept strings.Builder
	for text != "" {
		size, isParticular := nextToken(text)
		if !isParticular {
			kept.WriteString(text[:size])
		}
		text = text[size:]
	}
	return kept.String()
}

// nextToken measures the link's target, the query, the word or the one other byte that starts a text.
func nextToken(text string) (size int, isParticular bool) {
	switch {
	case strings.HasPrefix(text, "]("):
		return lengthUpTo(text, func(r rune) bool { return endsTarget(r) || r == '?' }), false
	case text[0] == '?':
		size = lengthUpTo(text, endsTarget)
		return size, size > 1
	}
	size = max(1, lengthUpTo(text, func(r rune) bool { return !isInID(r) }))
	return size, strings.ContainsFunc(text[:size], isDigit)
}

func lengthUpTo(text string, ends func(rune) bool) int {
	if at := strings.IndexFunc(text, ends); at >= 0 {
		return at
	}
	return len(text)
}

func endsTarget(r rune) bool { return r == ')' || r <= ' ' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isInID is true of the characters of an id such as 8f3a-77, and of a time.
func isInID(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || isDigit(r) || r == '_' || r == ':' || r == '.' || r == '-'
}

// addTo puts the evidence into a record of the stage's output. It takes them in order.
func (e *evidence) addTo(record stream.Record) stream.Record {
	switch record.Type() {
	case stream.TypeEnd:
		return e.addToEnd(record)
	case stream.TypePage, stream.TypeSkip:
		if record.Reason() == stream.ReasonGenerated && record.Text(stream.SkipDetail) == notFoundPage {
			record = record.WithText(stream.SkipCause, string(stream.CauseSoft404))
		} else if sum, hasText := e.texts[record.URL()]; hasText && e.urls[sum].count >= verdict.MinWall {
			record = record.WithText(verdict.SameText, e.urls[sum].first)
		}
		if record.Type() == stream.TypeSkip || record.Has(verdict.SameText) {
			e.doubtsHome = e.doubtsHome || verdict.Key(record.URL()) == verdict.Key(e.site.Home.URL)
		}
	}
	return record
}

// addToEnd says where the name and the summary come from only if that matters: the home page may have failed.
func (e *evidence) addToEnd(end stream.Record) stream.Record {
	opts, site := e.opts, e.site
	if opts.MaxFailed != nil {
		end = end.WithJSON(verdict.MaxFailed, *opts.MaxFailed)
	}
	if site.NoCrawl || verdict.HasHead(site.Home) && !e.doubtsHome {
		return end
	}
	return end.WithBool(verdict.NameGiven, cmp.Or(opts.Name, site.Name, opts.name) != "").
		WithBool(verdict.SummaryGiven, cmp.Or(opts.Summary, site.Summary, opts.summary) != "")
}
