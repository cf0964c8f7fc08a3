// Command llms-serve serves a built site, or a folder of versions, to agents.
package main

import (
	"context"
	"strings"
	"sync"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/serve"
)

const description = `
Serves the built site in DIR, and with it /llms.txt, /llms-full.txt, /robots.txt,
/sitemap.xml and a Markdown twin of each page. These follow the folder as it
changes, and a file of the same name in the folder wins.

With --versions, DIR holds PROJECT/VERSION/ folders. Each page is then at
/static/projects/PROJECT/VERSION/PAGE, and at /PROJECT/VERSION/PAGE in a frame
with a version picker. Copying a version in is enough to publish it.`

const defaultAddr = "127.0.0.1:8080"

// asKeys rewords a stage's hint at a flag that this tool has only in its configuration.
var asKeys = strings.NewReplacer(
	"--ignore-robots", "crawl.respectRobots: false", "--ignore-noindex", "crawl.respectNoindex: false",
	"--all-versions", "crawl.allVersions: true", "--js", "crawl.js: true", "--lang", "crawl.lang", "--select", "crawl.select",
)

func main() {
	var opts serve.Options
	var versions bool
	addr := defaultAddr
	c := &opts.Config
	command.Main(command.Tool{
		Name:        "llms-serve",
		Summary:     "serve a site with its llms.txt and Markdown pages",
		Args:        "DIR",
		Description: description,
		Examples: []command.Example{
			{What: "Serve a built site", Command: "llms-serve public"},
			{What: "Serve it behind a proxy, under its published address", Command: "llms-serve --addr :8080 --site https://example.com public"},
			{What: "Serve every version of every project", Command: "llms-serve --versions /srv/docs --name 'Example documentation'"},
		},
		First:     true,
		Configure: func(file config.Config) { *c = file },
		Flags: []command.Flag{
			command.Bool(&versions, "versions", "DIR holds PROJECT/VERSION/ folders"),
			command.String(&addr, "addr", "HOST:PORT", "where to listen; port 0 picks a free one").Default(defaultAddr),
			command.String(&c.Site, "site", "URL", "the address that the files link to").Default("that of each request"),
			command.String(&c.Name, "name", "TEXT", "the H1 of llms.txt"),
			command.String(&c.Summary, "summary", "TEXT", "the blockquote of llms.txt"),
			command.Strings(&c.Crawl.Include, "include", "PATTERN", "list only the pages whose path matches"),
			command.Strings(&c.Crawl.Exclude, "exclude", "PATTERN", "do not list the pages whose path matches; they are still served"),
			command.OptionalInt(&c.Output.MaxSize, "max-size", "characters in an index before it is split; 0 is no limit").Default("50000"),
			command.Int(&c.Output.MaxTokens, "max-tokens", "keep llms-full.txt within this by leaving pages out; 0 is no limit", 0),
			command.Choice(&c.Output.MarkdownNames, "markdown-names", "link to a twin as page.md or page.html.md", "replace", "append").Default("replace"),
			command.Bool(&opts.HTMLPointer, "html-pointer", "add a hidden line that names llms.txt to each HTML page"),
		},
		Run: func(ctx context.Context, env *command.Env) error {
			if versions {
				return run(ctx, env, addr, opts, serve.Versions)
			}
			return run(ctx, env, addr, opts, serve.Dir)
		},
	})
}

func run(ctx context.Context, env *command.Env, addr string, opts serve.Options, open func(string, serve.Options) (*serve.Server, error)) error {
	if len(env.Args) != 1 {
		return command.Usage("takes one folder, and was given %d", len(env.Args)).WithHint("as in: llms-serve public")
	}
	// The URL is the first line, for scripts, though a conversion may be quicker.
	announced := make(chan struct{})
	announce := sync.OnceFunc(func() { close(announced) })
	opts.Warn = func(warning fault.Warning) {
		<-announced
		warning.Hint = asKeys.Replace(warning.Hint)
		env.Warn(warning)
	}
	opts.Converted = func(dir string, pages int) {
		<-announced
		env.Debug("converted the pages of %s: %d", dir, pages)
	}
	site, err := open(env.Args[0], opts)
	if err != nil {
		return err
	}
	defer site.Close()
	defer announce()
	listener, err := listen(ctx, addr)
	if err != nil {
		return err
	}
	env.Info("listening on http://%s%s", reachable(listener.Addr()), strings.TrimSuffix(site.BasePath(), "/"))
	announce()
	return answer(ctx, env, listener, site)
}
