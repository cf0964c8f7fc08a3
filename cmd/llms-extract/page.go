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

// onePage is the page that --html names.
type onePage struct{ file, address, charset string }

func printPage(ctx context.Context, env *command.Env, one onePage, opts extract.Options) error {
	source, err := one.read(ctx, env)
	if err != nil {
		return err
	}
	converted, err := extract.FromHTML(source, one.address, opts)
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

func explainPage(ctx context.Context, env *command.Env, one onePage, opts extract.Options) error {
	source, err := one.read(ctx, env)
	if err != nil {
		return err
	}
	opts.IgnoreNoindex = true
	record := stream.Page(one.address).WithJSON(string(stream.Body), source)
	return extract.Explain(ctx, env.Stdout, stream.Of(record), opts)
}

// read stops at the first byte past the limit, so that an endless input is refused too.
func (p onePage) read(ctx context.Context, env *command.Env) (string, error) {
	const hint = "--html takes a file, or - for standard input"
	var from io.Reader
	if p.file == "-" {
		from = env.Stdin(ctx)
	} else {
		file, err := os.Open(p.file)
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
	text, guessed := page.DecodeAs(data, "", p.charset)
	if guessed {
		env.Warn(page.CharsetWarning("the page"))
	}
	return text, nil
}
