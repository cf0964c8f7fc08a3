// Command llms-render turns a grouped stream into llms.txt and the files around it.
package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/render"
)

const description = `
Prints llms.txt for the stream on standard input, or with --out-dir writes it
and llms-full.txt. Nothing is written unless the stream is whole and the index
passes llms-lint, and the old files stay until all the new ones are complete.

In a folder, an index of more than --max-size characters becomes a short root
and nested indexes. The two root files aside, only files that llms-render wrote
itself are ever replaced or removed.`

type cmd struct {
	opts                          render.Options
	outDir, configuredDir, output string
	full, write, diff, check      bool
	whole                         command.Wholeness
}

func main() {
	var c cmd
	command.Main(command.Tool{
		Name:        "llms-render",
		Summary:     "write llms.txt, llms-full.txt and Markdown pages",
		Description: description,
		Examples: []command.Example{
			{What: "Print the index of a site", Command: "llms-sitemap example.com | llms-fetch | llms-extract | llms-group | llms-render"},
			{What: "Write both files, and a Markdown twin of each page", Command: "llms-render --out-dir public --markdown < site.ndjson"},
			{What: "Print as much of the text as fits in 100,000 tokens", Command: "llms-render --full --max-tokens 100000 < site.ndjson"},
			{What: "Fail if the committed files are out of date", Command: "llms-render --diff --out-dir public < site.ndjson"},
		},
		Configure: func(file config.Config) { c.opts, c.configuredDir = render.OptionsFrom(file), file.OutDir },
		Flags:     c.flags(),
		Run:       c.run,
	})
}

func (c *cmd) flags() []command.Flag {
	return []command.Flag{
		command.Bool(&c.full, "full", "print llms-full.txt instead; in a folder, write it whatever the configuration says").CommandLineOnly(),
		command.String(&c.outDir, "out-dir", "DIR", "write the files to this folder").CommandLineOnly(),
		command.Bool(&c.write, "write", "write the files to the configuration's outDir, else to this folder").CommandLineOnly(),
		command.String(&c.output, "output", "FILE", "write the index to this file, and the others beside it").Short("o").CommandLineOnly(),
		command.Bool(&c.diff, "diff", "write nothing; print what would change, and exit 1 if anything would").CommandLineOnly(),
		command.Bool(&c.opts.SkipFull, "skip-full", "do not write llms-full.txt"),
		command.Bool(&c.check, "check", "print the lint report on each index"),
		command.OptionalInt(&c.opts.MaxSize, "max-size", "characters in an index before it is split; 0 is no limit").Default("50000"),
		command.Int(&c.opts.MaxTokens, "max-tokens", "keep llms-full.txt within this by leaving pages out; 0 is no limit", 0),
		command.Bool(&c.opts.Markdown, "markdown", "write a Markdown twin of each page, and link to those"),
		command.Choice(&c.opts.MarkdownNames, "markdown-names", "name a twin page.md or page.html.md", "replace", "append").Default("replace"),
		command.Bool(&c.opts.Robots, "write-robots", "write a robots.txt that allows everything and names the index"),
		command.Bool(&c.opts.Sitemap, "write-sitemap", "write a sitemap.xml of the pages"),
		command.String(&c.opts.Name, "name", "TEXT", "the H1").Default("the stream's"),
		command.String(&c.opts.Summary, "summary", "TEXT", "the blockquote").Default("the stream's"),
		c.whole.Partial(),
		c.whole.RequireEnd(),
	}
}

// folder returns where the files belong, or "" for standard output.
func (c *cmd) folder(env *command.Env) (string, error) {
	switch {
	case env.IsSet("out-dir") && c.outDir == "", env.IsSet("output") && c.output == "":
		return "", command.Usage("the path after --out-dir or --output is empty").WithHint("give . for this folder")
	case c.output != "" && c.outDir != "":
		return "", command.Usage("--output and --out-dir both say where to write").WithHint("give one of them")
	case c.output == "-" && c.diff:
		return "", command.Usage("--diff compares files, and --output - names none")
	case c.output == "-":
		return "", nil
	case c.output != "":
		dir, name := filepath.Split(c.output)
		if info, err := os.Stat(c.output); name == "" || err == nil && info.IsDir() {
			return "", command.Usage("--output takes a file, and %s is a folder", c.output).WithHint("give it to --out-dir")
		}
		c.opts.IndexName = name
		return cmp.Or(dir, "."), nil
	case c.write || c.diff:
		return cmp.Or(c.outDir, c.configuredDir, "."), nil
	}
	return c.outDir, nil
}

func (c *cmd) run(ctx context.Context, env *command.Env) error {
	dir, err := c.folder(env)
	if err != nil {
		return err
	}
	c.opts.Warn = env.Warn
	c.opts.SkipFull = c.opts.SkipFull && !c.full
	c.opts.Wholeness = c.whole.Wanted()
	summary, drift, err := c.render(ctx, env, dir)
	if c.check && len(summary.Reports) > 0 {
		err = cmp.Or(err, c.printReports(env, dir, summary.Reports))
	}
	if err != nil {
		if ctx.Err() != nil && dir != "" {
			env.Info("stopped by a signal; the files in %s are as they were", dir)
		}
		reportFailure(env, summary, err)
		return err
	}
	if c.diff {
		return reportDrift(env, dir, drift, summary)
	}
	reportRead(env, summary)
	reportFiles(env, dir, summary)
	if !c.check {
		reportLint(env, summary)
	}
	reportLimit(env, summary)
	return nil
}

func (c *cmd) render(ctx context.Context, env *command.Env, dir string) (summary render.Summary, drift render.Drift, err error) {
	for i, flag := range []string{"markdown", "write-robots", "write-sitemap"} {
		if on := []bool{c.opts.Markdown, c.opts.Robots, c.opts.Sitemap}[i]; on && dir == "" && env.IsSet(flag) {
			c.opts.Warn.Send("give --out-dir", "--%s writes files, and does nothing on standard output", flag)
		}
	}
	switch in := env.Input(ctx); {
	case c.diff:
		drift, summary, err = render.Diff(ctx, dir, in, c.opts)
	case dir != "":
		summary, err = render.WriteDir(ctx, dir, in, c.opts)
	case c.full:
		summary, err = render.WriteFull(ctx, env.Stdout, in, c.opts)
	default:
		summary, err = render.WriteIndex(ctx, env.Stdout, in, c.opts)
	}
	return summary, drift, err
}

// printReports keeps the lint report out of a file that is being printed.
func (c *cmd) printReports(env *command.Env, dir string, reports []lint.Report) error {
	if dir == "" {
		return lint.Write(os.Stderr, lint.Text, reports...)
	}
	for i := range reports {
		reports[i].File = pathIn(dir, reports[i].File)
	}
	return lint.Write(env.Stdout, lint.Text, reports...)
}
