package group

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/internal/theme"
	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// An input is what is kept in memory of a whole stream. Its languages and versions share it.
type input struct {
	store *recordStore
	cache *store.Cache // of each page's reading
	menus nav.Index

	first, last *stream.Record // the site and end records
	others      []storedRecord // skips and records of unknown types
	skipped     []*page        // those that earlier stages left out, if their menus are known
	dropped     []*page        // those that this stage leaves out
	byKey       map[string]*page
	host        string
	indexes     []*site // the editions that have been arranged, the main one first

	tally    verdict.Tally    // of the pages and the failures
	texts    verdict.Evidence // of the pages that came, but may be error pages
	isEdited bool             // a user's stage has changed the text of some page
}

// An item is a record, and what can be learned from it alone.
type item struct {
	stream.Record
	page *page // nil unless it is one
	text verdict.Fingerprint
	edit *theme.Edit // nil if the page's text is as it was extracted
}

// read takes in the whole stream. It refuses a crawl that is not good enough to publish.
func (s *site) read(ctx context.Context, records stream.Seq) error {
	records = stream.Whole(records, s.opts.Wholeness)
	for read, err := range stream.Map(ctx, records, runtime.GOMAXPROCS(0), s.readPage) {
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		s.tally.Add(read.Record)
		if read.page != nil {
			s.addPage(read)
		} else {
			s.addOther(read.Record)
		}
	}
	if unconverted := len(filter(s.pages, func(p *page) bool { return p.isRaw })); unconverted > 0 {
		s.opts.Warn.Send("put llms-extract before llms-group",
			"%s came with a body and no Markdown", plaintext.Count(unconverted, "page"))
	}
	return s.checkCrawl()
}

// readPage does all the work that needs only one page, so that little is left for the end of the input.
// It runs on every core.
func (in *input) readPage(_ context.Context, record stream.Record) (read item, err error) {
	if record.Type() != stream.TypePage {
		return item{Record: record}, nil
	}
	text := record.Text(stream.Markdown)
	read.edit = theme.EditOf(record, text)
	if read.edit != nil { // what a user's stage took out of the text goes from the other fields too
		record = read.edit.ApplyTo(record, text).WithBool(stream.Edited, true)
	}
	record = record.WithJSON(stream.Extracted, nil)
	p := newPage(record, text)

	// The key leaves out the date and the menus, which many sites change on every page at once.
	rest, _ := record.WithText(stream.LastMod, "").WithRaw(stream.Nav, "").WithText(stream.Markdown, "").MarshalJSON()
	entry := in.cache.Entry([]string{p.url}, record.Raw(string(stream.Markdown)), string(rest), fmt.Sprint(p.fromHTML))
	found := store.Recall(entry, func() parsed { return p.parse(record, text) })
	p.reading, read.text = found.Reading, found.Text
	p.theme, err = theme.NewPage(&in.store.spool, record, found.Theme)
	p.record = in.store.put(record.WithJSON(stream.Nav, nil).WithJSON(stream.Removed, nil))
	// The item may wait for a slow page before it, so it keeps only the menus.
	read.Record, read.page = stream.Page(p.url).WithRaw(stream.Nav, strings.Clone(record.Raw(stream.Nav))), p
	return read, err
}

func (s *site) addPage(read item) {
	p, u := read.page, parseURL(read.URL())
	p.nav = s.menus.Read(u, read.Raw(stream.Nav))
	p.keepsPlace = p.userSection != "" && (!p.fromHTML || s.info.Curated)
	p.given = p.keepsPlace || p.userSection != "" && p.notes != ""
	p.userTitle = p.title != "" && (p.userTitle || p.keepsPlace)
	if p.given && u.Fragment != "" && !address.IsRoute(u.Fragment) { // one of several entries on one page
		p.key += "#" + u.Fragment
	}
	s.texts.AddPage(p.url, read.text)
	s.isEdited = s.isEdited || read.edit != nil
	if home := &s.info.Home; read.edit != nil && p.key == address.KeyOf(home.URL) {
		home.Title, home.Description = read.edit.Clear(home.Title), read.edit.Clear(home.Description)
	}
	if p.isPDF && p.userSection == "" {
		s.documents = append(s.documents, p)
	} else {
		s.pages = append(s.pages, p)
	}
}

func (s *site) addOther(record stream.Record) {
	switch record.Type() {
	case stream.TypeSite:
		if s.first == nil {
			s.first, s.info = &record, record.Site()
		}
	case stream.TypeEnd:
		s.last = &record
	default:
		s.others = append(s.others, s.store.put(record))
	}
	if signals := record.Raw(stream.Nav); record.Type() == stream.TypeSkip && signals != "" {
		u := parseURL(record.URL())
		p := &page{url: u.String(), path: pathOf(u)}
		p.nav = s.menus.Read(u, signals)
		s.skipped = append(s.skipped, p)
	}
}

// checkCrawl is called at the end of the input. Its error says that there is no page, or that too many failed.
func (s *site) checkCrawl() error {
	head, opts := s.info, s.opts
	if !slices.ContainsFunc(s.pages, func(p *page) bool { return p.userSection == "" }) {
		head = stream.Site{} // the stream has been through this stage, whose own words these may be
	}
	s.texts.Rules = verdict.Rules{
		MaxFailed:    opts.MaxFailed,
		NameGiven:    cmp.Or(opts.Name, head.Name, opts.name) != "",
		SummaryGiven: cmp.Or(opts.Summary, head.Summary, opts.summary) != "",
	}
	switch {
	case s.info.NoCrawl:
		s.pages = nil
		return nil
	case len(s.pages) == 0:
		return s.tally.NoPages()
	}
	return s.tally.CheckAnswers(opts.MaxFailed)
}

// noPages returns the error for a site whose pages this stage has all left out.
func (in *input) noPages() error {
	for _, p := range in.dropped {
		in.tally.Add(stream.Page(p.url).Skip(stageName, p.reason, p.why))
	}
	return in.tally.NoPages()
}
