package group

import (
	"cmp"
	"context"
	"hash/maphash"
	"net/url"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/quantity"
	"github.com/llmspipe/llmspipe/internal/spool"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A site is the state of one run, or of one project on a documentation host.
type site struct {
	opts  Options
	store *spool.File
	index *nav.Index
	seed  maphash.Seed

	first, last *stream.Record // the site and end records
	info        stream.Site
	others      []spool.Handle // skips and records of unknown types
	skipped     []*page        // what is known of the pages that earlier stages left out
	losses      losses
	unconverted int // pages that still have a body and no Markdown

	pages   []*page // those that are kept, in stream order
	dropped []*page
	home    *page // may be nil
	byKey   map[string]*page
	links   []*page // the configured entries, in order

	host     string // in the URL of a site that was crawled
	projects []*site

	name, summary string
	tagline       string // what the home page's title says after the name
	method        string // how the sections were found, in words
	sections      []*section
}

// A page is what is kept in memory of a page record, and what is decided about it.
type page struct {
	line spool.Handle // the record; empty for a configured link that was not crawled
	url  string
	key  string // equal for two spellings of the URL
	path string // beneath the site's root, unescaped, with no slash at its start
	nav  *nav.Position

	project *site // nil unless the site is a documentation host

	heading, description, siteName, canonical, lang string

	size  int // of its Markdown
	hash  uint64
	shape prose.Shape
	edges prose.Edges
	trim  prose.Trim

	lead prose.Line

	title, notes, section, subsection string
	depth                             int
	parent                            string // the title above it in the site's tree
	ownTitle, ownSection, unlisted    bool   // own: set by the user
	configured                        bool
	retitled                          bool   // its <title> gave way to its H1
	secondary                         string // the path segment that makes it so

	original *page // of which it is a duplicate
	reason   stream.Reason
	why      string // for its place, or for leaving it out
}

func newSite(opts Options) *site {
	return &site{opts: opts, store: &spool.File{}, index: &nav.Index{}, seed: maphash.MakeSeed()}
}

func (s *site) read(ctx context.Context, in stream.Seq) error {
	for record, err := range stream.Whole(in, s.opts.Wholeness) {
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		if err := s.take(record); err != nil {
			return err
		}
	}
	if s.unconverted > 0 {
		s.opts.Warn.Send("put llms-extract before llms-group", "%s came with a body and no Markdown", quantity.Of(s.unconverted, "page"))
	}
	return nil
}

func (s *site) take(record stream.Record) error {
	switch record.Type() {
	case stream.TypeSite:
		if s.first == nil {
			s.first, s.info = new(record), record.Site()
		}
		return nil
	case stream.TypeEnd:
		s.last = new(record)
		s.losses.addUnseen(record)
		return nil
	case stream.TypePage:
		return s.takePage(record)
	case stream.TypeSkip:
		s.losses.add(record)
		if nav := record.Raw(nav.Field); nav != "" {
			address := parseURL(record.URL())
			s.skipped = append(s.skipped, &page{path: pathOf(address), nav: s.index.Read(address, nav)})
		}
	}
	line, err := s.put(record)
	s.others = append(s.others, line)
	return err
}

// takePage does all that one page allows, so that little is left for the end of the input.
func (s *site) takePage(record stream.Record) (err error) {
	line := func(field stream.TextField) string { return strings.Clone(plaintext.Line(record.Text(field))) }
	address, navField, markdown := parseURL(record.URL()), record.Raw(nav.Field), record.Text(stream.Markdown)
	p := &page{
		url: strings.Clone(record.URL()), nav: s.index.Read(address, navField),
		heading: line(stream.Heading), description: line(stream.Description), siteName: line(stream.SiteName),
		canonical: line(stream.Canonical), lang: line(stream.Lang),
		title: line(stream.Title), notes: line(stream.Notes), section: line(stream.Section),
		unlisted: record.Bool(stream.Unlisted),
		size:     len(markdown),
	}
	p.shape, p.edges = prose.Survey(markdown)
	p.key, p.path = keyOf(p.url), pathOf(address)
	if p.heading == "" {
		p.heading = strings.Clone(prose.FirstHeading(markdown))
	}
	if isBlank(p.description) || isSame(p.description, p.title) {
		p.description = ""
	}
	original := nav.TitleOf(navField)
	p.ownTitle = original != "" && p.title != "" && p.title != p.heading && nav.Fingerprint(p.title) != original
	p.ownSection = p.section != ""
	// Two copies of a page differ in the links to their own headings.
	p.hash = maphash.String(s.seed, strings.ReplaceAll(strings.TrimSpace(markdown), p.url+"#", "#"))
	if p.notes == "" {
		p.findLead(markdown, nil)
	}
	if markdown == "" && record.Has(stream.Body) {
		s.unconverted++
	}
	p.line, err = s.put(record.WithJSON(nav.Field, nil))
	s.pages = append(s.pages, p)
	return err
}

// isBlank recognises what templates print for a value that is missing.
func isBlank(text string) bool { return text == "None" || text == "undefined" || text == "null" }

func (s *site) put(record stream.Record) (spool.Handle, error) {
	line, err := record.MarshalJSON()
	if err != nil {
		return spool.Handle{}, err
	}
	return s.store.Put(string(line))
}

func (s *site) get(line spool.Handle) (stream.Record, error) {
	text, err := s.store.Get(line)
	if err != nil {
		return stream.Record{}, err
	}
	return stream.Parse(text)
}

// parseURL takes what is not a web address for a bare path, so that a user's
// record is listed whatever it names.
func parseURL(text string) *url.URL {
	if u, err := address.Parse(text); err == nil {
		return u
	}
	return &url.URL{Path: "/" + strings.TrimLeft(text, "/")}
}

func keyOf(addr string) string {
	if key := address.KeyOf(addr); key != addr {
		return key
	}
	return addr // shares its memory
}

// pathOf returns the path of u, with a hash route as its continuation.
func pathOf(u *url.URL) string {
	if route := address.Clean(u).Fragment; route != "" {
		return u.Path[:strings.LastIndexByte(u.Path, '/')] + strings.TrimPrefix(route, "!")
	}
	return strings.Clone(u.Path)
}

// locatePages makes the paths relative to the site's root, and finds the home page.
func (s *site) locatePages() {
	if s.info.NoCrawl {
		s.pages = nil
	}
	root := parseURL(s.info.URL)
	if s.info.URL == "" && len(s.pages) > 0 {
		root = parseURL(s.pages[0].url).ResolveReference(&url.URL{Path: "/"})
	}
	if len(s.pages) > 0 {
		s.host = root.Hostname()
	}
	base := strings.TrimSuffix(root.Path, "/")
	landed, top := keyOf(s.info.Home.URL), nav.Place(keyOf(root.String()))
	for _, p := range slices.Concat(s.pages, s.skipped) {
		if rest, ok := strings.CutPrefix(p.path, base); ok && (rest == "" || rest[0] == '/') {
			p.path = rest
		}
		p.path = strings.TrimPrefix(p.path, "/")
	}
	for _, p := range s.pages {
		if s.home == nil && nav.Place(p.key) == top || p.key == landed && (s.home == nil || s.home.key != landed) {
			s.home = p
		}
	}
}

// drop leaves out the pages that have been given a reason.
func (s *site) drop() {
	kept := s.pages[:0]
	for _, p := range s.pages {
		if p.reason == "" {
			kept = append(kept, p)
		} else {
			s.dropped = append(s.dropped, p)
		}
	}
	s.pages = kept
}
