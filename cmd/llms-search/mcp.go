package main

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/pkg/search"
)

func (s *settings) serve(ctx context.Context, env *command.Env) error {
	var manuals []search.Manual
	for _, argument := range env.Args {
		manual, source := parseManual(argument)
		if source == stdin {
			return command.Usage("--mcp speaks on standard input, so that cannot be a source").WithHint("save it to a file")
		}
		isTaken := func(m search.Manual) bool { return m.Project == manual.Project && m.Version == manual.Version }
		for name, n := manual.Project, 2; slices.ContainsFunc(manuals, isTaken); n++ {
			manual.Project = name + "-" + strconv.Itoa(n)
		}
		var err error
		if manual.Index, err = s.open(ctx, env, source); err != nil {
			return err
		}
		defer manual.Index.Close()
		manuals = append(manuals, manual)
	}
	return search.ServeMCP(ctx, env.Stdin(ctx), env.Stdout, manuals...)
}

var namedSource = regexp.MustCompile(`^([\pL\d][\pL\d_.+-]*)(?:@([\w.+-]+))?=(.+)$`)

// parseManual splits NAME@VERSION=SOURCE, unless that is the name of a file.
func parseManual(argument string) (manual search.Manual, source string) {
	if match := namedSource.FindStringSubmatch(argument); match != nil {
		if _, err := os.Stat(argument); err != nil {
			return search.Manual{Project: match[1], Version: match[2]}, match[3]
		}
	}
	return search.Manual{Project: projectOf(argument)}, argument
}

// plainNames say nothing of whose manual it is.
var plainNames = []string{
	"",
	output.FullName,
	output.IndexName,
	"html",
	"docs",
	"doc",
	"public",
	"site",
	"_site",
	"build",
	"_build",
	"dist",
	"out",
}

// projectOf names a source: python for python.ndjson and for python/html, and a site by its host and path.
func projectOf(source string) string {
	if _, err := os.Stat(source); err != nil {
		if _, rest, hasScheme := strings.Cut(source, "://"); hasScheme {
			source = rest
		}
		source, _, _ = strings.Cut(source, "?")
		return strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(source, output.FullName), output.IndexName), "/")
	}
	path, _ := filepath.Abs(source) // it was just found
	for _, name := range slices.Backward(strings.Split(filepath.ToSlash(path), "/")) {
		if !slices.Contains(plainNames, name) {
			return fileEnding.ReplaceAllString(name, "")
		}
	}
	return "manual"
}

var fileEnding = regexp.MustCompile(`\.(?:ndjson|jsonl|txt|md)$`)
