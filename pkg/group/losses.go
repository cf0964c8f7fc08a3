package group

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// An error lists this many reasons, each with this many of its URLs.
const (
	maxReasons  = 12
	maxExamples = 3
)

// losses counts the skips, for the decision whether the crawl is good enough to publish.
type losses struct {
	failed   int // pages that may well answer next time
	unseen   int // of those, the estimate of pages whose addresses were never learned
	answered int // pages that were requested and left out for good
	tallies  []tally

	noBrowser bool // a page needed one, and there was none
}

type tally struct {
	reason   stream.Reason
	count    int
	examples []string
}

// answers are the reasons for skipping a page that was requested and did not fail.
var answers = []stream.Reason{
	stream.ReasonHTTPError, stream.ReasonNoIndex, stream.ReasonNotHTML, stream.ReasonEmpty, stream.ReasonTooLarge,
}

func (l *losses) add(skip stream.Record) {
	reason := skip.Reason()
	switch {
	case skip.Int(stream.LostPages) > 0:
		l.addUnseen(skip)
	case httpclient.PageFailed(skip):
		l.failed++
	case slices.Contains(answers, reason):
		l.answered++
	}
	l.noBrowser = l.noBrowser || skip.Cause() == stream.CauseNoBrowser
	l.note(reason, skip.URL(), skip.Text(stream.SkipDetail))
}

func (l *losses) addUnseen(record stream.Record) {
	const maxLost = 1 << 24 // keeps the sum from overflowing
	lost := min(max(record.Int(stream.LostPages), 0), maxLost)
	l.failed, l.unseen = l.failed+lost, l.unseen+lost
}

func (l *losses) note(reason stream.Reason, url, detail string) {
	at := slices.IndexFunc(l.tallies, func(t tally) bool { return t.reason == reason })
	switch {
	case at < 0 && len(l.tallies) < maxReasons:
		at = len(l.tallies)
		l.tallies = append(l.tallies, tally{reason: stream.Reason(strings.Clone(string(reason)))})
	case at < 0:
		at = maxReasons - 1
		l.tallies[at].reason = "other reasons"
	}
	t := &l.tallies[at]
	t.count++
	if t.count <= maxExamples {
		t.examples = append(t.examples, strings.TrimSuffix(fmt.Sprintf("  %.300s: %.300s", url, detail), ": "))
	}
}

func (l *losses) details() []string {
	var lines []string
	for _, t := range l.commonestFirst() {
		lines = append(lines, fmt.Sprintf("%s: %d skipped", cmp.Or(t.reason, "no reason"), t.count))
		lines = append(lines, t.examples...)
		if more := t.count - len(t.examples); more > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more", more))
		}
	}
	if l.unseen > 0 {
		lines = append(lines, fmt.Sprintf("never found, because what lists them failed: about %d", l.unseen))
	}
	return lines
}

func (l *losses) commonestFirst() []tally {
	return slices.SortedStableFunc(slices.Values(l.tallies), func(a, b tally) int { return b.count - a.count })
}

// check refuses a crawl with no page, or with more failures than the percentage, which may be nil.
func (l *losses) check(pages int, maxFailed *float64) error {
	if pages == 0 {
		return l.noPages(nil)
	}
	limit, total := *cmp.Or(maxFailed, new(verdict.DefaultMaxFailed)), l.failed+l.answered+pages
	if float64(l.failed)*100 <= limit*float64(total) {
		return nil
	}
	percent := strconv.FormatFloat(limit, 'f', -1, 64)
	return fault.New(fault.Fetch, "%d of %d pages failed, which is more than %s%%", l.failed, total, percent).
		WithDetails(l.details()...).
		WithHint("try again later, or more gently with --concurrency and --delay; --max-failed allows a larger share")
}

// remedies name the flag that lets in the pages skipped for a reason.
var remedies = map[stream.Reason]string{
	stream.ReasonRobots:    "--ignore-robots reads the pages that robots.txt disallows",
	stream.ReasonNoIndex:   "--ignore-noindex keeps the pages that are marked noindex",
	stream.ReasonExcluded:  "check --include and --exclude",
	stream.ReasonOffSite:   "if the site is published at another address, name that with --site",
	stream.ReasonEmpty:     "--js reads pages that a script writes, and --select names their content",
	stream.ReasonNetwork:   "check that the site answers; --timeout waits longer",
	stream.ReasonHTTPError: "check the address; --auth and --header send credentials",
}

func (l *losses) noPages(dropped []*page) error {
	for _, p := range dropped {
		l.note(p.reason, p.url, p.why)
	}
	hint := "check the site's address, or name its sitemap with --sitemap"
	if len(l.tallies) > 0 {
		hint = cmp.Or(remedies[l.commonestFirst()[0].reason], hint)
	}
	if l.noBrowser {
		hint = verdict.BrowserRemedy
	}
	return fault.New(fault.NoPages, "no page could be read").WithDetails(l.details()...).WithHint(hint)
}
