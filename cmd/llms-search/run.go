package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/internal/corpus"
	"github.com/llmspipe/llmspipe/internal/lookup"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/search"
)

const stdin = "-"

func (s *settings) run(ctx context.Context, env *command.Env) error {
	if err := s.check(env); err != nil {
		return err
	}
	if env.Flags.Bool("mcp") {
		return s.serve(ctx, env)
	}
	index, err := s.open(ctx, env, env.Args[0])
	if err != nil {
		return err
	}
	defer index.Close()
	if env.Flags.Bool("read") {
		text, err := index.Read(ctx, env.Args[1], s.maxSize)
		if err == nil {
			_, err = io.WriteString(env.Stdout, text)
		}
		return err
	}
	query := strings.Join(env.Args[1:], " ")
	result, err := index.Search(ctx, query, s.maxSize)
	switch {
	case err != nil:
		return err
	case len(result.Hits) == 0:
		return fault.New(fault.NoPages, "no passage matches %.100q", query).WithHint(result.Advice())
	case s.format == "json":
		return writeRecords(env.Stdout, result.Hits)
	}
	_, err = io.WriteString(env.Stdout, result.String())
	return err
}

func (s *settings) check(env *command.Env) error {
	isMCP, isRead := env.Flags.Bool("mcp"), env.Flags.Bool("read")
	switch {
	case isMCP && (isRead || s.format != "" || s.maxSize != 0):
		return command.Usage("--mcp does not go with --read, --format or --max-size").WithHint("each call chooses for itself")
	case isMCP && len(env.Args) == 0:
		return command.Usage("--mcp takes one source or more").WithHint("as in: llms-search --mcp site.ndjson")
	case isMCP:
		return nil
	case isRead && s.format == "json":
		return command.Usage("--read prints Markdown, and does not go with --format json")
	case isRead && len(env.Args) != 2:
		return command.Usage("--read takes a source and one URL").WithHint("as in: llms-search --read site.ndjson URL")
	case len(env.Args) < 2:
		return command.Usage("takes a source and a query").WithHint("as in: llms-search example.com how to install")
	}
	return lookup.CheckQuery(strings.Join(env.Args[1:], " "))
}

func (s *settings) open(ctx context.Context, env *command.Env, source string) (*search.Index, error) {
	if source == stdin {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return nil, command.Usage("the source is standard input, which is a terminal").WithHint("put it in a pipe")
		}
		return search.Build(ctx, corpus.Read(ctx, env.Stdin(ctx), "stdin", "stdin", s.crawl.Extract))
	}
	index, err := search.Open(source, s.options(env))
	if err == nil && env.Flags.Bool("refresh") {
		err = index.Refresh(ctx)
	}
	return index, err
}

// options hands each flag to every stage that has it.
func (s *settings) options(env *command.Env) search.Options {
	opts := search.Options{CacheDir: s.cache, Crawl: s.crawl, Warn: env.Warn}
	if opts.CacheDir == "" {
		if dir, err := os.UserCacheDir(); err == nil {
			opts.CacheDir = filepath.Join(dir, "llmspipe")
		} else {
			env.Warn(fault.Warning{Message: "cannot keep the index: " + err.Error(), Hint: "name a folder with --cache"})
		}
	}
	list, read := &opts.Crawl.Sitemap, &opts.Crawl.Fetch
	read.Web.CacheDir, read.Lang = opts.CacheDir, opts.Crawl.Group.Lang
	list.Web, list.Lang, list.IgnoreRobots, list.Concurrency = read.Web, read.Lang, read.IgnoreRobots, read.Concurrency
	opts.Crawl.Extract.UserAgent = read.Web.UserAgent
	opts.OnBuild = func(source string) {
		if env.Verbose || term.IsTerminal(int(os.Stderr.Fd())) {
			env.Info("indexing %s", source)
		}
	}
	return opts
}

func writeRecords(w io.Writer, hits []search.Hit) error {
	var out strings.Builder
	for _, hit := range hits {
		var line strings.Builder
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(struct {
			Type string `json:"type"`
			search.Hit
		}{"hit", hit}); err != nil {
			return err
		}
		out.WriteString(plaintext.PrintableJSON(strings.TrimSuffix(line.String(), "\n")) + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
