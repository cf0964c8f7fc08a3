// Command llms-lint checks llms.txt files.
package main

import (
	"time"

	"github.com/urfave/cli/v2"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/web"
)

const description = `Checks each file, URL or standard input (-) against the llms.txt format. A folder
or a site's address stands for its llms.txt.

Exits 1 if there are errors, or with --strict warnings, and 2 if an input cannot
be read. It reads no configuration file.`

// A linter holds the settings of one run.
type linter struct {
	opts    lint.Options
	web     web.Options
	format  lint.Format
	sitemap string

	checkLinks, strict, fix, listRules bool
}

func main() {
	l := linter{web: web.Options{Timeout: 10 * time.Second}}
	command.Main(command.Tool{
		Name:        "llms-lint",
		Summary:     "check llms.txt files",
		Args:        "FILE|URL|-...",
		Description: description,
		Examples: []command.Example{
			{What: "Check a file in CI", Command: "llms-lint --strict --format github public/llms.txt"},
			{What: "Check a live site's file and its links", Command: "llms-lint https://example.com --check-links"},
			{What: "Find pages that a hand-written file has missed",
				Command: "llms-lint llms.txt --sitemap https://example.com/sitemap.xml"},
			{What: "Mend what has one right answer", Command: "llms-lint --fix --base-url https://example.com/ llms.txt"},
		},
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "format", Category: command.FlagOnly,
				Action: command.OneOf(&l.format, "text", "json", "github", "sarif"),
				Usage:  "how to print the findings: `text|json|github|sarif`", DefaultText: "text"},
			&cli.BoolFlag{Name: "strict", Destination: &l.strict, Usage: "exit 1 on warnings too"},
			&cli.StringFlag{Name: "spec", Action: command.OneOf(&l.opts.Spec, "1", "2", "2.1"),
				Usage: "the edition of the format: `1|2|2.1`", DefaultText: "1"},
			&cli.StringFlag{Name: "base-url", Destination: &l.opts.BaseURL,
				Usage: "resolve relative links against `URL`", DefaultText: "the file's Base URL line, or its own URL"},
			&cli.StringSliceFlag{Name: "disable", Action: command.Set(&l.opts.Disable), Usage: "leave `RULE` out"},
			&cli.BoolFlag{Name: "rules", Category: command.FlagOnly, Destination: &l.listRules,
				Usage: "list the rules, and check nothing"},
			&cli.BoolFlag{Name: "check-links", Destination: &l.checkLinks, Usage: "ask for each link, four at a time"},
			&cli.StringFlag{Name: "sitemap", Category: command.FlagOnly, Destination: &l.sitemap,
				Usage: "compare the links with the pages of the sitemap at `URL`"},
			&cli.BoolFlag{Name: "fix", Category: command.FlagOnly, Destination: &l.fix,
				Usage: "mend the file in place; with -, print the mended text"},
		}, command.WebFlags(&l.web, "10s")...),
		Run: l.run,
	})
}
