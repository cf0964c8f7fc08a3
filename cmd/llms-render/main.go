// Command llms-render turns a grouped stream into llms.txt and the files around it.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/internal/linter"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/render"
)

const description = `
Prints llms.txt for the stream on standard input, or with --out-dir writes it
and llms-full.txt. Nothing is written unless the stream is whole and the index
passes llms-lint, and the old files stay until all the new ones are complete.
A crawl that has lost too many pages, by itself or beside the build in the
folder, is refused.

In a folder, an index of more than --max-size characters becomes a short root
and nested indexes. Only files that llms-render wrote itself, and that nobody
has edited since, are replaced or removed.`

// A renderer holds the settings of one run.
type renderer struct {
	opts                     render.Options
	config                   config.Config
	outDir, output, adopted  string
	format                   string
	full, write, diff, check bool
}

func main() {
	var r renderer
	command.Main(command.Tool{
		Name:        "llms-render",
		Summary:     "write llms.txt, llms-full.txt and Markdown pages",
		Description: description,
		Examples: []command.Example{
			{What: "Print the index of a site",
				Command: "llms-sitemap example.com | llms-fetch | llms-extract | llms-group | llms-render"},
			{What: "Write both files, and a Markdown twin of each page",
				Command: "llms-render --out-dir public --markdown < site.ndjson"},
			{What: "Print as much of the text as fits in 100,000 tokens",
				Command: "llms-render --full --max-tokens 100000 < site.ndjson"},
			{What: "Make the edits of an llms.txt last",
				Command: "llms-render --adopt public/llms.txt < site.ndjson"},
			{What: "Fail if the committed files are out of date",
				Command: "llms-render --diff --out-dir public < site.ndjson"},
		},
		Configure: func(file config.Config) { r.opts, r.config = render.OptionsFrom(file), file },
		Flags:     r.flags(),
		Run:       r.run,
	})
}

func (r *renderer) flags() []cli.Flag {
	return append([]cli.Flag{
		&cli.BoolFlag{Name: "full", Category: command.FlagOnly, Destination: &r.full,
			Usage: "print llms-full.txt instead; in a folder, write it whatever the configuration says"},
		&cli.StringFlag{Name: "out-dir", Category: command.FlagOnly, Destination: &r.outDir,
			Usage: "write the files to `DIR`"},
		&cli.BoolFlag{Name: "write", Category: command.FlagOnly, Destination: &r.write,
			Usage: "write the files to the configuration's outDir, else to this folder"},
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Category: command.FlagOnly, Destination: &r.output,
			Usage: "write the index to `FILE`, and the others beside it"},
		&cli.BoolFlag{Name: "diff", Category: command.FlagOnly, Destination: &r.diff,
			Usage: "write nothing; print what would change, and exit 1 if anything would"},
		&cli.StringFlag{Name: "format", Category: command.FlagOnly, Action: command.OneOf(&r.format, "text", "json"),
			Usage: "print the result of --diff as `text|json`", DefaultText: "text"},
		&cli.BoolFlag{Name: "show-text", Category: command.FlagOnly, Action: command.Set(&r.opts.ShowText),
			Usage: "with --diff, print the lines that would change too"},
		&cli.StringFlag{Name: "adopt", Category: command.FlagOnly, Destination: &r.adopted,
			Usage: "write no index; save in the configuration how the llms.txt in `FILE` differs from it"},
		&cli.StringFlag{Name: "cache", Action: command.Set(&r.opts.CacheDir),
			Usage: "keep each page's rewritten text in `DIR`, and rewrite only the pages that have changed"},
		&cli.BoolFlag{Name: "overwrite", Action: command.Set(&r.opts.Overwrite),
			Usage: "replace an llms.txt that was edited, or that no build wrote"},
		&cli.BoolFlag{Name: "allow-shrink", Action: command.Set(&r.opts.AllowShrink),
			Usage: "replace a build that has more than twice as many pages"},
		&cli.StringFlag{Name: "max-failed", Action: command.Parsed(&r.opts.MaxFailed, plaintext.ParsePercent),
			Usage: "fail if over `PERCENT` of the pages do not come", DefaultText: "as llms-group was told, else 10%"},
		&cli.BoolFlag{Name: "skip-full", Action: command.Set(&r.opts.SkipFull),
			Usage: "do not write llms-full.txt"},
		&cli.BoolFlag{Name: "skip-optional", Action: command.Set(&r.opts.SkipOptional),
			Usage: "leave the pages under Optional out of llms-full.txt"},
		&cli.BoolFlag{Name: "nested-full", Action: command.Set(&r.opts.NestedFull),
			Usage: "write an llms-full.txt beside each nested index"},
		&cli.BoolFlag{Name: "check", Destination: &r.check, Usage: "print the lint report on each index"},
		&cli.StringFlag{Name: "max-size", Action: command.OptionalInt(&r.opts.MaxSize),
			Usage: "split an index or a twin of more than `N` characters; 0 is no limit", DefaultText: "50000"},
		&cli.StringFlag{Name: "max-tokens", Action: command.Int(&r.opts.MaxTokens, 0),
			Usage: "keep llms-full.txt within `N` tokens by leaving pages out; 0 is no limit"},
		&cli.StringFlag{Name: "markdown-names", Action: command.OneOf(&r.opts.MarkdownNames, "replace", "append"),
			Usage: "name a twin page.md or page.html.md: `replace|append`", DefaultText: "replace"},
		&cli.BoolFlag{Name: "markdown", Action: command.Set(&r.opts.Markdown),
			Usage: "write a Markdown twin of each page, and link to those"},
		&cli.BoolFlag{Name: "write-robots", Action: command.Set(&r.opts.Robots),
			Usage: "write a robots.txt that allows everything and names the index"},
		&cli.BoolFlag{Name: "write-sitemap", Action: command.Set(&r.opts.Sitemap),
			Usage: "write a sitemap.xml of the pages"},
		&cli.BoolFlag{Name: "link-tags", Action: command.Set(&r.opts.LinkTags),
			Usage: "in a folder that is the built site, link each page's head to its twin and to the index"},
		&cli.BoolFlag{Name: "html-pointer", Action: command.Set(&r.opts.HTMLPointer),
			Usage: "name them in a hidden line of each page's body"},
		&cli.StringFlag{Name: "deploy-to",
			Action: command.OneOf(&r.opts.DeployTo, "github-pages", "netlify", "cloudflare", "nginx"),
			Usage:  "write what the host needs, and check its limits: `github-pages|netlify|cloudflare|nginx`"},
		&cli.StringFlag{Name: "name", Action: command.Set(&r.opts.Name),
			Usage: "`TEXT` of the H1", DefaultText: "the stream's"},
		&cli.StringFlag{Name: "summary", Action: command.Set(&r.opts.Summary),
			Usage: "`TEXT` of the blockquote", DefaultText: "the stream's"},
	}, command.WholenessFlags()...)
}

// chooseFolder returns where the files belong, or "" for standard output. With
// --output, it also names the index.
func (r *renderer) chooseFolder(env *command.Env) (string, error) {
	switch {
	case env.Flags.IsSet("out-dir") && r.outDir == "", env.Flags.IsSet("output") && r.output == "":
		return "", command.Usage("the path after --out-dir or --output is empty").WithHint("give . for this folder")
	case r.output != "" && r.outDir != "":
		return "", command.Usage("--output and --out-dir both say where to write").WithHint("give one of them")
	case r.output == "-" && r.diff:
		return "", command.Usage("--diff compares files, and --output - names none")
	case r.output == "-":
		return "", nil
	case r.output != "":
		dir, name := filepath.Split(r.output)
		if info, err := os.Stat(r.output); name == "" || (err == nil && info.IsDir()) {
			return "", command.Usage("--output takes a file, and %s is a folder", r.output).WithHint("give it to --out-dir")
		}
		r.opts.IndexName = name
		return cmp.Or(dir, "."), nil
	case r.write || r.diff:
		return cmp.Or(r.outDir, r.config.OutDir, "."), nil
	}
	return r.outDir, nil
}

func (r *renderer) run(ctx context.Context, env *command.Env) error {
	dir, err := r.chooseFolder(env)
	if err != nil {
		return err
	}
	if !r.diff && (r.format != "" || r.opts.ShowText) {
		return command.Usage("--format and --show-text are about the result of --diff").WithHint("give --diff too")
	}
	r.opts.Warn = env.Warn
	r.opts.SkipFull = r.opts.SkipFull && !r.full
	r.opts.Wholeness = env.Wholeness()
	switch {
	case env.Flags.IsSet("adopt"):
		return r.adopt(ctx, env, dir)
	case r.diff:
		return r.printDrift(ctx, env, dir)
	}
	summary, err := r.render(ctx, env, dir)
	if err := cmp.Or(err, r.printReports(env, dir, summary.Reports)); err != nil {
		return withSkips(env, summary, err)
	}
	reportRead(env, summary)
	reportFiles(env, dir, summary)
	if !r.check {
		reportLint(env, summary)
	}
	reportDoubts(env, summary)
	return nil
}

func (r *renderer) render(ctx context.Context, env *command.Env, dir string) (render.Summary, error) {
	if dir != "" {
		env.AlwaysFinish()
		summary, err := render.WriteDir(ctx, dir, env.Input(ctx), r.opts)
		failure, _ := errors.AsType[*fault.Error](err)
		if err != nil && ctx.Err() != nil {
			env.Info("stopped by a signal; the files in %s are as they were", dir)
		} else if failure != nil && (failure.Kind == fault.Fetch || failure.Kind == fault.Shrunk) {
			err = failure.WithDetails("no file was changed")
		}
		return summary, err
	}
	for _, flag := range []string{
		"markdown", "nested-full", "write-robots", "write-sitemap", "link-tags", "html-pointer", "deploy-to",
	} {
		if env.Flags.IsSet(flag) && env.Flags.String(flag) != "false" {
			r.opts.Warn.Send("give --out-dir", "--%s writes files, and does nothing on standard output", flag)
		}
	}
	if r.full {
		return render.WriteFull(ctx, env.Stdout, env.Input(ctx), r.opts)
	}
	return render.WriteIndex(ctx, env.Stdout, env.Input(ctx), r.opts)
}

// withSkips returns an error, and first lists the skips if they are its explanation.
func withSkips(env *command.Env, summary render.Summary, err error) error {
	if errors.Is(err, fault.NoPages) && len(summary.Skips) > 0 {
		reportRead(env, summary)
	}
	return err
}

// printReports carries out --check. It keeps the lint report out of a file that is being printed.
func (r *renderer) printReports(env *command.Env, dir string, reports []linter.Report) error {
	if !r.check || len(reports) == 0 {
		return nil
	}
	if dir == "" || r.format == "json" {
		return linter.Write(os.Stderr, linter.Text, reports...)
	}
	for i := range reports {
		reports[i].File = pathIn(dir, reports[i].File)
	}
	return linter.Write(env.Stdout, linter.Text, reports...)
}
