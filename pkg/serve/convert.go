package serve

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/corpus"
	"github.com/llmspipe/llmspipe/internal/lookup"
	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/crawl"
	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/fetch"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/sitemap"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// The pages of a site with no fixed address are converted as if they were at a made-up origin, the stand-in.
// Each request's origin replaces that as a file is written, so another Host costs next to nothing.
const (
	standInHost = "llms-serve-stand-in-for-any-host.invalid"
	standIn     = "https://" + standInHost // longer than nearly any real origin
)

// A converter makes the conversions of a site, one after each change of its folder.
type converter struct {
	*site
	watch
	origin string            // that the pages are converted for: the site's own, or a stand-in
	longer func() *converter // the one whose stand-in is twice as long

	// What one conversion leaves for the next, so that only the changed pages are worked on again.
	extracted store.Memory   // by the stamps of their files
	mayRecall bool           // the last conversion read all its pages, and each was a listed one
	results   extract.Memory // by content, for files that were written again with the same bytes
	readings  group.Memory
	drafts    store.Memory
	indexed   lookup.Index
}

func newConverter(s *site, origin string) *converter {
	return &converter{
		site: s, watch: watch{busy: semaphore.NewWeighted(1)}, origin: origin,
		longer: sync.OnceValue(func() *converter {
			return newConverter(s, strings.Replace(origin, "//", "//"+strings.Repeat("x.", len(origin)/2), 1))
		}),
	}
}

// converterFor returns the first converter whose origin is at least as long as that of a request.
// A file that fits its size limit then still fits once the origin is replaced.
func (s *site) converterFor(origin string) *converter {
	c := s.converter
	for len(c.origin) < len(origin) {
		c = c.longer()
	}
	return c
}

// A conversion is a site's pages at one moment. It is never closed: requests may
// still be reading it, and its temporary files go with the last of them.
type conversion struct {
	plan       func() (sitePlan, error) // made at the first call, since a search needs none
	planFailed atomic.Bool
	answers    *lru[*answer]
	search     lazyIndex
}

// A sitePlan is the files that a build would write.
type sitePlan struct {
	*output.Plan
	byName map[string]output.File
}

// convert runs the stages over the site's folder.
func (c *converter) convert() (*conversion, error) {
	server := c.server
	if err := server.turn.Acquire(server.ctx, 1); err != nil {
		return nil, err
	}
	defer server.turn.Release(1)
	ctx, cancel := context.WithCancel(server.ctx)
	defer cancel()
	made := &conversion{answers: newLRU[*answer](maxAnswers)}
	root, dir := c.origin+c.address.base, c.files.path(".")
	head := llmstxt.Document{Title: cmp.Or(c.title, c.config.Name, filepath.Base(dir)), Summary: c.config.Summary}
	records := c.records(ctx, root)
	if server.opts.Search != nil {
		records = made.search.pages.Keep(records)
	}
	const inMemory = 0 // a host keeps many conversions
	pages, err := output.Read(ctx, records, head, inMemory)
	c.report(err)
	if errors.Is(err, fault.NoPages) {
		pages, err = output.Read(ctx, stream.Of(stream.Site{URL: root}.Record()), head, inMemory)
	}
	if err != nil {
		return nil, err
	}
	if c.title != "" || strings.Contains(pages.Name, standInHost) {
		pages.Name = head.Title
	}
	pages.Details = paragraphs(pages.Details, server.searchGuide(c.origin, c.files.name))
	pages.Cache, _ = store.OpenCache("", "", &c.drafts) // only a folder can fail
	made.plan = sync.OnceValues(func() (sitePlan, error) { return c.plan(pages) })
	server.converted(dir, pages.CountTexts())
	return made, nil
}

// records gives the grouped stream of the folder, from its files alone.
func (c *converter) records(ctx context.Context, root string) stream.Seq {
	settings := c.config
	settings.Site = root
	settings.Crawl.JS = cmp.Or(settings.Crawl.JS, new(false))
	settings.Crawl.MaxFailed = new(100.0) // percent: a page that cannot be read is only left out
	settings.Crawl.Sitemaps = nil         // they would be the published site's, which may be this very server
	opts := crawl.OptionsFrom(settings)
	opts.Sitemap.Start = c.files.path(".")
	opts.Sitemap.Web.Client, opts.Fetch.Web.Client = corpus.NoNetwork(), corpus.NoNetwork()
	opts.Sitemap.Warn, opts.Fetch.Warn, opts.Extract.Warn, opts.Group.Warn = c.warn, c.warn, c.warn, c.warn
	opts.Fetch.IgnoreNoindex, opts.Group.Wholeness = opts.Extract.IgnoreNoindex, stream.EndRequired
	opts.Extract.Memory, opts.Group.Memory = &c.results, &c.readings
	pages := &reuse{others: c.stamp.others}
	pages.cache, _ = store.OpenCache("", "", &c.extracted) // only a folder can fail
	listed := pages.recall(sitemap.Run(ctx, opts.Sitemap), c.mayRecall)
	c.mayRecall = false
	return group.Run(ctx, func(yield func(stream.Record, error) bool) {
		for record, err := range extract.Run(ctx, fetch.Run(ctx, listed, opts.Fetch), opts.Extract) {
			if record.Has(stream.Markdown) && !pages.isRecalled(record) {
				if c.isFromDotFile(record, root) {
					continue
				}
				pages.keep(record)
			}
			if !yield(record, err) || err != nil {
				return
			}
		}
		c.mayRecall = !pages.hasUnlisted
	}, opts.Group)
}

// isFromDotFile reports whether a page's text is that of a dot-file, to which a redirect or a symbolic link has led.
func (c *converter) isFromDotFile(record stream.Record, root string) bool {
	name, _ := url.PathUnescape(strings.TrimPrefix(record.URL(), root))
	file, _ := address.FilePath(record.Text(stream.Source))
	source, _ := filepath.Rel(c.files.path("."), file) // "" if it names no file
	return strings.Contains("/"+name, "/.") || c.files.leadsToDotFile(source)
}

func (c *converter) plan(pages *output.Site) (sitePlan, error) {
	configured := c.config.Output
	plan, err := pages.Plan(output.Options{
		MaxSize: *cmp.Or(configured.MaxSize, new(output.DefaultMaxSize)), MaxTokens: configured.MaxTokens,
		Full: !c.config.Crawl.SkipFull, SkipOptional: configured.SkipOptional, NestedFull: configured.NestedFull,
		Twins: true, Append: configured.MarkdownNames == "append", Sitemap: !c.isVersion(),
		Edits: output.EditsFrom(c.config),
	})
	if err == nil {
		_, err = plan.Lint()
	}
	if err != nil {
		c.report(err)
		return sitePlan{}, err
	}
	for _, warning := range plan.Warnings {
		c.warn(warning)
	}
	byName := map[string]output.File{}
	for _, file := range plan.Files {
		byName[file.Name] = file
	}
	return sitePlan{plan, byName}, nil
}

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

// report passes on the cause of a failure, if there is one. The client is not told it.
func (c *converter) report(err error) {
	if err == nil || c.server.ctx.Err() != nil {
		return
	}
	warning := fault.Warning{Message: strings.ReplaceAll(err.Error(), "\n", ";")}
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		warning.Hint = failure.Hint
	}
	c.warn(warning)
}

// warn passes on a stage's warning, on one line and with paths in place of the
// stand-in's URLs. The flags that name and describe the host do nothing for a
// version, so a hint at them is dropped.
func (c *converter) warn(warning fault.Warning) {
	message := plaintext.Line(warning.Message)
	if c.address.origin == "" {
		message = strings.ReplaceAll(message, c.origin, "")
	}
	warning.Message = c.files.path(".") + ": " + message
	if c.isVersion() && (strings.Contains(warning.Hint, "--name") || strings.Contains(warning.Hint, "--summary")) {
		warning.Hint = ""
	}
	c.server.warn(warning)
}
