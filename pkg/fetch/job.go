package fetch

import (
	"context"
	"net/url"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/pkg/robots"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A job is one record on its way through the stage. Three goroutines have it in
// turn: the planner admits it, a worker reads it, and Run accepts it. The first
// and the last see the jobs in order, and so make every decision that depends on
// other pages; that is what keeps the output the same from run to run.
type job struct {
	record stream.Record
	listed stream.Record // as it was before any request
	visit  *visit        // nil for a record that is only passed on

	// inOrder, if set, is called in place of yielding a record, when all earlier jobs are done.
	inOrder func()

	url      *url.URL // published; after a redirect, the last one
	walk     *walk    // nil unless its links are wanted
	fromLink bool     // it was found as a link, and not in the input
	excluded string   // why it is read only for its links, or ""
	robots   *robots.Checker
	links    []*url.URL

	// admittedBefore is how many pages had been admitted when this one was sent to
	// the workers. A redirect to one of those is a duplicate, whatever the timing.
	admittedBefore int
}

// A walk says how far, and inside what, links are followed.
type walk struct {
	levels int
	within *url.URL
	node   *linkNode
}

// Size lets stream.Map bound the memory of finished jobs.
func (j *job) Size() int {
	const perLink = 256
	return j.record.Size() + perLink*len(j.links)
}

func work(ctx context.Context, j *job) (*job, error) {
	if j.visit == nil {
		return j, nil
	}
	return j, j.recordSkip(asSkip(ctx, j.read(ctx)))
}

// skipAsDuplicate starts again from the record as it was listed, so that the
// skip is the same whether a worker saw it coming or accept finds it.
func (j *job) skipAsDuplicate() {
	j.record = j.listed.Skip(stageName, stream.ReasonDuplicate, "leads to "+j.url.String()+", which has been read")
	j.links = nil
}

// accept returns the job's record, unless an earlier job ended at the same page.
func (j *job) accept() stream.Record {
	v := j.visit
	if v == nil {
		return j.record
	}
	if j.record.Type() == stream.TypePage {
		key := address.Key(j.url)
		if v.pages.get(key).delivered {
			j.skipAsDuplicate()
		}
		v.pages.update(key, func(s *pageState) { s.delivered = true })
	}
	if j.walk != nil {
		v.frontier.add(j.links, *j.walk, v.pages)
		v.tree.add(j)
	}
	switch {
	case j.record.Type() != stream.TypePage:
		return j.record
	case j.excluded != "":
		return j.record.Skip(stageName, stream.ReasonExcluded, j.excluded)
	default:
		return j.record.WithInt(stream.Follow, 0).WithText(stream.Within, "").WithBool(stream.Probed, false)
	}
}
