// Command llms-sitemap lists the pages of a site as a stream of records.
package main

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/sitemap"
)

const description = `SITE is a URL (example.com means https), a sitemap's URL or file, or a folder of
built HTML. The pages come from --sitemap, else from the sitemaps that robots.txt
names, else from sitemap.xml or another list at the site's root. With no list,
llms-fetch is told to follow the links of the home page.

With no SITE, no --site and no crawl key in the configuration, the stream has no
pages, and the configured links are all that is rendered.`

func main() {
	var opts sitemap.Options
	var file config.Config
	var printConfig bool
	command.Main(command.Tool{
		Name: "llms-sitemap", Summary: "list the pages of a site", Args: "[SITE]", Description: description, First: true,
		Examples: []command.Example{
			{What: "Print a site's llms.txt", Command: "llms-sitemap example.com | llms-fetch | llms-extract | llms-group | llms-render"},
			{What: "List a built folder, with no network", Command: "llms-sitemap public --site https://example.com"},
			{What: "Read a preview server, and link to the published site", Command: "llms-sitemap http://localhost:3000 --site https://example.com"},
		},
		Configure: func(c config.Config) { opts, file = sitemap.OptionsFrom(c), c },
		Flags: slices.Concat([]command.Flag{
			command.String(&opts.Site, "site", "URL", "the published address; read too, if there is no SITE"),
			command.Strings(&opts.Sitemaps, "sitemap", "URL", "a sitemap, feed or other list of pages, or its file"),
			command.String(&opts.Name, "name", "TEXT", "the H1").Default("from the home page"),
			command.String(&opts.Summary, "summary", "TEXT", "the blockquote").Default("from the home page"),
			command.Strings(&opts.Include, "include", "PATTERN", "read only the paths that match, as in robots.txt"),
			command.Strings(&opts.Exclude, "exclude", "PATTERN", "never read the paths that match"),
			command.OptionalInt(&opts.MaxPages, "max-pages", "read at most this many; 0 is no limit").Default("500, and 0 for a folder"),
			command.OptionalInt(&opts.Depth, "depth", "levels of links to follow").Default("3"),
			command.Force(&opts.Follow, true, "follow", "follow links from a sitemap's pages too"),
			command.Force(&opts.Follow, false, "no-follow", "never follow links; no sitemap is an error"),
			command.String(&opts.Lang, "lang", "TAG", "the language to keep first at the page limit"),
			command.Bool(&opts.AllVersions, "all-versions", "prefer no version at the page limit"),
			command.Bool(&opts.IgnoreRobots, "ignore-robots", "do not obey robots.txt"),
			command.Int(&opts.Concurrency, "concurrency", "sitemaps read at once", 1).Default("4"),
			command.Bool(&printConfig, "print-config", "check the configuration file, and print it as JSON").CommandLineOnly(),
		}, command.CrawlFlags(&opts.Web)),
		Run: func(ctx context.Context, env *command.Env) error {
			if printConfig {
				return json.NewEncoder(env.Stdout).Encode(file)
			}
			if len(env.Args) > 1 {
				return command.Usage("takes one SITE, and was given %d", len(env.Args)).WithHint("see llms-sitemap --help")
			}
			if len(env.Args) == 1 {
				opts.Start = env.Args[0]
			}
			opts.Crawl, opts.Warn = opts.Crawl || env.IsSet("site"), env.Warn
			if opts.Start == "" && !opts.Crawl && len(opts.Sitemaps) == 0 && opts.Name == "" {
				return command.Usage("nothing to build: no SITE, and no configuration with a name or a crawl").
					WithHint("name a site, as in https://example.com, or see --help")
			}
			return env.Emit(sitemap.Run(ctx, opts))
		},
	})
}
