package fetch

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/llmspipe/llmspipe/internal/edition"
	"github.com/llmspipe/llmspipe/internal/scope"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Pages that are left out do not count towards the page limit, but a walk under one asks
// for no more than requestsPerPage times as many, and spareRequests.
const (
	requestsPerPage = 3
	spareRequests   = 50
)

func (v *visit) maxRequests() int { return requestsPerPage*v.record.Scope.MaxPages + spareRequests }

// room returns how many more links may be read. The jobs must be drained.
func (v *visit) room() int {
	if v.record.Scope.MaxPages == 0 {
		return math.MaxInt
	}
	kept := v.counted - v.outcomes.leftOut
	return max(min(v.record.Scope.MaxPages-kept, v.maxRequests()-v.admitted), 0)
}

// readLevel reads as many links as the page limit has room for, the best first.
// Where some of those are left out, the next best take their places.
func (w *walker) readLevel(ctx context.Context, level []*job) error {
	var batch, waiting []int // indexes of level
	for i, j := range level {
		if j.isPage() {
			waiting = append(waiting, i)
		} else {
			batch = append(batch, i)
		}
	}
	if len(waiting) > w.visit.room() {
		waiting = w.rank(level, waiting)
	}
	for {
		fits := min(w.visit.room(), len(waiting))
		batch, waiting = append(batch, waiting[:fits]...), waiting[fits:]
		if len(batch) == 0 {
			return w.skipPastLimit(take(level, waiting))
		}
		if err := w.readBatch(ctx, take(level, batch)); err != nil {
			return err
		}
		batch = nil
	}
}

func (w *walker) rank(level []*job, indexes []int) []int {
	pages := make([]edition.Page, len(indexes))
	for i, index := range indexes {
		pages[i].URL = level[index].url.String()
	}
	ranked := scope.Rank(w.visit.record.URL, pages, w.visit.choice())
	for i, at := range ranked {
		ranked[i] = indexes[at]
	}
	return ranked
}

// take removes jobs from a level, so that their bodies are not reachable from it, and returns them in its order.
func take(level []*job, indexes []int) []*job {
	slices.Sort(indexes)
	jobs := make([]*job, len(indexes))
	for i, index := range indexes {
		jobs[i], level[index] = level[index], nil
	}
	return jobs
}

// readBatch reads links in their order, in waves. A wave ends at a link whose
// kind has used up its tries, since the answers to those may earn it more.
func (w *walker) readBatch(ctx context.Context, batch []*job) error {
	var wave []*job
	inWave := map[*linkKind]bool{}
	for i, j := range batch {
		batch[i] = nil
		kinds := j.walk.node.kinds
		if j.isPage() && inWave[kinds.exhausted()] {
			if err := w.readWave(ctx, wave); err != nil {
				return err
			}
			wave, inWave = nil, map[*linkKind]bool{}
		}
		switch {
		case !j.isPage():
		case kinds.exhausted() != nil && !j.isSample:
			w.aside = append(w.aside, j)
			continue
		default:
			w.visit.admit(j)
			kinds.addTries(-1)
			for _, kind := range kinds {
				inWave[kind] = true
			}
		}
		wave = append(wave, j)
	}
	return w.readWave(ctx, wave)
}

func (w *walker) readWave(ctx context.Context, wave []*job) error {
	for i, j := range wave {
		wave[i] = nil
		j.admittedBefore = w.visit.admitted
		if err := w.visit.checkLost(); err != nil {
			return err
		}
		if err := w.send(j); err != nil {
			return err
		}
	}
	return w.drain(ctx)
}

func (w *walker) skipPastLimit(jobs []*job) error {
	v := w.visit
	for _, j := range jobs {
		if j.walk.node.kinds.exhausted() != nil {
			w.aside = append(w.aside, j)
			continue
		}
		v.skipPastLimit(j)
		if v.admitted >= v.maxRequests() {
			detail := fmt.Sprintf(
				"past the %d requests that a limit of %d pages allows",
				v.maxRequests(),
				v.record.Scope.MaxPages,
			)
			j.record = j.record.WithText(stream.SkipDetail, detail)
		}
		if err := w.send(j); err != nil {
			return err
		}
	}
	return nil
}
