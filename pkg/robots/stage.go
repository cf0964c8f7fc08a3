package robots

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
	"github.com/llmspipe/llmspipe/pkg/web"
)

const (
	stageName = "robots"
	workers   = 8 // so that a list of many origins does not wait for each in turn
)

// Options configures [Run] and [Audit]. The zero value gives the defaults.
type Options struct {
	Web          web.Options // its UserAgent chooses the group
	File         *File       // if not nil, it stands for every origin's, and no request is made
	IgnoreRobots bool        // Run passes every record on
	Warn         fault.WarnFunc
}

// OptionsFrom returns the options that a configuration sets.
func OptionsFrom(c config.Config) Options {
	return Options{Web: web.OptionsFrom(c), IgnoreRobots: c.Crawl.IgnoreRobots}
}

// Run turns each page that robots.txt disallows into a skip, whose detail has
// the rule and its line. Other records pass.
//
// The pages of an origin whose file is unreachable become skips too. The stream
// then gets no end record, and ends with a [fault.Fetch] error.
func Run(ctx context.Context, in stream.Seq, opts Options) stream.Seq {
	if opts.IgnoreRobots {
		return in
	}
	return func(yield func(stream.Record, error) bool) {
		var unreachable failures
		for page, err := range withFiles(ctx, in, opts, false) {
			switch {
			case err != nil:
				yield(stream.Record{}, err)
				return
			case page.Type() == stream.TypeEnd && len(unreachable) > 0:
			case !yield(page.judge(opts.Web.UserAgent, &unreachable), nil):
				return
			}
		}
		if len(unreachable) > 0 {
			yield(stream.Record{}, unreachable.join())
		}
	}
}

// A governed record is one with the file that applies to it, or the reason why there is none.
type governed struct {
	stream.Record
	checker *Checker
	file    *File
	address string // the URL to match
	failure *fault.Error
}

func (g governed) judge(userAgent string, unreachable *failures) stream.Record {
	switch {
	case g.failure != nil && g.failure.Kind == fault.InvalidURL:
		return g.Skip(stageName, stream.ReasonInvalid, g.failure.Error())
	case g.failure != nil:
		unreachable.add(g.failure)
		return g.Skip(stageName, stream.ReasonRobots, g.failure.Error())
	case g.file == nil:
		return g.Record
	}
	if verdict := g.file.Check(userAgent, g.address); !verdict.Allowed {
		return g.Skip(stageName, stream.ReasonRobots, fmt.Sprintf("robots.txt line %d: %s", verdict.Line, verdict.Rule))
	}
	return g.Record
}

// withFiles finds the file for each page. With published set, a site that is
// read from a preview server is judged by the file at its published address.
func withFiles(ctx context.Context, in stream.Seq, opts Options, published bool) iter.Seq2[governed, error] {
	found := stream.Map(ctx, withCheckers(in, opts.Web, published), workers, func(ctx context.Context, g governed) (governed, error) {
		var err error
		switch {
		case g.Type() != stream.TypePage:
		case opts.File != nil:
			g.file, g.address = opts.File, g.URL()
			if page, err := address.Resolve(g.checker.site.Root, g.address); err == nil {
				g.address = page.String()
			}
		case g.checker.site.Preview == nil:
			g.file, g.address, err = g.checker.fileFor(ctx, g.URL())
		}
		if (errors.Is(err, fault.Fetch) || errors.Is(err, fault.InvalidURL)) && errors.As(err, &g.failure) {
			return g, nil
		}
		return g, err
	})
	return func(yield func(governed, error) bool) {
		warned := map[*File]bool{}
		for g, err := range found {
			if g.file != nil && g.file.truncated && !warned[g.file] {
				warned[g.file] = true
				opts.Warn.Send("", "the robots.txt for %s is over %d KiB, and the rest of it is not read", g.URL(), maxSize>>10)
			}
			if !yield(g, err) {
				return
			}
		}
	}
}

// withCheckers gives each record the checker for the latest site record. In a
// list that has none, the first URL names the origin that the credentials are for.
func withCheckers(in stream.Seq, opts web.Options, published bool) iter.Seq2[governed, error] {
	return func(yield func(governed, error) bool) {
		var current stream.Site
		var checker *Checker
		for record, err := range in {
			switch record.Type() {
			case stream.TypeSite:
				if site := record.Site(); checker == nil || site.URL != current.URL || site.Source != current.Source {
					current, checker = site, NewChecker(site, opts)
					if published {
						checker.site.Preview = nil // the credentials stay with the preview
					}
				}
			case stream.TypePage:
				if checker == nil {
					checker = NewChecker(stream.Site{}, opts)
					home, _ := address.Parse(record.URL()) // nil, for what is no URL, trusts no one
					checker.client = httpclient.New(opts, home)
				}
			}
			if !yield(governed{Record: record, checker: checker}, err) {
				return
			}
		}
	}
}

// failures holds the error of each origin whose file is unreachable.
type failures []*fault.Error

func (f *failures) add(failure *fault.Error) {
	if !slices.Contains(*f, failure) {
		*f = append(*f, failure)
	}
}

func (f failures) join() error {
	if len(f) == 1 {
		return f[0]
	}
	all := fault.New(fault.Fetch, "%d robots.txt files are unreachable", len(f)).WithHint(ignoreHint)
	for _, failure := range f {
		all.Details = append(all.Details, failure.Error())
	}
	return all
}
