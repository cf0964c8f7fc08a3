// Package search answers a query with the passages of a manual, offline and with
// no model. docs/search.md says how they are ranked.
//
// Call [Open] for anything that llms-search takes as its source, or [Build] for a
// stream of your own, and then [Index.Search] and [Index.Read]. [ServeMCP] offers
// both to an agent, and [Engine] adds them to a server of package serve.
package search

import (
	"context"
	"errors"
	"io/fs"
	"sync"

	"github.com/llmspipe/llmspipe/internal/corpus"
	"github.com/llmspipe/llmspipe/internal/index"
	"github.com/llmspipe/llmspipe/internal/lookup"
	"github.com/llmspipe/llmspipe/pkg/crawl"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A Result is the answer to a query. Its Hits are best first, and its String method gives them as Markdown.
// If there are none, Near has the names that are spelled much like the query.
type Result = lookup.Result

// A Hit is one passage: its URL, Page, Title, Headings, Symbol, Markdown and Score.
type Hit = lookup.Hit

// ErrNotFound is the cause of the error of [Index.Read] for an address that is not in the index.
var ErrNotFound = lookup.ErrNotFound

// Options says how a source is read. The zero value gives the defaults.
type Options struct {
	// CacheDir keeps the index from one run to the next. If it is empty, the index is temporary.
	CacheDir string

	// Crawl is for the pipe, which reads a site or a folder of HTML. Its Start is not used.
	// The requests for a site's llms-full.txt and llms.txt go by its Fetch.
	Crawl crawl.Options

	OnBuild func(source string) // is called before a source is indexed
	Warn    fault.WarnFunc
}

// An Index is safe for concurrent use.
type Index struct {
	source *corpus.Source // nil for the result of Build
	opts   Options

	turn    chan struct{} // held while the rest is used
	current *index.Index
	stamp   string // of the source that current was built from
}

// Open returns the index of a saved stream, an llms-full.txt, a folder or a site's URL.
// It is built on first use, and again whenever the file or the folder has changed.
func Open(source string, opts Options) (*Index, error) {
	if opts.Crawl.Warn == nil && opts.Warn != nil {
		var oneAtATime sync.Mutex
		opts.Crawl.Warn = func(warning fault.Warning) {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			opts.Warn(warning)
		}
	}
	if opts.Crawl.Client != nil {
		opts.Crawl.Fetch.Web.Client = opts.Crawl.Client
	}
	found, err := corpus.Find(source, opts.Crawl)
	if err != nil {
		return nil, err
	}
	return &Index{source: found, opts: opts, turn: make(chan struct{}, 1)}, nil
}

// Build returns a temporary index of the pages that have Markdown.
func Build(ctx context.Context, records stream.Seq) (*Index, error) {
	built, err := index.Build(ctx, records)
	if err != nil {
		return nil, err
	}
	return &Index{current: built, turn: make(chan struct{}, 1)}, nil
}

// Search returns the best passages for a query, as many as take maxSize characters
// of Markdown; 0 is 8,000. The query is text, and has no syntax.
func (ix *Index) Search(ctx context.Context, query string, maxSize int) (result Result, err error) {
	if err := lookup.CheckQuery(query); err != nil { // before a build that it would waste
		return Result{}, err
	}
	err = ix.use(ctx, func(current *index.Index) (err error) {
		result, err = current.Search(ctx, query, maxSize)
		return err
	})
	return result, err
}

// Read returns the page, the section or the definition at a URL, in at most maxSize
// characters; 0 is 20,000. A longer one comes as its outline. Only the index is read.
func (ix *Index) Read(ctx context.Context, url string, maxSize int) (text string, err error) {
	err = ix.use(ctx, func(current *index.Index) (err error) {
		text, err = current.Read(ctx, url, maxSize)
		return err
	})
	return text, err
}

// Refresh reads the source again. If that fails, the index stays as it was.
func (ix *Index) Refresh(ctx context.Context) error {
	if err := ix.wait(ctx); err != nil {
		return err
	}
	defer ix.release()
	return ix.update(ctx, true)
}

// Close waits for the calls under way, and frees the index.
func (ix *Index) Close() error {
	ix.turn <- struct{}{}
	defer ix.release()
	ix.source = nil
	if ix.current == nil {
		return nil
	}
	err := ix.current.Close()
	ix.current = nil
	return err
}

func (ix *Index) wait(ctx context.Context) error {
	select {
	case ix.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (ix *Index) release() { <-ix.turn }

// use gives ask the index of the source as it is now, and a new one if that proves to be damaged.
func (ix *Index) use(ctx context.Context, ask func(*index.Index) error) error {
	if err := ix.wait(ctx); err != nil {
		return err
	}
	defer ix.release()
	if err := ix.update(ctx, false); err != nil {
		return err
	}
	if err := ask(ix.current); !errors.Is(err, index.ErrDamaged) {
		return err
	}
	if err := ix.update(ctx, true); err != nil {
		return err
	}
	return ask(ix.current)
}

func (ix *Index) update(ctx context.Context, force bool) error {
	if ix.source == nil && ix.current == nil {
		return fs.ErrClosed
	} else if ix.source == nil {
		return nil
	}
	stamp, err := ix.source.Stamp()
	isPipe := errors.Is(err, corpus.ErrUnrepeatable)
	switch {
	case err != nil && !isPipe:
		return err
	case ix.current != nil && (isPipe || stamp == ix.stamp && !force):
		return nil
	}
	loaded, err := ix.load(ctx, stamp, force, ix.opts.CacheDir != "" && !isPipe)
	if err != nil {
		return err
	}
	if ix.current != nil {
		_ = ix.current.Close() // it was only read
	}
	ix.current, ix.stamp = loaded.Move(corpus.StandIn, ix.source.Root()), stamp
	return nil
}

func (ix *Index) load(ctx context.Context, stamp string, force, isCached bool) (*index.Index, error) {
	source := ix.source
	records := func(yield func(stream.Record, error) bool) {
		if ix.opts.OnBuild != nil {
			ix.opts.OnBuild(source.String())
		}
		source.Records(ctx)(yield)
	}
	if !isCached {
		return index.Build(ctx, records)
	}
	entry, err := index.EntryIn(ix.opts.CacheDir, source.Key())
	if err != nil {
		return nil, err
	}
	if !force {
		if found := entry.Open(stamp); found != nil {
			return found, nil
		}
	}
	built, err := entry.Build(ctx, stamp, records, force)
	if errors.Is(err, index.ErrNoCache) {
		ix.opts.Warn.Send("name another folder with --cache", "%v", err)
		return index.Build(ctx, records)
	}
	return built, err
}
