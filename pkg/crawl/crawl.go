// Package crawl runs the whole pipe in one process, and gives the same bytes as
// the tools do.
//
// [Run] returns both texts and what they were made from. [Records] stops before
// the rendering, for package render to write a folder from.
package crawl

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/fetch"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/sitemap"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Options holds each stage's options, and a few that stand for several of
// theirs. The callbacks are called one at a time, and none after the run has ended.
type Options struct {
	// Start is what llms-sitemap takes as SITE: a URL, a sitemap or a folder.
	// A folder also needs Sitemap.Site.
	Start string

	Client *http.Client // carries every request, if not nil

	// Filter, if not nil, is a stage of the caller's own between extract and
	// group. It must pass on the records that are not pages.
	Filter func(stream.Seq) stream.Seq

	OnPage func(Progress) // hears of each page that was read or left out
	Warn   fault.WarnFunc // hears the warnings of every stage

	Sitemap sitemap.Options
	Fetch   fetch.Options
	Extract extract.Options
	Group   group.Options
	Render  render.Options
}

// Progress tells of one URL.
type Progress struct {
	URL     string
	Skipped stream.Reason // empty if the page was read
	Done    int           // URLs so far, this one included
}

// OptionsFrom returns the options that a configuration sets.
func OptionsFrom(c config.Config) Options {
	return Options{
		Sitemap: sitemap.OptionsFrom(c), Fetch: fetch.OptionsFrom(c), Extract: extract.OptionsFrom(c),
		Group: group.OptionsFrom(c), Render: render.OptionsFrom(c),
	}
}

// Records returns the stream as it leaves the group stage.
func Records(ctx context.Context, opts Options) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var calls callbacks
		var fetching gate
		defer calls.end()
		defer fetching.wait() // for the browser, if there is one, to be gone
		defer cancel()
		opts := opts.forStages(&calls)
		records := sitemap.Run(ctx, opts.Sitemap)
		records = fetching.watch(fetch.Run(ctx, records, opts.Fetch))
		records = reportProgress(extract.Run(ctx, records, opts.Extract), opts.OnPage, &calls)
		if opts.Filter != nil {
			records = opts.Filter(records)
			opts.Group.Wholeness = stream.EndRequired
		}
		group.Run(ctx, records, opts.Group)(yield)
	}
}

// forStages hands the common options down.
func (o Options) forStages(calls *callbacks) Options {
	o.Sitemap.Start = cmp.Or(o.Start, o.Sitemap.Start)
	o.Sitemap.Web.Client = cmp.Or(o.Client, o.Sitemap.Web.Client)
	o.Fetch.FailFast, o.Fetch.MaxFailed, o.Fetch.IgnoreNoindex = true, o.Group.MaxFailed, o.Extract.IgnoreNoindex
	o.Fetch.Web.Client = cmp.Or(o.Client, o.Fetch.Web.Client)
	for _, warn := range []*fault.WarnFunc{&o.Sitemap.Warn, &o.Fetch.Warn, &o.Extract.Warn, &o.Group.Warn} {
		listeners := []fault.WarnFunc{*warn, o.Warn}
		*warn = func(warning fault.Warning) {
			for _, listener := range listeners {
				if listener != nil {
					calls.do(func() { listener(warning) })
				}
			}
		}
	}
	return o
}

func reportProgress(records stream.Seq, onPage func(Progress), calls *callbacks) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		done := 0
		for record, err := range records {
			hasURL := record.Type() == stream.TypePage || record.Type() == stream.TypeSkip
			if onPage != nil && err == nil && hasURL {
				done++
				calls.do(func() { onPage(Progress{URL: strings.Clone(record.URL()), Skipped: record.Reason(), Done: done}) })
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// callbacks runs the caller's functions for stages that are on different goroutines.
type callbacks struct {
	mu    sync.Mutex
	ended bool
}

func (c *callbacks) do(call func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.ended {
		call()
	}
}

func (c *callbacks) end() { c.do(func() { c.ended = true }) }

// A gate lets one goroutine wait for a sequence that another is reading.
type gate struct {
	reading sync.Mutex
}

func (g *gate) watch(records stream.Seq) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		g.reading.Lock()
		defer g.reading.Unlock()
		records(yield)
	}
}

func (g *gate) wait() {
	g.reading.Lock()
	defer g.reading.Unlock()
}
