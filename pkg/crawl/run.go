package crawl

import (
	"context"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A Result is a site, held in memory.
type Result struct {
	Index string // llms.txt, in one piece however large
	Full  string // llms-full.txt

	Name, Summary string
	Sections      []llmstxt.Section
	Pages         []Page // in the order of the index
	Skips         []render.Skip
	Warnings      []fault.Warning
}

// A Page is one page that was read.
type Page struct {
	URL, Title, Description, Section, Markdown string
}

// Run reads a site and renders it. Its errors have the kinds of package fault;
// with one, the Result still holds the warnings.
func Run(ctx context.Context, opts Options) (Result, error) {
	var result Result
	outer, renderOnly := opts.Warn, opts.Render.Warn
	opts.Warn = func(warning fault.Warning) {
		result.Warnings = append(result.Warnings, warning)
		outer.Send(warning.Hint, "%s", warning.Message)
	}
	opts.Render.Warn = func(warning fault.Warning) {
		opts.Warn(warning)
		renderOnly.Send(warning.Hint, "%s", warning.Message)
	}
	rendered, err := render.Texts(ctx, result.keepPages(Records(ctx, opts)), opts.Render)
	if err != nil {
		return Result{Warnings: result.Warnings}, err
	}
	result.Index, result.Full, result.Skips = rendered.Index, rendered.Full, rendered.Summary.Skips
	index := rendered.Document
	result.Name, result.Summary, result.Sections = index.Title, index.Summary, index.Sections
	return result, nil
}

func (r *Result) keepPages(records stream.Seq) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		for record, err := range records {
			if record.Type() == stream.TypePage && record.Has(stream.Markdown) {
				r.Pages = append(r.Pages, Page{
					URL: record.URL(), Title: record.Text(stream.Title), Description: record.Text(stream.Description),
					Section: record.Text(stream.Section), Markdown: record.Text(stream.Markdown),
				})
			}
			if !yield(record, err) {
				return
			}
		}
	}
}
