package fetch

import (
	"context"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/scope"
	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A walk follows the links of a site, breadth first. It reads each level in waves: a wave is the
// links that are requested together. Between two waves it learns from the answers which links are worth
// a request (see kinds.go and endless.go), so what it reads does not depend on which answer came first.
type walk struct {
	*visit
	starts                []scope.Page // the pages of the input whose links are followed
	maxPages, maxRequests int

	found      []*job // the links for the next level
	foundByKey map[string]*job
	queue      []*job          // what is left of this level
	setAside   []*job          // links of a kind that has no tries left
	tooDeep    map[string]bool // the links that only the depth keeps out

	// Under a page limit, other languages and versions wait until the edition
	// that will be indexed has been walked to its end.
	deferred   []*job
	onDeferred bool // their turn has come
	sorts      int  // how often the known pages have been sorted into editions

	steps     []*step // of the pages that arrived or failed, each after its parent
	leftOut   int     // pages that counted towards the limit, and will not be listed
	kinds     map[string]*linkKind
	families  map[string]*family
	tokenless map[string]bool    // the addresses so far, less what may be session ids
	firstWith map[textKey]string // the URL of the first page with each text
	titles    map[string]string  // of the pages that are kept, by address.Key
}

// A step is a page's place in a walk.
type step struct {
	parent *step    // the first page that linked to it; nil for a page of the input
	levels int      // of links that are still followed from it
	within *url.URL // the folder that they must stay in

	kinds    linkKinds
	isSample bool    // it is read although its kind has no tries left
	family   *family // nil for a page of the input, and under --depth
	chain    int     // how many pages of that family have led to it

	isShared  bool // another page linked to it too, before it was read
	hasFailed bool
	isLeftOut bool // it was read, and will not be listed
	behind    int  // pages that were found through it alone
}

// startWalkAt has the links of a page of the input followed.
func (v *visit) startWalkAt(j *job, levels int, within *url.URL) {
	if v.walk == nil {
		v.walk = &walk{
			visit: v, foundByKey: map[string]*job{}, tooDeep: map[string]bool{}, kinds: map[string]*linkKind{},
			families: map[string]*family{}, tokenless: map[string]bool{},
			firstWith: map[textKey]string{}, titles: map[string]string{},
		}
	}
	j.step = &step{levels: levels, within: within}
	v.walk.starts = append(v.walk.starts, scope.Page{URL: j.url.String()})
}

// requestsFor returns how many requests a page limit allows. Pages that are left out do
// not count towards that limit, and this keeps them from making a walk go on for ever.
func requestsFor(pages int) int { return 3*pages + 50 }

// followLinks walks from the pages of the input that ask for it. The jobs must be drained.
func (v *visit) followLinks(ctx context.Context) error {
	w, limits := v.walk, v.record.Scope
	switch {
	case w == nil:
		return nil
	case limits.MaxPages > 0:
		w.maxPages, w.maxRequests = limits.MaxPages, requestsFor(limits.MaxPages)
	case limits.MaxWalk > 0:
		// The ceiling is on what the walk adds to the input. A walk that fills it has gone past it, by its start page.
		w.maxPages = limits.MaxWalk + max(v.counted-w.leftOut, 1)
		w.maxRequests = requestsFor(limits.MaxWalk) + v.admitted
	default:
		w.maxPages, w.maxRequests = math.MaxInt/2, math.MaxInt/2
	}
	for {
		if err := w.fillQueue(ctx); err != nil {
			return err
		}
		if len(w.queue) == 0 {
			v.walk = nil
			return w.end()
		}
		if err := w.readWave(ctx, w.nextWave()); err != nil {
			return err
		}
		if limits.MaxPages == 0 && w.room() == 0 { // only the user's own limit may cut a site
			return scope.TooLarge("links lead to", limits.MaxWalk)
		}
	}
}

// room returns how many more links may be read.
func (w *walk) room() int {
	return max(min(w.maxPages+w.leftOut-w.counted, w.maxRequests-w.admitted), 0)
}

// accept learns from a page that has been read, and takes its links.
// It reports whether the page says nothing that earlier ones of its family did not.
func (w *walk) accept(j *job) (isRepeat bool) {
	w.skipIfCopy(j)
	w.noteOutcome(j)
	j.step.hasFailed = j.step.levels > 0 && verdict.Unanswered(j.record)
	if j.step.hasFailed || j.isPage() {
		w.steps = append(w.steps, j.step)
	}
	isRepeat = j.isPage() && j.step.isInChain() && j.step.family.add(j)
	for _, link := range j.links {
		key := address.Key(link)
		if queued := w.foundByKey[key]; queued != nil {
			queued.step.levels = max(queued.step.levels, j.step.levels-1)
			queued.step.isShared = queued.step.isShared || queued.step.parent != j.step
		} else if !w.pages.get(key).isKnown() {
			next := &job{record: stream.Page(link.String()), url: link}
			next.step = &step{parent: j.step, levels: j.step.levels - 1, within: j.step.within}
			if w.record.Scope.Depth == nil {
				w.placeInFamily(next, j.url, isRepeat)
			}
			if why := whyNotFollowed(j.url, link); why != "" {
				next.record = next.record.Skip(stageName, stream.ReasonGenerated, why)
			}
			w.found = append(w.found, next)
			w.foundByKey[key] = next
		}
	}
	return isRepeat
}

// fillQueue goes on to the next level once this one is done. If the queue stays empty, the walk is over.
func (w *walk) fillQueue(ctx context.Context) error {
	if len(w.queue) > 0 {
		return nil
	}
	found := w.deferOtherEditions(w.found)
	w.found, w.foundByKey = nil, map[string]*job{}
	w.takeBack()
	err := w.enqueue(ctx, found)
	if err == nil && len(w.queue) == 0 {
		err = w.enqueue(ctx, w.deferred)
		w.deferred, w.onDeferred = nil, true
	}
	if len(w.queue) == 0 && w.room() > 0 {
		w.chooseSamples()
		w.takeBack()
	}
	if w.record.Scope.MaxPages > 0 && 0 < w.room() && w.room() < len(w.queue) {
		w.putBestFirst()
	}
	return err
}

// enqueue drops the links that are known or too deep, and makes skips of those that may not be read.
func (w *walk) enqueue(ctx context.Context, found []*job) error {
	for _, j := range found {
		if w.pages.get(address.Key(j.url)).isKnown() {
			continue
		}
		j.step.kinds = w.kindsOf(j.url)
		if j.step.levels < 0 {
			isWanted := j.isPage() && scope.Excluded(w.record.Scope, j.url) == "" && j.step.kinds.exhausted() == nil
			if rule, err := w.blockingRule(ctx, w.robots, j.url); err == nil && rule == "" && isWanted {
				w.tooDeep[address.Key(j.url)] = true
			}
			continue
		}
		if err := w.checkLink(ctx, j); err != nil {
			return err
		}
		w.queue = append(w.queue, j)
	}
	return nil
}

// deferOtherEditions returns the links to read now. Under a page limit, it puts off those of other editions.
func (w *walk) deferOtherEditions(found []*job) (now []*job) {
	if w.record.Scope.MaxPages == 0 || w.onDeferred {
		return found
	}
	// Each level sorts all the known pages, which in a long chain of "Next" links would take quadratic time.
	// So deep in a walk, only the pages nearest to the start are kept. It is they that link to the editions.
	const deepLevel, nearest = 50, 200
	if w.sorts++; w.sorts > deepLevel {
		w.starts = w.starts[:min(len(w.starts), nearest)]
	}
	known := len(w.starts)
	w.starts = append(w.starts, pagesOf(found)...)
	for i, other := range scope.SortEditions(w.record.URL, w.starts, w.choice())[known:] {
		if other.Reason == "" {
			now = append(now, found[i])
		} else {
			w.deferred = append(w.deferred, found[i])
		}
	}
	return now
}

// putBestFirst moves the links that the page limit has no room for to the end of the queue, the best of them first.
func (w *walk) putBestFirst() {
	isSkip := func(j *job) bool { return !j.isPage() }
	ranked := slices.DeleteFunc(slices.Clone(w.queue), isSkip)
	var late []*job
	isLate := map[*job]bool{}
	for _, i := range scope.Rank(w.record.URL, pagesOf(ranked), w.choice())[min(w.room(), len(ranked)):] {
		late = append(late, ranked[i])
		isLate[ranked[i]] = true
	}
	w.queue = append(slices.DeleteFunc(w.queue, func(j *job) bool { return isLate[j] }), late...)
}

func pagesOf(jobs []*job) []scope.Page {
	pages := make([]scope.Page, len(jobs))
	for i, j := range jobs {
		pages[i].URL = j.url.String()
	}
	return pages
}

func (w *walk) choice() scope.EditionChoice {
	return scope.EditionChoice{
		Lang: w.opts.Lang, Home: w.record.Home.URL, AllVersions: w.opts.AllVersions, Versions: w.record.Versions,
	}
}

// nextWave takes jobs from the queue, up to the first link whose fate depends on their answers: those may
// earn its kind more tries, give back room under the page limit, or show that its family is endless.
func (w *walk) nextWave() (wave []*job) {
	inWave, admittedBefore := map[*linkKind]bool{}, w.admitted
	suspects := 0 // links whose family may prove endless
	for len(w.queue) > 0 && suspects < familyWave {
		j := w.queue[0]
		exhausted := j.step.kinds.exhausted()
		hasFilledLimit := w.room() == 0 && w.admitted > admittedBefore
		if j.isPage() && (inWave[exhausted] || hasFilledLimit) {
			break
		}
		w.queue[0], w.queue = nil, w.queue[1:] // the queue must not keep the page's body alive
		switch {
		case !j.isPage():
		case j.step.isInChain() && j.step.family.isEndless():
			w.skipAsEndless(j)
		case exhausted != nil && !j.step.isSample:
			w.setAside = append(w.setAside, j)
			continue
		case w.admitted >= w.maxRequests:
			w.skipPastLimit(j, fmt.Sprintf("past the %d requests that a limit of %d pages allows", w.maxRequests, w.maxPages))
		case w.room() == 0:
			w.skipPastLimit(j, scope.LimitDetail(w.maxPages))
		default:
			w.admit(j)
			for _, kind := range j.step.kinds {
				kind.tries--
				inWave[kind] = true
			}
			if j.step.chain >= endlessChain || j.step.chain > 0 && j.step.family.isGenerated {
				suspects++
			}
		}
		wave = append(wave, j)
	}
	return wave
}

func (w *walk) readWave(ctx context.Context, wave []*job) error {
	for i, j := range wave {
		wave[i], j.admittedBefore = nil, w.admitted
		if err := w.checkFailures(); err != nil {
			return err
		}
		if err := w.send(j); err != nil {
			return err
		}
	}
	return w.drain(ctx)
}

// end says what the walk has left, and sends the records that waited for its end.
func (w *walk) end() error {
	maps.DeleteFunc(w.tooDeep, func(key string, _ bool) bool { return w.pages.get(key).isKnown() })
	if len(w.tooDeep) > 0 {
		w.warn.Send("raise llms-sitemap's --depth to read them", "the depth limit left links unread: %d, such as %s",
			len(w.tooDeep), slices.Min(slices.Collect(maps.Keys(w.tooDeep))))
	}
	failed, lost := estimateLost(w.steps)
	w.lost += lost
	if failed > 0 {
		w.warn.Send("--max-failed 0 makes that a failure of the build",
			"%d of the pages failed, so whatever only they link to was not found", failed)
	}
	var records []stream.Record
	for _, j := range w.setAside {
		detail := "not asked for: other links like " + j.step.kinds.exhausted().name + " gave no page"
		records = append(records, j.record.Skip(stageName, stream.ReasonGenerated, detail))
	}
	for _, shape := range slices.Sorted(maps.Keys(w.families)) {
		f := w.families[shape]
		for _, record := range f.held {
			if f.isLeft {
				record = f.skip(record)
			}
			records = append(records, record)
		}
	}
	for _, record := range records {
		if err := w.send(&job{record: record}); err != nil {
			return err
		}
	}
	return nil
}

// estimateLost returns how many pages failed whose links were wanted, and about how
// many pages were lost behind them. Only a first build needs that: a later one knows the pages.
//
// A failed page is taken to lead to as many pages as the median of those that its parent
// links to. So a failed chapter counts for a chapter, and on a site with a full sidebar a
// failed page counts for nothing. If it was the only hub among plain pages, its loss is missed.
func estimateLost(steps []*step) (failed, lost int) {
	const minSiblings = 2
	failures, siblings := map[*step]int{}, map[*step][]int{}
	for _, s := range slices.Backward(steps) {
		if s.parent != nil && !s.isShared {
			s.parent.behind += 1 + s.behind
		}
		if s.hasFailed {
			failures[s.parent]++
		} else {
			siblings[s.parent] = append(siblings[s.parent], s.behind)
		}
	}
	for parent, count := range failures {
		failed += count
		if sizes := siblings[parent]; len(sizes) >= minSiblings {
			slices.Sort(sizes)
			lost += count * sizes[(len(sizes)-1)/2]
		}
	}
	return failed, lost
}
