package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/render"
)

// printDrift carries out --diff.
func (r *renderer) printDrift(ctx context.Context, env *command.Env, dir string) error {
	drift, summary, err := render.Diff(ctx, dir, env.Input(ctx), r.opts)
	if ctx.Err() != nil {
		return err
	}
	err = cmp.Or(err, r.printReports(env, dir, summary.Reports))
	for i, file := range drift.Files {
		drift.Files[i].Name = pathIn(dir, file.Name)
	}
	text := driftAsText(drift, env.Verbose)
	if r.format == "json" {
		text = driftAsJSON(drift, err)
	}
	_, printErr := io.WriteString(env.Stdout, text)
	if len(drift.Files) == 0 { // else the exit status is 1 even if the reader has gone: this is a gate
		err = cmp.Or(err, printErr)
	}
	if err != nil {
		return withSkips(env, summary, err)
	}
	defer reportDoubts(env, summary)
	reportRead(env, summary)
	if len(drift.Files) == 0 {
		env.Info("the files in %s are up to date", dir)
		return nil
	}
	env.Info("%s in %s would change; run without --diff to write", plaintext.Count(len(drift.Files), "file"), dir)
	return command.Exit(1)
}

var fileChanges = map[render.Change]string{
	render.Added: "missing", render.Changed: "differs", render.Removed: "no longer needed",
}

func driftAsText(drift render.Drift, verbose bool) string {
	var out strings.Builder
	entry := func(change render.Change, name, what, lines string) {
		fmt.Fprintf(&out, "%-8s  %s  %s\n", change, plaintext.Printable(name), plaintext.Printable(what))
		for line := range strings.Lines(lines) {
			line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
			fmt.Fprintf(&out, "    %s\n", plaintext.Printable(line))
		}
	}
	for _, page := range drift.Pages {
		what := page.Title + inBrackets(strings.Join(page.Parts, ", "))
		if page.Change == render.Retitled {
			what = page.OldTitle + " -> " + page.Title
		}
		entry(page.Change, page.URL, what, page.Lines)
	}
	for _, file := range drift.Files {
		// A twin differs because its page does, which has a line already.
		if file.Kind != render.KindTwin || len(drift.Pages) == 0 || verbose {
			entry("file", file.Name, "("+fileChanges[file.Change]+")", file.Lines)
		}
	}
	return out.String()
}

// A jsonDrift is the output of --format json. docs/publishing.md describes it.
type jsonDrift struct {
	Status string              `json:"status"`
	Error  *jsonError          `json:"error,omitempty"`
	Pages  []render.PageChange `json:"pages"`
	Files  []render.FileChange `json:"files"`
}

type jsonError struct {
	Kind    fault.Kind `json:"kind"`
	Message string     `json:"message"`
	Details []string   `json:"details,omitempty"`
}

func driftAsJSON(drift render.Drift, failure error) string {
	result := jsonDrift{ // an empty list is [], and not null
		Status: "unchanged",
		Pages:  append([]render.PageChange{}, drift.Pages...), Files: append([]render.FileChange{}, drift.Files...),
	}
	if failure != nil {
		result.Status, result.Error = "failed", jsonErrorOf(failure)
	} else if len(drift.Files) > 0 {
		result.Status = "changed"
	}
	return plaintext.PrintableJSON(result) + "\n"
}

func jsonErrorOf(err error) *jsonError {
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok {
		failure = fault.New(fault.Output, "%w", err)
	}
	described := &jsonError{Kind: failure.Kind, Message: plaintext.WithoutPasswords(failure.Err.Error())}
	for _, detail := range failure.Details {
		described.Details = append(described.Details, plaintext.WithoutPasswords(detail))
	}
	return described
}
