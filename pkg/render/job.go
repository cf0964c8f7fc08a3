package render

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A job is one stream on its way to its files.
type job struct {
	Options
	result Summary
	site   *output.Site
	tally  verdict.Tally
	builds []*build // those that have been read

	keptTwins map[string]string // by name: the text of the twin of each page that stays as it was
}

func (j *job) close() {
	if j.site != nil {
		j.site.Cache.WarnIfUnwritten(j.Warn)
		j.site.Close()
	}
	for _, b := range j.builds {
		b.texts.Close()
	}
}

// read takes in the stream, and refuses one that must not be published. dir is where the files go, or "".
func (j *job) read(ctx context.Context, in stream.Seq, dir string, needsText bool) (err error) {
	if err := j.check(); err != nil {
		return err
	}
	cache, err := store.OpenCache(j.CacheDir, store.DraftsFolder, nil)
	if err != nil { // a cache that cannot be written may still serve the other stages
		j.Warn.Send("check the folder of --cache", "every page is rewritten again: %v", err)
	}
	fallback := llmstxt.Document{Title: j.name, Summary: j.summary, Details: j.details}
	if j.site, err = output.Read(ctx, j.watch(stream.Whole(in, j.Wholeness)), fallback, store.SiteRoom); err != nil {
		return err
	}
	site := j.site
	site.Cache = cache
	site.Name, site.Summary = cmp.Or(plaintext.Line(j.Name), site.Name), cmp.Or(j.Summary, site.Summary)
	j.result.count(site)
	// Configured links must not pass for a crawl whose every page failed.
	wasTried := func(skip output.Skip) bool { return skip.Stage == "fetch" || skip.Stage == "extract" }
	switch lacksText := !site.Info.NoCrawl && j.result.Pages == 0; {
	case lacksText && (len(site.Pages) == 0 || !site.HasBodies && slices.ContainsFunc(site.Skips, wasTried)):
		return fault.New(fault.NoPages, "no page could be read").
			WithHint("--verbose lists every URL that was skipped, and why")
	case site.Name == "":
		return fault.New(fault.Config, "the site has no name").
			WithHint("give --name, or put llms-group before llms-render to take it from the home page")
	case lacksText && needsText:
		j.Warn.Send("put llms-fetch and llms-extract before llms-render", "no page has any text, so there is only an index")
	}
	source, _ := address.FilePath(site.Info.Source)
	for _, built := range []string{source, dir} { // either may be the built site, with twins of its own
		if root, err := os.OpenRoot(built); err == nil {
			site.LinkToOwnTwins(root.FS())
			root.Close()
		}
	}
	return j.judge(ctx, dir)
}

// watch passes the records on. It adds each to the tally, and notes the prose that its page lacks.
func (j *job) watch(records stream.Seq) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		for record, err := range records {
			if err == nil {
				j.tally.Add(record)
			}
			if count := record.Int(stream.LeftOut); count > 0 && record.Type() == stream.TypePage {
				j.result.Omissions = append(j.result.Omissions, Omission{strings.Clone(record.URL()), count})
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// plan lays the files out and lints the indexes. A kept page's twin stays as it is, since
// the text in llms-full.txt lacks the ids that links lead to. Only one with parts is made anew.
func (j *job) plan(wanted output.Options) (*output.Plan, error) {
	plan, err := j.site.Plan(wanted)
	if err != nil {
		return nil, err
	}
	for i, file := range plan.Files {
		if twin := j.keptTwins[file.Name]; twin != "" && file.Kind == output.Twin {
			plan.Files[i].Write = output.WriterOf(twin)
		}
	}
	if j.result.Reports, err = plan.Lint(); err != nil {
		return nil, err
	}
	return plan, nil
}

// report passes on what the plan that will be carried out has to say.
func (j *job) report(plan *output.Plan) {
	for _, warning := range plan.Warnings {
		j.Warn.Send(warning.Hint, "%s", warning.Message)
	}
	for _, page := range plan.LeftOut {
		j.result.LeftOut = append(j.result.LeftOut, page.URL)
	}
}
