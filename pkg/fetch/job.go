package fetch

import (
	"context"
	"net/url"

	"github.com/llmspipe/llmspipe/internal/address"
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

	url     *url.URL // published; after a redirect, the last one
	horizon int      // how many pages had been admitted when this one was sent off
	walk    *walk    // nil unless its links are wanted
	found   bool     // it was found as a link
	hidden  string   // why it is read only for its links, or ""

	abroad bool // a public host has redirected it to another origin
	links  []*url.URL
}

// A walk says how far, and inside what, links are followed.
type walk struct {
	levels  int
	within  *url.URL
	lineage *lineage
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
	return j, j.read(ctx)
}

// skip leaves the page out. Its result is nil, for the convenience of callers that return an error.
func (j *job) skip(reason stream.Reason, detail string) error {
	j.record = j.record.Skip(stageName, reason, detail)
	return nil
}

// skipAsDuplicate starts again from the record as it was listed, so that the
// skip is the same whether a worker saw it coming or accept finds it.
func (j *job) skipAsDuplicate() {
	j.record, j.links = j.listed.Skip(stageName, stream.ReasonDuplicate, "leads to "+j.url.String()+", which has been read"), nil
}

// accept returns the job's record, unless an earlier job ended at the same page.
func (j *job) accept() stream.Record {
	v := j.visit
	if v == nil {
		return j.record
	}
	if j.record.Type() == stream.TypePage && !v.pages.deliver(address.Key(j.url)) {
		j.skipAsDuplicate()
	}
	if j.walk != nil {
		v.frontier.add(j.links, *j.walk, v.pages)
		v.trail.add(j)
	}
	switch {
	case j.record.Type() != stream.TypePage:
		return j.record
	case j.hidden != "":
		return j.record.Skip(stageName, stream.ReasonExcluded, j.hidden)
	default:
		return j.record.WithInt(stream.Follow, 0).WithText(stream.Within, "").WithBool(stream.Probed, false)
	}
}
