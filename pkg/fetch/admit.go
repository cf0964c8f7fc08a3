package fetch

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/browser"
	"github.com/llmspipe/llmspipe/internal/edition"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/origin"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/scope"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/robots"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A visit is the reading of one site, or of a list of URLs that names no site.
type visit struct {
	opts    Options
	record  stream.Site
	site    origin.Site
	client  *httpclient.Client
	robots  *robots.Checker
	abroad  *robots.Checker // for the origins that a public host of a list redirects to
	browser *browser.Browser
	assets  assets
	pages   *ledger

	frontier frontier
	trail    trail

	// The planner's own.
	starts      []edition.Page // those that have asked for their links to be followed
	counted     int            // pages towards the limit
	overLimit   int
	lost        int             // pages that lie, by estimate, behind those that failed
	paced       map[string]bool // origins whose Crawl-delay is in force
	unreachable error           // the first robots.txt of a list that could not be read
}

func (p *planner) newVisit(ctx context.Context, record stream.Site) (*visit, error) {
	site, err := origin.New(record)
	if err != nil {
		return nil, err
	}
	v := &visit{opts: p.opts, record: record, site: site, browser: p.browser, pages: newLedger(), paced: map[string]bool{}}
	if site.Root != nil {
		v.connect(ctx, record, site)
	}
	return v, nil
}

// connect sets up the clients. Their credentials go to home.
func (v *visit) connect(ctx context.Context, record stream.Site, home origin.Site) {
	v.client, v.robots = home.Client(v.opts.Web), robots.NewChecker(record, v.opts.Web)
	record.Public = true
	v.abroad = robots.NewChecker(record, v.opts.Web)
	context.AfterFunc(ctx, v.client.Close)
}

// admitListed decides whether a page of the input is read.
func (p *planner) admitListed(ctx context.Context, j *job) error {
	var err error
	if p.visit == nil {
		if p.visit, err = p.newVisit(ctx, stream.Site{}); err != nil {
			return err
		}
	}
	v, record := p.visit, j.record
	follow := record.Int(stream.Follow)
	if hasText(record) && follow <= 0 {
		v.pages.meet(address.KeyOf(record.URL()))
		return nil
	}
	addr, err := address.Resolve(v.site.Root, record.URL())
	if err != nil {
		j.record = record.WithText(stream.URL, plaintext.WithoutPasswords(record.URL()))
		return j.skip(stream.ReasonInvalid, err.Error())
	}
	if v.client == nil { // in a list, the first URL names the origin that the credentials are for
		home := &url.URL{Scheme: addr.Scheme, Host: addr.Host, Path: "/"}
		v.connect(ctx, stream.Site{URL: home.String()}, origin.Site{Root: home})
	}
	addr, onSite := v.site.Published(address.Clean(addr))
	j.url, j.record = addr, record.WithText(stream.URL, addr.String())
	switch j.hidden = scope.Excluded(v.record.Scope, addr); {
	case !onSite:
		return j.skip(stream.ReasonOffSite, "not under "+v.record.URL)
	case j.hidden != "" && follow <= 0:
		return j.skip(stream.ReasonExcluded, j.hidden)
	case !v.pages.meet(address.Key(addr)):
		return j.skip(stream.ReasonDuplicate, "listed twice")
	}
	if follow > 0 {
		within, _ := address.Parse(record.Text(stream.Within))
		within = cmp.Or(within, v.site.Root, &url.URL{Scheme: addr.Scheme, Host: addr.Host})
		j.walk, v.starts = &walk{follow, origin.AsRoot(within), &lineage{}}, append(v.starts, edition.Page{URL: addr.String()})
	}
	if allowed, err := p.askRobots(ctx, j); err != nil || !allowed {
		return err
	}
	v.admit(j, v.hasRoom() || j.hidden != "")
	return nil
}

func (v *visit) hasRoom() bool {
	return v.record.Scope.MaxPages == 0 || v.counted < v.record.Scope.MaxPages
}

// admit sends a page to the workers, if it fits within the page limit.
func (v *visit) admit(j *job, fits bool) {
	if !fits {
		v.overLimit++
		j.record = j.record.Skip(stageName, stream.ReasonMaxPages, scope.Detail(v.record.Scope.MaxPages))
		return
	}
	if j.hidden == "" {
		v.counted++
	}
	j.visit, j.horizon = v, v.pages.admit(address.Key(j.url))
}

// askRobots makes a skip of a page that may not be read. In a list of URLs, one
// origin's unreachable robots.txt fails the stage only after the others' pages.
func (p *planner) askRobots(ctx context.Context, j *job) (bool, error) {
	v := p.visit
	rule, err := v.forbids(ctx, j.url)
	switch {
	case err != nil && (v.site.Root != nil || ctx.Err() != nil):
		return false, err
	case err != nil:
		v.unreachable = cmp.Or(v.unreachable, err)
		return false, j.skip(stream.ReasonNetwork, err.Error())
	case rule != "":
		return false, j.skip(stream.ReasonRobots, rule)
	}
	if host := address.Origin(j.url); !v.paced[host] && !v.opts.IgnoreRobots && v.site.Folder == "" && v.site.Preview == nil {
		v.paced[host] = true
		file, err := v.robots.File(ctx, j.url.String())
		if err != nil {
			return false, err
		}
		delay := min(file.CrawlDelay(v.client.UserAgent()), httpclient.MaxCrawlDelay)
		if v.client.SlowTo(j.url, delay); delay > time.Second && !v.opts.Web.Offline {
			fault.WarnFunc(p.warn).Send("on your own site, --ignore-robots lifts that",
				"robots.txt of %s asks for %v between requests", host, delay)
		}
	}
	return true, nil
}

// forbids returns the rule of robots.txt that disallows a published URL, or "".
func (v *visit) forbids(ctx context.Context, page *url.URL) (string, error) {
	return v.forbidsBy(ctx, v.robots, page)
}

func (v *visit) forbidsBy(ctx context.Context, checker *robots.Checker, page *url.URL) (string, error) {
	if v.opts.IgnoreRobots {
		return "", nil
	}
	verdict, err := checker.Check(ctx, page.String())
	if err != nil || verdict.Allowed {
		return "", err
	}
	return fmt.Sprintf("robots.txt line %d: %s", verdict.Line, verdict.Rule), nil
}
