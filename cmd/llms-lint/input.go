package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/sitemap"
)

func (l *linter) read(ctx context.Context, env *command.Env, arg string) (lint.Source, error) {
	switch {
	case arg == "-":
		return lint.Read(env.Stdin(ctx), "stdin")
	case isURL(arg):
		return lint.Fetch(ctx, arg, l.web)
	default:
		return lint.ReadFile(arg)
	}
}

// isURL tells example.com from a file's name. A mistyped name must not become a
// request, so it needs a real top-level domain, and .md is taken for Markdown.
func isURL(arg string) bool {
	if strings.Contains(arg, "://") {
		return true
	}
	first, _, _ := strings.Cut(arg, "/")
	if _, err := os.Lstat(first); err == nil || strings.HasPrefix(first, ".") || strings.Contains(first, `\`) {
		return false
	}
	host, _, _ := strings.Cut(strings.ToLower(first), ":")
	dot := strings.LastIndexByte(host, '.')
	_, isReal := publicsuffix.PublicSuffix(host[dot+1:])
	return dot > 0 && isReal && host[dot:] != ".md"
}

// readSitemap returns the pages that --sitemap lists, or nil without the flag.
func (l *linter) readSitemap(ctx context.Context, env *command.Env) ([]string, error) {
	if l.sitemap == "" {
		return nil, nil
	}
	// A list that was lost makes the comparison partial, which --quiet must not hide.
	entries, err := sitemap.Read(ctx, l.sitemap, sitemap.Options{Web: l.web, Warn: env.Alert})
	if err == nil && len(entries) == 0 {
		err = errors.New("it lists no pages")
	}
	if err != nil {
		env.Error(fmt.Errorf("--sitemap: %w", err))
		return nil, command.Exit(exitUnreadable)
	}
	pages := make([]string, len(entries))
	for i, entry := range entries {
		pages[i] = entry.URL
	}
	return pages, nil
}

// mend applies --fix, and says what it did.
func (l *linter) mend(env *command.Env, source lint.Source, isStdin bool) (_ lint.Source, err error) {
	var changes []lint.Change
	source.Text, changes = lint.Fix(source.Text, l.opts)
	if isStdin {
		_, err = env.Stdout.Write(source.Bytes())
	} else if len(changes) > 0 {
		err = source.WriteFile()
	}
	if err != nil || len(changes) == 0 {
		return source, err
	}
	counts := map[string]int{}
	for _, change := range changes {
		counts[change.Rule]++
		if change.Removed != "" {
			fault.WarnFunc(env.Alert).Send("", "%s: removed (%s): %s", source.Name, change.Rule, change.Removed)
		}
	}
	var parts []string
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[rule], rule))
	}
	env.Info("%s: mended %s", source.Name, strings.Join(parts, ", "))
	return source, nil
}
