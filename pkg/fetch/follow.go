package fetch

import (
	"context"
	"maps"
	"net/url"
	"slices"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/edition"
	"github.com/llmspipe/llmspipe/internal/scope"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A frontier collects the links of one level, in the order of their pages.
// Run adds to it; the planner takes it when it has drained the jobs.
type frontier struct {
	jobs  []*job
	byKey map[string]*job
}

func (f *frontier) add(links []*url.URL, from walk, pages *pageStates) {
	if f.byKey == nil {
		f.byKey = map[string]*job{}
	}
	for _, link := range links {
		key := address.Key(link)
		if queued := f.byKey[key]; queued != nil {
			queued.walk.levels = max(queued.walk.levels, from.levels-1)
			if first := queued.walk.node; first.parent != from.node {
				first.shared = true
			}
		} else if !pages.get(key).isKnown() {
			onward := &walk{from.levels - 1, from.within, &linkNode{parent: from.node}}
			next := &job{record: stream.Page(link.String()), url: link, fromLink: true, walk: onward}
			f.jobs = append(f.jobs, next)
			f.byKey[key] = next
		}
	}
}

// A walker follows one site's links, on the planner's goroutine.
type walker struct {
	*planner
	tooDeep map[string]bool // the links that only the depth keeps out

	// Under a page limit, other languages and versions wait until the edition
	// that will be indexed has been walked to its end.
	seen       []edition.Page
	deferred   []*job
	onDeferred bool // their turn has come
}

// follow reads the links that the pages have, breadth first.
func (p *planner) follow(ctx context.Context) error {
	v, w := p.visit, &walker{planner: p, tooDeep: map[string]bool{}, seen: p.visit.starts}
	for len(v.starts) > 0 {
		if err := p.drain(ctx); err != nil {
			return err
		}
		found := v.frontier.jobs
		v.frontier = frontier{}
		if len(found) == 0 {
			found, w.deferred, w.onDeferred = w.deferred, nil, true
		}
		if len(found) == 0 {
			v.starts = nil
		}
		level, err := w.admit(ctx, found)
		if err != nil {
			return err
		}
		for i, j := range level {
			level[i] = nil // its body must not stay reachable from here
			j.admittedBefore = v.admitted
			if err := p.send(j); err != nil {
				return err
			}
		}
	}
	w.report()
	return nil
}

func (w *walker) report() {
	warn := fault.WarnFunc(w.warn)
	maps.DeleteFunc(w.tooDeep, func(key string, _ bool) bool { return w.visit.pages.get(key).isKnown() })
	if len(w.tooDeep) > 0 {
		warn.Send("raise llms-sitemap's --depth to read them",
			"the depth limit left links unread: %d, such as %s",
			len(w.tooDeep), slices.Min(slices.Collect(maps.Keys(w.tooDeep))))
	}
	failed, lost := w.visit.tree.estimateLost()
	w.visit.tree = nil
	w.visit.lost += lost
	const message = "%d of the pages failed, so whatever only they link to is missing too"
	if lost > 0 {
		warn.Send("those count towards --max-failed",
			message+": about %d more, to judge by the pages beside them", failed, lost)
	} else if failed > 0 {
		warn.Send("--max-failed 0 makes that a failure of the build", message, failed)
	}
}

// admit returns the jobs of one level, skips included.
func (w *walker) admit(ctx context.Context, found []*job) ([]*job, error) {
	v := w.visit
	var level, wanted []*job
	var pages []edition.Page
	for _, j := range w.deferOtherEditions(found) {
		key, excluded := address.Key(j.url), scope.Excluded(v.record.Scope, j.url)
		if v.pages.get(key).isKnown() {
			continue
		}
		if j.walk.levels < 0 {
			if rule, err := v.blockingRule(ctx, v.robots, j.url); err == nil && rule == "" && excluded == "" {
				w.tooDeep[key] = true
			}
			continue
		}
		v.pages.markSeen(key)
		level = append(level, j)
		if excluded != "" {
			j.record = j.record.Skip(stageName, stream.ReasonExcluded, excluded)
		} else if err := j.recordSkip(w.obeyRobots(ctx, j.url)); err != nil {
			return nil, err
		}
		if j.record.Type() == stream.TypePage {
			wanted = append(wanted, j)
			pages = append(pages, edition.Page{URL: j.url.String()})
		}
	}
	room := len(pages)
	if limit := v.record.Scope.MaxPages; limit > 0 {
		room = limit - v.counted
	}
	for i, fits := range scope.Keep(v.record.URL, pages, v.choice(), room) {
		v.admit(wanted[i], fits)
	}
	return level, nil
}

func (w *walker) deferOtherEditions(found []*job) (now []*job) {
	v := w.visit
	if v.record.Scope.MaxPages == 0 || w.onDeferred {
		return found
	}
	for _, j := range found {
		w.seen = append(w.seen, edition.Page{URL: j.url.String()})
	}
	for i, reason := range edition.Choose(v.record.URL, w.seen, v.choice())[len(w.seen)-len(found):] {
		if reason == "" {
			now = append(now, found[i])
		} else {
			w.deferred = append(w.deferred, found[i])
		}
	}
	return now
}

func (v *visit) choice() edition.Choice {
	return edition.Choice{Lang: v.opts.Lang, Home: v.record.Home.URL, AllVersions: v.opts.AllVersions}
}
