package index

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/lookup"
	"github.com/llmspipe/llmspipe/internal/passage"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// maxCandidates is how many of FTS5's best passages are ranked.
const maxCandidates = 300

// A candidate is a passage that may be a hit.
type candidate struct {
	id, page, section          int
	url, title, language       string // of its page
	fragment, headings, symbol string
	isSecondary, isListing     bool
	markdown                   string
	citations, pageCitations   int // how many pages link to its section, and to its page
	score                      float64
}

func (c *candidate) isOpening() bool { return c.id == c.section }

// candidates returns the passages whose id is in the result of a query, in the order of the manual.
func (db *database) candidates(ids string, args ...any) ([]*candidate, error) {
	fields := func(c *candidate) []any {
		return []any{
			&c.id, &c.page, &c.section, &c.fragment, &c.headings, &c.symbol, &c.isSecondary, &c.isListing,
			&c.markdown, &c.url, &c.title, &c.language, &c.citations, &c.pageCitations,
		}
	}
	return collect(db, fields, `
		SELECT passages.*, url, title, language, coalesce(own.pages, 0), coalesce(whole.pages, 0)
		FROM passages JOIN pages ON pages.id = page
		LEFT JOIN citations own ON own.target = section LEFT JOIN citations whole ON whole.target = -page
		WHERE passages.id IN (`+ids+`) ORDER BY passages.id`, args...)
}

// Search returns the best passages for a text, as many as fit in maxSize characters.
func (ix *Index) Search(ctx context.Context, text string, maxSize int) (lookup.Result, error) {
	maxSize = cmp.Or(maxSize, lookup.DefaultSearchSize)
	if err := cmp.Or(lookup.CheckQuery(text), lookup.CheckSize(maxSize)); err != nil {
		return lookup.Result{}, err
	}
	text = plaintext.Line(text)
	ix.mu.Lock()
	defer ix.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return lookup.Result{}, err
	}
	spare := spareAnalyzers.Get().(analyzers)
	defer spareAnalyzers.Put(spare)
	found, err := ix.find(text, maxSize, spare)
	if err != nil {
		return lookup.Result{}, err
	}
	if len(found) == 0 {
		near, err := ix.nearNames(text)
		return lookup.Result{Hits: []lookup.Hit{}, Near: near}, err
	}
	return lookup.Result{Hits: ix.pack(found, maxSize)}, nil
}

// find returns the definitions of the text, if it is a symbol, and then the passages that have its terms.
func (db *database) find(text string, maxSize int, spare analyzers) ([]*candidate, error) {
	defined, err := db.definitionsOf(text, maxSize)
	if err != nil {
		return nil, err
	}
	if len(defined) == 0 {
		if isUnknown, err := db.isUnknownName(text, spare); isUnknown || err != nil {
			return nil, err
		}
	}
	matches, err := db.match(text, spare)
	if err != nil {
		return nil, err
	}
	const definitionScore = 100 // above what a single name scores as text
	for _, c := range defined {
		c.score = definitionScore * c.standing()
	}
	return append(defined, matches...), nil
}

func (db *database) match(text string, spare analyzers) ([]*candidate, error) {
	queries := map[string]*query{}
	for _, language := range db.languages {
		var err error
		if queries[language], err = db.newQuery(text, spare.of(language)); err != nil {
			return nil, err
		}
	}
	anyTerm := expression(queries)
	if anyTerm == "" {
		return nil, nil
	}
	found, err := db.candidates("SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY bm25(terms, 4, 1, 1) LIMIT ?",
		anyTerm, maxCandidates)
	if err != nil {
		return nil, err
	}
	literal := strings.ToLower(text)
	for _, c := range found {
		q := queries[c.language]
		if q == nil {
			return nil, ErrDamaged
		}
		c.score = q.score(c, spare.of(c.language), db.meanLength)
		if strings.Contains(strings.ToLower(c.markdown), literal) {
			c.score *= 1 + literalBonus
		}
	}
	found = slices.DeleteFunc(found, func(c *candidate) bool { return c.score == 0 })
	rank(found)
	return found, nil
}

// pack returns the hits that fit, without repeats. Passages that follow each other in one section make one hit.
func (ix *Index) pack(found []*candidate, room int) []lookup.Hit {
	const maxMisses = 3 // of passages that do not fit; after those, only weak ones would
	var hits []lookup.Hit
	var last *candidate
	shown, misses := map[string]bool{}, 0
	for _, c := range found {
		hit := ix.hitOf(c)
		switch {
		case shown[c.markdown]:
			continue
		case last != nil && c.section == last.section && c.id == last.id+1:
			before := hits[len(hits)-1]
			joined := before
			joined.Markdown += "\n\n" + c.markdown
			if joined.Size()-before.Size() > room {
				continue
			}
			hits[len(hits)-1], room = joined, room-(joined.Size()-before.Size())
		case hit.Size() <= room:
			hits, room = append(hits, hit), room-hit.Size()
		case len(hits) == 0:
			return []lookup.Hit{shorten(hit, room)}
		case misses < maxMisses:
			misses++
			continue
		default:
			return hits
		}
		last, shown[c.markdown] = c, true
	}
	return hits
}

func (ix *Index) hitOf(c *candidate) lookup.Hit {
	page := ix.moved(c.url)
	return lookup.Hit{
		URL: page + c.fragment, Page: page, Title: c.title, Symbol: c.symbol, Markdown: c.markdown,
		Headings: strings.FieldsFunc(c.headings, func(r rune) bool { return r == '\n' }),
		Score:    math.Round(100*c.score) / 100,
	}
}

// shorten cuts a hit to a size. Its URL stays whole, even if that alone is longer.
func shorten(hit lookup.Hit, size int) lookup.Hit {
	const mark = "\n\n…"
	text := hit.Markdown
	hit.Markdown = mark
	if hit.Size() > size/2 {
		hit.Headings = nil
	}
	for room := size - hit.Size(); room > 0; room /= 2 { // a control character takes more room once it is spelled out
		short := hit
		if parts := passage.Split(text, room); len(parts) > 0 {
			short.Markdown = parts[0] + mark
		}
		if short.Size() <= size {
			return short
		}
	}
	return hit
}
