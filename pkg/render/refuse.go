package render

import (
	"context"

	"github.com/llmspipe/llmspipe/internal/outdir"
	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// judge refuses a crawl that is not worth publishing, and takes the pages that only
// stand in for others out of one that is. dir has the previous build, or is "".
func (j *job) judge(ctx context.Context, dir string) error {
	previous, err := j.previousIn(ctx, dir)
	if err != nil {
		return err
	}
	opts, site := j.Options, j.site
	walls, err := j.tally.Judge(previous, verdict.Rules{
		MaxFailed: opts.MaxFailed, ConfiguredMaxFailed: opts.maxFailed, AllowShrink: opts.AllowShrink,
		Name: site.Name, Summary: site.Summary, NameGiven: opts.Name != "", SummaryGiven: opts.Summary != "",
	})
	if len(walls) == 0 {
		return err
	}
	isWall := map[string]bool{}
	for _, wall := range walls {
		isWall[wall.URL] = true
		site.Skips = append(site.Skips,
			output.Skip{URL: wall.URL, Stage: "render", Reason: stream.ReasonGenerated, Detail: wall.Detail})
	}
	site.Drop(func(page *output.Page) bool { return isWall[page.URL] })
	j.summarise()
	if err == nil && j.Summary.Pages == 0 {
		return fault.New(fault.NoPages, "no page could be read").WithHint("try again once the site is back")
	}
	return err
}

func (j *job) previousIn(ctx context.Context, dir string) (verdict.Build, error) {
	if dir == "" {
		return verdict.Build{}, nil
	}
	folder, err := outdir.Inspect(dir, j.Options.indexName())
	if err != nil {
		return verdict.Build{}, nil //nolint:nilerr // opening the folder to write gives the error, with its cause
	}
	defer folder.Close()
	return readPrevious(ctx, folder, j.Options.indexName(), j.site)
}
