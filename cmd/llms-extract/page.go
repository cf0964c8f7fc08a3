package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func printPage(ctx context.Context, env *command.Env, file, address string, opts extract.Options) error {
	source, err := readHTML(ctx, env, file)
	if err != nil {
		return err
	}
	converted, err := extract.FromHTML(source, address, opts)
	if err != nil {
		return err
	}
	if converted.Markdown == "" {
		return fault.New(fault.NoPages, "the page has no text").
			WithHint("--explain says what was removed; if a script writes the page, llms-fetch --js can read it")
	}
	_, err = fmt.Fprintln(env.Stdout, converted.Markdown)
	return err
}

func explainPage(ctx context.Context, env *command.Env, file, address string, opts extract.Options) error {
	source, err := readHTML(ctx, env, file)
	if err != nil {
		return err
	}
	opts.IgnoreNoindex = true
	record := stream.Page(address).WithJSON(string(stream.Body), source)
	return extract.Explain(ctx, env.Stdout, stream.Of(record), opts)
}

// readHTML stops at the first byte past the limit, so that an endless input is refused too.
func readHTML(ctx context.Context, env *command.Env, name string) (string, error) {
	const hint = "--html takes a file, or - for standard input"
	var from io.Reader
	if name == "-" {
		from = env.Stdin(ctx)
	} else {
		file, err := os.Open(name)
		if err != nil {
			return "", fault.New(fault.Input, "%w", err).WithHint(hint)
		}
		defer file.Close()
		from = file
	}
	data, err := io.ReadAll(io.LimitReader(from, extract.MaxSource+1))
	switch {
	case err != nil:
		return "", fault.New(fault.Input, "%w", err).WithHint(hint)
	case len(data) > extract.MaxSource:
		return "", fault.New(fault.Input, "the page is too large: more than %d MiB", extract.MaxSource>>20)
	}
	return page.Decode(data, ""), nil
}
