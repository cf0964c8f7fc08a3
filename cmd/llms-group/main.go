// Llms-group sorts a site's pages into sections, and gives each a title and notes.
package main

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/group"
)

const description = `
Reads all the records of llms-extract, and writes the pages in the order of the
index, each with a section, a title and notes. Sections follow the site's own
navigation, or else its folders. Duplicates, translations, old versions and
generated pages become skip records.

It writes nothing if the stream was cut, has no page, or lost too many.`

func main() {
	var opts group.Options
	var whole command.Wholeness
	var explain bool
	command.Main(command.Tool{
		Name:        "llms-group",
		Summary:     "sort a site's pages into sections, with titles and notes",
		Description: description,
		Examples: []command.Example{
			{What: "In the pipe", Command: "llms-sitemap example.com | llms-fetch | llms-extract | llms-group | llms-render"},
			{What: "See why each page is where it is", Command: "llms-group --explain < extracted.ndjson"},
			{What: "Sections by folder, with two more secondary paths", Command: "llms-group --by path --optional-paths changelog,careers < extracted.ndjson"},
			{What: "Index the German pages", Command: "llms-group --lang de < extracted.ndjson"},
		},
		Configure: func(c config.Config) { opts = group.OptionsFrom(c) },
		Flags: []command.Flag{
			command.String(&opts.Name, "name", "TEXT", "the site's name, for the H1").Default("from the home page"),
			command.String(&opts.Summary, "summary", "TEXT", "the site's summary").Default("from the home page"),
			command.Choice(&opts.By, "by", "how sections are found", "auto", "nav", "path", "h1").Default("auto"),
			command.Strings(&opts.OptionalPaths, "optional-paths", "A,B", "more path segments whose pages go to Optional"),
			command.String(&opts.Lang, "lang", "TAG", "the language to index, or all").Default("the site's own"),
			command.Bool(&opts.AllVersions, "all-versions", "index every version, not only the stable or newest one"),
			command.String(&opts.TitleSuffix, "title-suffix", "TEXT", "remove this from the end of titles"),
			defaultSection(&opts),
			maxFailed(&opts),
			whole.Partial(),
			whole.RequireEnd(),
			command.Bool(&explain, "explain", "print the tree, with the reason for each page's place").CommandLineOnly(),
		},
		Run: func(ctx context.Context, env *command.Env) error {
			opts.Warn = env.Warn
			if env.IsSet("optional-paths") {
				opts.OptionalPaths = strings.Split(strings.Join(opts.OptionalPaths, ","), ",")
			}
			opts.Wholeness = whole.Wanted()
			if explain {
				return group.Explain(ctx, env.Stdout, env.Input(ctx), opts)
			}
			return env.Emit(group.Run(ctx, env.Input(ctx), opts))
		},
	})
}

func defaultSection(opts *group.Options) command.Flag {
	const usage = "list the pages that no group matches here, not in sections of their own; false leaves them out of llms.txt"
	return command.Func("default-section", "TITLE", usage, func(title string) error {
		if strings.TrimSpace(title) == "" {
			return errors.New("must be a section's title or false")
		}
		if opts.DefaultSection, opts.NoDefaultSection = title, title == "false"; opts.NoDefaultSection {
			opts.DefaultSection = ""
		}
		return nil
	})
}

func maxFailed(opts *group.Options) command.Flag {
	const usage = "fail if a larger share of the pages had a network error, 429 or 5xx"
	return command.Func("max-failed", "PERCENT", usage, func(value string) error {
		percent, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(value, "%")), 64)
		if err != nil || !(percent >= 0 && percent <= 100) {
			return errors.New("must be a percentage from 0 to 100")
		}
		opts.MaxFailed = &percent
		return nil
	}).Default("10%")
}
