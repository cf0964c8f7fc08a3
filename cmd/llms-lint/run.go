package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/lint"
)

const (
	exitFindings   = 1
	exitUnreadable = 2
)

func (l *linter) run(ctx context.Context, env *command.Env) error {
	if l.listRules {
		return printRules(env.Stdout, l.format)
	}
	// No rule has a comma in its name, and people expect a list to work.
	l.opts.Disable = strings.Fields(strings.ReplaceAll(strings.Join(l.opts.Disable, " "), ",", " "))
	if err := l.validate(env.Args); err != nil {
		return err
	}
	pages, err := l.readSitemap(ctx, env)
	if err != nil {
		return err
	}
	var reports []lint.Report
	var code command.Exit
	for _, arg := range env.Args {
		report, err := l.check(ctx, env, arg, pages)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			env.Error(err)
			code = exitUnreadable
			continue
		}
		reports = append(reports, report)
		if !report.OK || (l.strict && report.Warnings > 0) {
			code = max(code, exitFindings)
		}
	}
	// A reader that leaves early, as head does, must not turn a failure into a success.
	err = l.print(env, reports)
	if code != 0 {
		return code
	}
	return err
}

func (l *linter) validate(args []string) error {
	stdin := slices.Index(args, "-")
	switch {
	case len(args) == 0:
		return command.Usage("needs a file, a URL, or - for standard input").WithHint("see llms-lint --help")
	case stdin >= 0 && slices.Contains(args[stdin+1:], "-"):
		return command.Usage("standard input can be read only once")
	case l.fix && slices.ContainsFunc(args, isURL):
		return command.Usage("--fix cannot change a file on the web").WithHint("give it the file that the site is built from")
	}
	return l.opts.Validate()
}

// check lints one input. Pages is nil if there is no sitemap to compare with.
func (l *linter) check(ctx context.Context, env *command.Env, arg string, pages []string) (lint.Report, error) {
	source, err := l.read(ctx, env, arg)
	if err == nil && l.fix {
		source, err = l.mend(env, source, arg == "-")
	}
	if err != nil {
		return lint.Report{}, err
	}
	report := source.Check(l.opts)
	if pages != nil || l.checkLinks {
		warnOfUnresolved(env, report)
	}
	var drift, dead []lint.Issue
	if pages != nil {
		drift, err = lint.CheckSitemap(ctx, report, pages, l.web)
	}
	if l.checkLinks && err == nil {
		dead, err = lint.CheckLinks(ctx, report, lint.LinkOptions{Web: l.web})
	}
	return report.WithIssues(append(drift, dead...)...), err
}

func warnOfUnresolved(env *command.Env, report lint.Report) {
	unresolved := 0
	for _, section := range report.Sections {
		for _, link := range section.Links {
			if link.Resolved == "" {
				unresolved++
			}
		}
	}
	if unresolved > 0 {
		env.Alert(fault.Warning{
			Message: fmt.Sprintf("%s: links that could not be checked, having no whole URL: %d", report.File, unresolved),
			Hint:    "--base-url resolves the relative ones",
		})
	}
}

func (l *linter) print(env *command.Env, reports []lint.Report) error {
	if len(reports) == 0 {
		return nil
	}
	if l.fix && slices.Contains(env.Args, "-") {
		return lint.Write(os.Stderr, l.format, reports...) // standard output has the mended text
	}
	return lint.Write(env.Stdout, l.format, reports...)
}

func printRules(w io.Writer, format lint.Format) error {
	if format == lint.JSON {
		return json.NewEncoder(w).Encode(lint.Rules())
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, rule := range lint.Rules() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, rule.Severity, rule.Summary)
	}
	return table.Flush()
}
