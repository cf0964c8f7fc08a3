// Command llms-lint checks llms.txt files.
package main

import (
	"slices"
	"time"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/web"
)

const description = `Checks each file, URL or standard input (-) against the llms.txt format. A folder
or a site's address stands for its llms.txt.

Exits 1 if there are errors, or with --strict warnings, and 2 if an input cannot
be read. It reads no configuration file.`

type cmd struct {
	opts    lint.Options
	web     web.Options
	format  lint.Format
	sitemap string

	checkLinks, strict, fix, listRules bool
}

func main() {
	c := cmd{web: web.Options{Timeout: 10 * time.Second}}
	command.Main(command.Tool{
		Name:        "llms-lint",
		Summary:     "check llms.txt files",
		Args:        "FILE|URL|-...",
		Description: description,
		Examples: []command.Example{
			{What: "Check a file in CI", Command: "llms-lint --strict --format github public/llms.txt"},
			{What: "Check a live site's file and its links", Command: "llms-lint https://example.com --check-links"},
			{What: "Find pages that a hand-written file has missed", Command: "llms-lint llms.txt --sitemap https://example.com/sitemap.xml"},
			{What: "Mend what has one right answer", Command: "llms-lint --fix --base-url https://example.com/ llms.txt"},
		},
		Flags: slices.Concat([]command.Flag{
			command.Choice(&c.format, "format", "how to print the findings", "text", "json", "github", "sarif").
				Default("text").CommandLineOnly(),
			command.Bool(&c.strict, "strict", "exit 1 on warnings too"),
			command.Choice(&c.opts.Spec, "spec", "the edition of the format", "1", "2", "2.1").Default("1"),
			command.String(&c.opts.BaseURL, "base-url", "URL", "resolve relative links against this").
				Default("the file's Base URL line, or its own URL"),
			command.Strings(&c.opts.Disable, "disable", "RULE", "leave this rule out"),
			command.Bool(&c.listRules, "rules", "list the rules, and check nothing").CommandLineOnly(),
			command.Bool(&c.checkLinks, "check-links", "ask for each link, four at a time"),
			command.String(&c.sitemap, "sitemap", "URL", "compare the links with this sitemap's pages").CommandLineOnly(),
			command.Bool(&c.fix, "fix", "mend the file in place; with -, print the mended text").CommandLineOnly(),
		}, command.WebFlags(&c.web, "10s")),
		Run: c.run,
	})
}
