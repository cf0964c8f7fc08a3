// Command llms-robots filters a stream of pages by robots.txt.
package main

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/robots"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const description = `Reads the stream, or the URLs given, and turns each page that its origin's
robots.txt disallows into a skip record with the rule and its line. Each file is
fetched once. A missing one allows everything; an unreachable one allows
nothing, and the tool then exits 1.

With --audit, it prints how many of the pages each of the main AI crawlers and
assistants may read.`

// A filter holds the settings of one run.
type filter struct {
	opts  robots.Options
	file  string
	audit bool
}

func main() {
	var f filter
	command.Main(command.Tool{
		Name:        "llms-robots",
		Summary:     "filter pages by robots.txt",
		Args:        "[URL...]",
		Description: description,
		Examples: []command.Example{
			{What: "Keep the pages that GPTBot may read",
				Command: "llms-sitemap example.com | llms-robots --user-agent GPTBot"},
			{What: "Try a file before it is published", Command: "llms-robots --robots public/robots.txt /admin/ /docs/"},
			{What: "See which AI crawlers may read a site",
				Command: "llms-sitemap example.com --ignore-robots | llms-robots --audit"},
		},
		Configure: func(loaded config.Config) { f.opts = robots.OptionsFrom(loaded) },
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "robots", Destination: &f.file,
				Usage: "use `FILE` for every origin, and make no request"},
			&cli.BoolFlag{Name: "audit", Category: command.FlagOnly, Destination: &f.audit,
				Usage: "print what each AI crawler may read, instead of records"},
			&cli.BoolFlag{Name: "ignore-robots", Action: command.Set(&f.opts.IgnoreRobots),
				Usage: "pass every record on"},
		}, command.CrawlFlags(&f.opts.Web)...),
		Run: f.run,
	})
}

func (f *filter) run(ctx context.Context, env *command.Env) (err error) {
	f.opts.Warn = env.Warn
	if f.file != "" {
		if f.opts.File, err = readFile(f.file); err != nil {
			return fault.New(fault.Input, "--robots: %w", err)
		}
	}
	in, err := f.input(ctx, env)
	if err != nil {
		return err
	}
	if !f.audit {
		return env.Emit(robots.Run(ctx, in, f.opts))
	}
	report, err := robots.Audit(ctx, in, f.opts)
	if err != nil {
		return err
	}
	return printAudit(env.Stdout, report)
}

func readFile(path string) (*robots.File, error) {
	const enough = 1 << 20 // more than Parse reads
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, enough))
	return robots.Parse(body), err
}

func (f *filter) input(ctx context.Context, env *command.Env) (stream.Seq, error) {
	if len(env.Args) == 0 {
		return env.Input(ctx), nil
	}
	pages := make([]stream.Record, len(env.Args))
	for i, arg := range env.Args {
		link, err := f.address(arg)
		if err != nil {
			return nil, err
		}
		pages[i] = stream.Page(link)
	}
	return stream.Of(pages...), nil
}

// address reads an argument: a URL, which is https if it has no scheme, or with --robots a path.
func (f *filter) address(arg string) (string, error) {
	const hint = "give a URL such as https://example.com/page, or --robots FILE and a path"
	if strings.HasPrefix(arg, "/") && f.opts.File != nil {
		return arg, nil
	}
	link := arg
	if !strings.Contains(arg, "://") {
		link = "https://" + arg
	}
	u, err := address.Parse(link)
	switch {
	case err != nil || strings.HasPrefix(arg, "/"):
		shown := arg[strings.LastIndex(arg, "@")+1:] // less what may be a password
		return "", fault.New(fault.InvalidURL, "%q is not an http or https URL", shown).WithHint(hint)
	case u.User != nil:
		return "", command.Usage("%s holds a login, which would enter the stream", address.WithoutLogin(link)).
			WithHint("give it with --auth")
	}
	return link, nil
}
