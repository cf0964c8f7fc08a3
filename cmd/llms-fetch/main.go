// Command llms-fetch gives each page of a stream its body.
package main

import (
	"context"
	"slices"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fetch"
)

const description = `Reads records, or one URL a line, and writes them in the same order with their
bodies. It obeys robots.txt, follows redirects within the site, and tries again
after a passing failure. A page that cannot be read becomes a skip record.

Links are followed from the pages that have a follow field. A page with no
content is rendered in headless Chromium, if that is installed.`

func main() {
	var opts fetch.Options
	command.Main(command.Tool{
		Name: "llms-fetch", Summary: "read the pages of a stream", Description: description,
		Examples: []command.Example{
			{What: "Read a site, and keep the bodies for the next run", Command: "llms-sitemap example.com --cache .cache | llms-fetch --cache .cache"},
			{What: "Read a list of URLs, two at a time", Command: "llms-fetch --concurrency 2 < urls.txt"},
		},
		Configure: func(c config.Config) { opts = fetch.OptionsFrom(c) },
		Flags: slices.Concat([]command.Flag{
			command.Int(&opts.Concurrency, "concurrency", "pages read at once, up to 256", 1).Default("4"),
			command.Bool(&opts.IgnoreRobots, "ignore-robots", "do not obey robots.txt"),
			command.Bool(&opts.PreferMarkdown, "prefer-markdown", "take a page's Markdown twin as its text, and link to it"),
			command.Force(&opts.JS, true, "js", "render every page in the browser"),
			command.Force(&opts.JS, false, "no-js", "never start a browser"),
			command.String(&opts.Browser, "browser", "PROGRAM", "the browser").Default("Chromium or Chrome on PATH"),
			command.String(&opts.Lang, "lang", "TAG", "the language to keep first at the page limit"),
			command.Bool(&opts.AllVersions, "all-versions", "prefer no version at the page limit"),
		}, command.CrawlFlags(&opts.Web)),
		Run: func(ctx context.Context, env *command.Env) error {
			opts.Warn = env.Warn
			return env.Emit(env.Progress(fetch.Run(ctx, env.Input(ctx), opts)))
		},
	})
}
