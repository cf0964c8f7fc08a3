package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/internal/corpus"
	"github.com/llmspipe/llmspipe/internal/index"
	"github.com/llmspipe/llmspipe/internal/lookup"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/search"
)

func (s *settings) run(ctx context.Context, env *command.Env) error {
	sources, words, err := s.sourcesOf(ctx, env)
	if err == nil {
		err = s.check(env, sources, words)
	}
	if err != nil {
		return err
	}
	var manuals []search.Manual
	for _, one := range sources {
		opened, err := s.open(ctx, env, one)
		if err != nil {
			return err
		}
		defer opened.Close()
		manuals = append(manuals, search.Manual{Project: one.project, Version: one.version, Index: opened})
	}
	switch {
	case env.Flags.Bool("mcp"):
		return search.ServeMCP(ctx, env.Stdin(ctx), env.Stdout, manuals...)
	case env.Flags.Bool("read"):
		text, err := search.Read(ctx, words[0], s.maxSize, manuals...)
		if err == nil {
			_, err = io.WriteString(env.Stdout, text)
		}
		return err
	}
	return s.search(ctx, env, strings.Join(words, " "), manuals)
}

func (s *settings) search(ctx context.Context, env *command.Env, query string, manuals []search.Manual) error {
	result, err := search.Ask(ctx, search.Question{Query: query, Also: s.also, MaxSize: s.maxSize}, manuals...)
	for _, note := range result.Notes {
		env.Warn(fault.Warning{Message: note})
	}
	if len(result.Absent) > 0 && (len(result.Hits) == 0 || s.format == "json") {
		env.Warn(fault.Warning{Message: "not in the manual: " + strings.Join(result.Absent, ", ")})
	}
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

func (s *settings) check(env *command.Env, sources []source, words []string) error {
	const orSaved = "; or save sources under search.sources in the configuration"
	isMCP, isRead := env.Flags.Bool("mcp"), env.Flags.Bool("read")
	switch {
	case isMCP && (isRead || s.format != "" || s.maxSize != 0 || s.also != nil):
		return command.Usage("--mcp does not go with --read, --also, --format or --max-size").
			WithHint("each call chooses for itself")
	case isMCP && len(sources) == 0:
		return command.Usage("--mcp takes one source or more").WithHint("as in: llms-search --mcp site.ndjson" + orSaved)
	case isMCP && slices.ContainsFunc(sources, func(one source) bool { return one.Source == stdin }):
		return command.Usage("--mcp speaks on standard input, so that cannot be a source").WithHint("save it to a file")
	case len(s.crawl.Fetch.Web.Header) > 0 && len(sources) > 1 &&
		slices.ContainsFunc(sources, func(one source) bool { return one.isSaved && !exists(one.Source) }):
		return command.Usage("--auth and --header would go to every saved site").WithHint("name the one that they are for")
	case isMCP:
		return nil
	case isRead && (s.format == "json" || s.also != nil):
		return command.Usage("--read prints one text as Markdown, and does not go with --format json or --also")
	case isRead && (len(sources) == 0 || len(words) != 1):
		return command.Usage("--read takes a source and one URL").WithHint("as in: llms-search --read site.ndjson URL")
	case len(sources) == 0 || len(words) == 0:
		return command.Usage("takes a source and a query").WithHint("as in: llms-search example.com how to install" + orSaved)
	}
	return lookup.CheckQuery(strings.Join(words, " "))
}

func (s *settings) open(ctx context.Context, env *command.Env, one source) (*search.Index, error) {
	if one.Source == stdin {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return nil, command.Usage("the source is standard input, which is a terminal").WithHint("put it in a pipe")
		}
		return search.Build(ctx, corpus.Read(ctx, env.Stdin(ctx), "stdin", "stdin", s.crawl.Extract))
	}
	opts := s.options(env)
	list := &opts.Crawl.Sitemap
	list.Site = cmp.Or(one.Site, list.Site)
	list.Include, list.Exclude = slices.Concat(list.Include, one.Include), slices.Concat(list.Exclude, one.Exclude)
	opened, err := search.Open(one.Source, opts)
	if err == nil && env.Flags.Bool("refresh") {
		err = opened.Refresh(ctx)
	}
	return opened, err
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
		if s.cache == "" && opts.CacheDir != "" { // a folder that the user names may be a build's too
			_ = store.Prune(opts.CacheDir, time.Now().Add(-index.MaxUnused)) // what stays does no harm
		}
	}
	return opts
}

func writeRecords(w io.Writer, hits []search.Hit) error {
	var out strings.Builder
	for _, hit := range hits {
		out.WriteString(plaintext.PrintableJSON(struct {
			Type string `json:"type"`
			search.Hit
		}{"hit", hit}) + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
