// Package verdict decides whether a crawl is good enough to publish, by itself
// and beside the build that it would replace. docs/publishing.md gives the rules.
//
// Pass the stream through [Tally.Watch], and then call [Tally.Judge].
package verdict

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// The fields in which the group stage tells what only it knows.
const (
	// SameText is on each of [MinWall] or more URLs that gave one text, and names the first of them.
	SameText stream.TextField = "sameText"

	MaxFailed    = "maxFailed" // on the end record: the user's percentage, if there is one
	NameGiven    = stream.BoolField("nameGiven")
	SummaryGiven = stream.BoolField("summaryGiven") // both on the end record: it is the user's, not the home page's
)

// DefaultMaxFailed is the percentage of pages that may fail.
const DefaultMaxFailed = 10.0

// A Tally is what a stream says of each URL. The zero value is ready.
type Tally struct {
	site    stream.Site
	end     *stream.Record
	entries []*entry
	unseen  int // an estimate of the pages whose addresses were never learned
}

// An entry is one page or skip.
type entry struct {
	url, key string
	fate     fate
	hasText  bool
	title    string
	cause    string // in a few words, for the message
	remedy   string
	sameText string
	leadsTo  string // less its query, which often names the page to go back to
}

// Watch passes the records on.
func (t *Tally) Watch(records stream.Seq) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		for record, err := range records {
			if err == nil {
				t.add(record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

func (t *Tally) add(record stream.Record) {
	const maxLost = 1 << 24 // keeps the sum from overflowing
	lost := min(max(record.Int(stream.LostPages), 0), maxLost)
	switch kind := record.Type(); {
	case kind == stream.TypeSite:
		t.site = record.Site()
	case kind == stream.TypeEnd:
		t.end, t.unseen = new(record.Clone()), t.unseen+lost
	case kind == stream.TypeSkip && lost > 0:
		t.unseen += lost
	case kind == stream.TypeSkip, kind == stream.TypePage:
		t.entries = append(t.entries, entryOf(record))
	}
}

func entryOf(record stream.Record) *entry {
	text := func(field stream.TextField) string { return strings.Clone(plaintext.Line(record.Text(field))) }
	e := &entry{url: text(stream.URL), title: text(stream.Title), sameText: text(SameText)}
	e.key, e.hasText = Key(e.url), record.Has(stream.Markdown)
	if record.Type() == stream.TypeSkip {
		e.fate, e.remedy = fateOf(record), remedyFor(record)
		e.cause = cmp.Or(text(stream.SkipDetail), text(stream.SkipReason))
		e.leadsTo, _, _ = strings.Cut(text(stream.LeadsTo), "?")
	}
	return e
}

// Key is equal for two addresses of one page in two builds. It disregards the
// origin, which differs between a preview and the site, and the file's ending,
// which differs between a page and its Markdown.
func Key(link string) string {
	u, err := address.Parse(link)
	if err != nil {
		return link
	}
	u = address.Clean(u)
	return (&url.URL{Path: address.Place(strings.TrimSuffix(u.Path, ".md")), RawQuery: u.RawQuery, Fragment: u.Fragment}).
		String()
}

func (t *Tally) count(matches func(*entry) bool) int {
	count := 0
	for _, e := range t.entries {
		if matches(e) {
			count++
		}
	}
	return count
}

// listed is how many URLs the first stage sent, or 0 if the stream does not say.
func (t *Tally) listed() int { return t.endRecord().Int(stream.Listed) }

func (t *Tally) endRecord() *stream.Record { return cmp.Or(t.end, &stream.Record{}) }

// wasWalked reports whether links were followed. They find more URLs than were listed.
func (t *Tally) wasWalked() bool {
	return t.listed() > 0 && t.count(func(e *entry) bool { return e.hasText || e.fate != kept }) > t.listed()
}

func (t *Tally) isFolder() bool { return strings.HasPrefix(t.site.Source, "file:") }

// limit returns the percentage of pages that may fail.
func (t *Tally) limit(rules Rules) float64 {
	var grouped *float64
	if percent, err := strconv.ParseFloat(t.endRecord().Raw(MaxFailed), 64); err == nil {
		grouped = &percent
	}
	return *cmp.Or(rules.MaxFailed, grouped, rules.ConfiguredMaxFailed, new(DefaultMaxFailed))
}

// largestFirst sorts entries by a key, and leaves out those whose key is "".
func largestFirst(entries []*entry, key func(*entry) string) [][]*entry {
	var groups [][]*entry
	places := map[string]int{}
	for _, e := range entries {
		name := key(e)
		if name == "" {
			continue
		}
		if _, ok := places[name]; !ok {
			places[name], groups = len(groups), append(groups, nil)
		}
		groups[places[name]] = append(groups[places[name]], e)
	}
	slices.SortStableFunc(groups, func(a, b []*entry) int { return len(b) - len(a) })
	return groups
}
