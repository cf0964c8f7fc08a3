package index

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/origin"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Build indexes the pages that have Markdown. Of two pages with one URL it takes the first.
// The index is in a temporary file, which has no name.
func Build(ctx context.Context, records stream.Seq) (*Index, error) {
	return build(ctx, "", "", records)
}

// build writes to an absolute path, if it is given one.
func build(ctx context.Context, path, label string, records stream.Seq) (*Index, error) {
	name := ""
	if path != "" {
		name = origin.FileURL(path)
	}
	db, err := connect(name)
	if err != nil {
		return nil, unwritable(err)
	}
	w := &writer{
		db: db, statements: map[string]*sql.Stmt{}, languages: map[string]bool{},
		targets: map[target]int{}, citations: map[target]int{},
	}
	if err := w.write(ctx, label, records); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db.open()
}

func unwritable(err error) error { return fault.New(fault.Output, "cannot write the index: %w", err) }

// A writer fills a new database. It keeps its first error.
type writer struct {
	db         *database
	statements map[string]*sql.Stmt
	err        error

	pages, passages, length int
	languages               map[string]bool
	targets                 map[target]int // a passage's id, or the negative of a page's
	citations               map[target]int // how many pages link to it
}

// The file is nobody's until it is whole, so it needs no journal.
// With a larger hash table, FTS5 has fewer segments to merge.
const begin = `PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;` + schema + `
INSERT INTO terms (terms, rank) VALUES ('hashsize', 16777216);`

func (w *writer) write(ctx context.Context, label string, records stream.Seq) error {
	defer func() {
		for _, statement := range w.statements {
			statement.Close()
		}
	}()
	_, w.err = w.db.conn.ExecContext(context.Background(), begin)
	for page, err := range preparePages(ctx, records) {
		if err != nil {
			return err
		}
		if w.addPage(page); w.err != nil {
			return unwritable(w.err)
		}
	}
	if w.passages == 0 {
		return fault.New(fault.NoPages, "there is no page with text to search").
			WithHint("a stream must have been through llms-fetch")
	}
	w.addCitations()
	languages := strings.Join(slices.Sorted(maps.Keys(w.languages)), " ")
	w.exec("INSERT INTO about VALUES (?, ?, ?, ?)", label, languages, w.passages, float64(w.length)/float64(w.passages))
	w.exec("CREATE INDEX symbols_by_key ON symbols (key)")
	w.exec("CREATE INDEX pages_by_key ON pages (key)")
	w.exec("COMMIT")
	if w.err != nil {
		return unwritable(w.err)
	}
	return nil
}

func preparePages(ctx context.Context, records stream.Seq) iter.Seq2[*preparedPage, error] {
	type job struct {
		stream.Record
		site stream.Site
	}
	jobs := func(yield func(job, error) bool) {
		var site stream.Site
		seen := map[string]bool{}
		for record, err := range records {
			if record.Type() == stream.TypeSite {
				site = record.Site()
			}
			isNew := record.Type() == stream.TypePage && record.Has(stream.Markdown) && !seen[record.URL()]
			if isNew {
				seen[strings.Clone(record.URL())] = true
			}
			if (isNew || err != nil) && !yield(job{record, site}, err) {
				return
			}
		}
	}
	return stream.Map(ctx, jobs, runtime.GOMAXPROCS(0), func(_ context.Context, j job) (*preparedPage, error) {
		spare := spareAnalyzers.Get().(analyzers)
		defer spareAnalyzers.Put(spare)
		return prepare(j.Record, j.site, spare), nil
	})
}

func (w *writer) exec(query string, args ...any) {
	if w.err == nil && w.statements[query] == nil {
		var statement *sql.Stmt
		if statement, w.err = w.db.conn.PrepareContext(context.Background(), query); w.err == nil {
			w.statements[query] = statement
		}
	}
	if w.err == nil {
		_, w.err = w.statements[query].Exec(args...)
	}
}

func (w *writer) addPage(p *preparedPage) {
	w.pages++
	w.languages[p.language] = true
	key, first := looseKey(p.URL), w.passages+1
	w.exec("INSERT INTO pages VALUES (?, ?, ?, ?, ?)", w.pages, key, p.URL, p.Title, p.language)
	w.exec("INSERT INTO sources VALUES (?, ?, ?, ?)", w.pages, p.Markdown, p.anchors, p.symbols)
	for _, row := range p.passages {
		w.passages++
		w.length += row.length
		w.exec("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", w.passages, w.pages, first+row.section,
			row.fragment, row.headings, row.symbol, row.isSecondary, row.isListing, row.markdown)
		w.exec("INSERT INTO terms (rowid, name, context, body) VALUES (?, ?, ?, ?)",
			w.passages, row.name, row.context, row.body)
	}
	for _, d := range p.definitions {
		w.exec("INSERT INTO symbols VALUES (?, ?, ?, ?, ?)",
			symbolKey(d.name), d.name, first+d.first, first+d.last, d.isGuess)
	}
	w.targets[targetOf(key, "")] = -w.pages
	for target, passage := range p.targets {
		w.targets[target] = first + passage
	}
	for target := range p.cites {
		w.citations[target]++
	}
}

func (w *writer) addCitations() {
	counts := map[int]int{}
	for target, count := range w.citations {
		if id, isKnown := w.targets[target]; isKnown {
			counts[id] += count
		}
	}
	for _, id := range slices.Sorted(maps.Keys(counts)) {
		w.exec("INSERT INTO citations VALUES (?, ?)", id, counts[id])
	}
}
