package render

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/llmspipe/llmspipe/internal/outdir"
	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// WriteDir renders a stream into the folder that is published at the site's
// root, which it creates if need be. It replaces all of the files or none, and
// waits for another build that is writing there.
//
// It changes only the files that an earlier build wrote. If someone else wrote or
// edited the index, it fails with [fault.Output], unless [Options.Overwrite] is set.
// It refuses a crawl that has lost too many of the pages of the build in dir, with
// a [fault.Fetch] or [fault.Shrunk] error.
func WriteDir(ctx context.Context, dir string, in stream.Seq, opts Options) (Summary, error) {
	j := job{Options: opts}
	defer j.close()
	err := j.writeDir(ctx, dir, in)
	return j.result, err
}

func (j *job) writeDir(ctx context.Context, dir string, in stream.Seq) error {
	go outdir.Prepare() // while the input is still to come
	ideal, err := j.readForFolder(ctx, dir, in)
	if err != nil {
		return err
	}
	folder, err := outdir.Open(ctx, dir, j.indexName(), func() {
		j.Warn.Send("", "waiting for another build that is writing to %s", dir)
	})
	if err != nil {
		return err
	}
	defer folder.Close()
	plan, files, err := j.fitInto(ctx, folder, ideal)
	if err != nil {
		return err
	}
	if err := j.checkRootFiles(folder, plan); err != nil {
		return err
	}
	var sizes []int64
	j.result.Removed, err = folder.Replace(ctx, files, func(staged []int64) error {
		sizes = staged
		return j.checkLimits(folder, files, sizes)
	})
	if err != nil {
		return err
	}
	for i, file := range files {
		j.result.addFile(file.Name, Kind(file.Kind), sizes[i])
	}
	return nil
}

// readForFolder returns the plan for an empty folder, so that a build which is
// bound to fail does so before it has touched the real one. A site that has
// shrunk gives both the plan and an error.
func (j *job) readForFolder(ctx context.Context, dir string, in stream.Seq) (*output.Plan, error) {
	refusal := j.read(ctx, in, dir, !j.SkipFull || j.Markdown)
	if refusal != nil && !errors.Is(refusal, fault.Shrunk) {
		return nil, refusal
	}
	plan, err := j.plan(j.inFolder(j.site))
	return plan, cmp.Or(err, refusal)
}

// fitInto takes the plan for an empty folder. If someone else's files have names that it needs, it makes
// a new plan that avoids them. It also returns all that is to be written: the plan's files, those that
// the host needs, and the HTML pages that get new links.
func (j *job) fitInto(ctx context.Context, folder *outdir.Folder, plan *output.Plan) (
	_ *output.Plan, files []outdir.File, err error,
) {
	mustPlanAgain := j.Robots && !j.Sitemap // robots.txt names a sitemap that is there, whoever wrote it
	for _, file := range filesOf(plan) {
		if !file.AtRoot && folder.Foreign(file.Name) {
			isOurs, err := folder.Holds(file)
			if err != nil {
				return nil, nil, err
			}
			mustPlanAgain = mustPlanAgain || !isOurs
		}
	}
	if mustPlanAgain {
		wanted := j.inFolder(j.site)
		wanted.Foreign = folder.Foreign
		if plan, err = j.plan(wanted); err != nil {
			return nil, nil, err
		}
	}
	j.report(plan)
	forHost, hostErr := j.hostFiles(folder, plan)
	pages, err := j.taggedPages(ctx, folder, plan)
	return plan, slices.Concat(filesOf(plan), forHost, pages), cmp.Or(hostErr, err)
}

func filesOf(plan *output.Plan) []outdir.File {
	files := make([]outdir.File, len(plan.Files))
	for i, file := range plan.Files {
		atRoot := file.Kind == output.Index || file.Kind == output.Full
		files[i] = outdir.File{Name: file.Name, Kind: string(file.Kind), Write: file.Write, AtRoot: atRoot}
	}
	return files
}
