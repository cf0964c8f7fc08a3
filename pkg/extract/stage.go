package extract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const stageName = "extract"

// Run replaces each page's body with its metadata and Markdown, on all cores
// and in order. A field that a record already has is kept. A page that cannot be
// converted, has no text or asks not to be indexed becomes a skip record.
//
// A bad selector ends the sequence, before any record, with a [fault.Config] error.
func Run(ctx context.Context, in stream.Seq, opts Options) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		s, err := newStage(opts)
		if err != nil {
			yield(stream.Record{}, err)
			return
		}
		var converted, unselected, holed int
		var firstHoled string
		for done, err := range stream.Map(ctx, withSite(in), runtime.GOMAXPROCS(0), s.process) {
			if !yield(done.Record, err) || err != nil {
				return
			}
			if !done.IsHTML || done.Type() != stream.TypePage {
				continue
			}
			converted++
			if len(opts.Select) > 0 && !done.Selected {
				unselected++
			}
			if done.HasHoles {
				holed, firstHoled = holed+1, cmp.Or(firstHoled, done.URL())
			}
		}
		s.cache.WarnIfUnwritten(opts.Warn)
		if holed > 0 {
			opts.Warn.Send("publish a Markdown twin of such a page, or let llms-fetch render it in Chromium",
				"content that a script draws is missing from %s, such as %s; the text says where",
				plaintext.Count(holed, "page"), firstHoled)
		}
		if unselected > 0 {
			opts.Warn.Send("try --select on one of them with llms-extract --html",
				"the selectors match nothing on %d of %d pages, whose content was found without them", unselected, converted)
		}
	}
}

// A job is a record, and what the site record before it said about addresses.
type job struct {
	record stream.Record
	moves  []nav.Move
}

func withSite(in stream.Seq) iter.Seq2[job, error] {
	return func(yield func(job, error) bool) {
		var moves []nav.Move
		for record, err := range in {
			if record.Type() == stream.TypeSite {
				moves = movesOf(record.Site())
			}
			if !yield(job{record, moves}, err) {
				return
			}
		}
	}
}

// maxInFlight is how many bytes of HTML are converted at once, so that memory does
// not grow with the number of cores. A larger page is converted alone.
const maxInFlight = 4 << 20

type stage struct {
	*reader
	cache    *store.Cache
	cacheKey string
	room     *semaphore.Weighted
}

func newStage(opts Options) (*stage, error) {
	r, err := newReader(opts)
	if err != nil {
		return nil, err
	}
	cache, err := store.OpenCache(opts.CacheDir, store.ResultsFolder, opts.Memory)
	return &stage{r, cache, opts.cacheKey(), semaphore.NewWeighted(maxInFlight)}, err
}

// An outcome is a record to pass on, with the status of the page that it was made from.
type outcome struct {
	stream.Record
	status
}

func (s *stage) process(ctx context.Context, j job) (outcome, error) {
	record := j.record
	if record.Type() != stream.TypePage || !record.Has(stream.Body) {
		return outcome{Record: record}, nil
	}
	skip := func(reason stream.Reason, detail string) (outcome, error) {
		return outcome{Record: record.Skip(stageName, reason, detail)}, nil
	}
	switch kind := kindOfBody(record); {
	case record.Has(stream.Markdown) && kind != address.HTML:
		return outcome{Record: record}, nil
	case record.Bool(stream.NoIndex) && !s.IgnoreNoindex:
		return skip(stream.ReasonNoIndex, "X-Robots-Tag")
	case !kind.IsReadable():
		return skip(stream.ReasonNotHTML, record.Text(stream.ContentType))
	}
	found, err := s.recall(ctx, j)
	switch {
	case ctx.Err() != nil:
		return outcome{}, context.Cause(ctx)
	case errors.Is(err, errTooLarge):
		return skip(stream.ReasonTooLarge, err.Error())
	case err != nil:
		return skip(stream.ReasonInvalid, err.Error())
	case found.AsksNoIndex && !s.IgnoreNoindex:
		record = found.skip(record, stream.ReasonNoIndex, "robots meta tag")
	case found.Ignored:
		record = found.skip(record, stream.ReasonExcluded, "the page is marked "+ruleIgnored)
	case !found.fields.Has(stream.Markdown):
		record = found.skip(record, stream.ReasonEmpty, "the page has no text")
	default:
		record = found.replaceBody(record)
	}
	return outcome{record, found.status}, nil
}

// recall returns a page's conversion from the cache, or else converts the page.
func (s *stage) recall(ctx context.Context, j job) (conversion, error) {
	inputs := []string{fmt.Sprintf("%q", j.moves)}
	for _, field := range []stream.TextField{stream.Link, stream.ContentType, stream.Markdown, stream.Body} {
		inputs = append(inputs, j.record.Raw(string(field)))
	}
	entry := s.cache.Entry([]string{s.cacheKey, j.record.Raw(string(stream.URL))}, inputs...)
	if known, ok := loadConversion(entry); ok {
		return known, nil
	}
	size := min(int64(j.record.Size()), maxInFlight)
	if err := s.room.Acquire(ctx, size); err != nil {
		return conversion{}, err
	}
	defer s.room.Release(size)
	found, err := s.read(j)
	if err != nil {
		return conversion{}, err
	}
	converted := conversionOf(found)
	entry.Store(converted.encode)
	return converted, nil
}

// read converts a record's body. A panic, ours or a library's, costs one page.
func (s *stage) read(j job) (found result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the page cannot be converted: %v", cause)
		}
	}()
	record := j.record
	page, _ := address.Parse(record.URL()) // without an address, links stay as written
	twin, _ := address.Resolve(page, cmp.Or(record.Text(stream.Link), record.URL()))
	textLinks := linker{page: twin, moves: j.moves}
	if kindOfBody(record) != address.HTML {
		return s.readText(record.Text(stream.Body), textLinks)
	}
	found, err = s.readHTML(record.Text(stream.Body), linker{page: page, moves: j.moves})
	if err != nil || !record.Has(stream.Markdown) {
		return found, err
	}
	text, err := s.readText(record.Text(stream.Markdown), textLinks)
	return found.withTextOf(text), err
}

// kindOfBody takes a body with no content type for HTML. Plain text is read as Markdown.
func kindOfBody(record stream.Record) address.Kind {
	mediaType := strings.ToLower(strings.ReplaceAll(record.Text(stream.ContentType), " ", ""))
	return address.KindOfType(cmp.Or(mediaType, "text/html"))
}

// cacheKey holds the options that change a conversion. A page has one entry for each set of them.
func (o Options) cacheKey() string {
	var plugins []string
	for _, plugin := range o.Plugins {
		plugins = append(plugins, plugin.Name())
	}
	return fmt.Sprintf("%q %q %q %t %q %q", o.Select, o.Remove, o.Markup, o.NoImages, page.AgentName(o.UserAgent), plugins)
}
