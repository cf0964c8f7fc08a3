package verdict

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/llmspipe/llmspipe/internal/quantity"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A Build is what the files in place say. The zero value is no previous build.
type Build struct {
	Name, Summary string
	urls          []string
	titles        map[string]string // by Key
}

// Add notes a page. Only the first of an address counts.
func (b *Build) Add(url, title string) {
	if b.titles == nil {
		b.titles = map[string]string{}
	}
	if _, ok := b.titles[Key(url)]; !ok {
		b.urls, b.titles[Key(url)] = append(b.urls, url), title
	}
}

// Rules are what the user has said, and the head that the new build would have.
type Rules struct {
	MaxFailed           *float64 // wins over the stream's
	ConfiguredMaxFailed *float64 // gives way to the stream's
	AllowShrink         bool

	Name, Summary           string
	NameGiven, SummaryGiven bool
}

// A Wall is a page record that must not be published, though the rest may be.
type Wall struct{ URL, Detail string }

// A judging is one comparison of a stream with a previous build.
type judging struct {
	Tally
	Rules
	previous  Build
	walked    bool
	pages     int             // that the stream keeps
	present   map[string]bool // their keys, less those of walls
	mentioned map[string]bool // the keys of its skips too
	walls     []*entry
}

// Judge returns an error if the stream must not be published. Call it once.
func (t *Tally) Judge(previous Build, rules Rules) ([]Wall, error) {
	if t.site.NoCrawl {
		return nil, nil
	}
	j := judging{Tally: *t, Rules: rules, previous: previous, walked: t.wasWalked(), present: map[string]bool{}}
	j.mentioned = map[string]bool{}
	for _, e := range j.entries {
		j.mentioned[e.key] = true
	}
	j.pages = countFate(j.entries, kept)
	j.markWalls()
	for _, e := range j.entries {
		if e.fate == kept {
			j.present[e.key] = true
		}
	}
	var walls []Wall
	for _, e := range j.walls {
		walls = append(walls, Wall{e.url, e.cause})
	}
	return walls, cmp.Or(j.checkFailures(), j.checkHome(), j.checkShrinking())
}

// wasLost reports whether a page of the previous build has failed.
func (j *judging) wasLost(e *entry) bool {
	_, wasPublished := j.previous.titles[e.key]
	return e.fate >= unreadable && wasPublished && !j.present[e.key]
}

// With nothing to compare with, a site is taken to be broken if over half of its pages are
// refused. A stale sitemap is more common than a closed site, so dead pages take more.
const (
	maxRefusedShare = 0.5
	maxDeadShare    = 0.75
	minRefused      = 3
	minDead         = 5
)

// isMostlyFailing reports whether too little was read to call it the site. The
// dead links that a walk finds are the site's own, and say nothing of the crawl.
func (j *judging) isMostlyFailing() (ofRefused, ofDead bool) {
	pages, refusals := countFate(j.entries, kept), countFate(j.entries, refused, unanswered)
	ofRefused = refusals >= minRefused && float64(refusals) > maxRefusedShare*float64(refusals+pages)
	all := refusals + countFate(j.entries, dead)
	ofDead = !j.walked && all >= minDead && float64(all) > maxDeadShare*float64(all+pages)
	return ofRefused || ofDead, ofDead
}

// hasPrevious reports whether the files in place are a build of these pages.
// Otherwise they do not show which failures are old ones.
func (j *judging) hasPrevious() bool { return 2*j.countPublished(j.entries) > len(j.present) }

func (j *judging) checkFailures() error {
	var countsRefused, countsDead bool
	if !j.hasPrevious() {
		countsRefused, countsDead = j.isMostlyFailing()
	}
	var failed []*entry
	for _, e := range j.entries {
		if e.fate == unanswered || j.wasLost(e) || e.fate == refused && countsRefused || e.fate == dead && countsDead {
			failed = append(failed, e)
		}
	}
	if len(failed) == countFate(failed, unanswered) { // the group stage has judged those
		return nil
	}
	// URLs that have always been dead do not make room for more failures.
	count := len(failed) + j.unseen
	total, limit := count+countFate(j.entries, kept), j.limit(j.Rules)
	if float64(count)*100 <= limit*float64(total) {
		return nil
	}
	causes := largestFirst(failed, func(e *entry) string { return e.remedy })
	err := fault.New(fault.Fetch, "%d of %d pages failed, which is more than %s%%",
		count, total, strconv.FormatFloat(limit, 'f', -1, 64))
	for _, same := range causes {
		err = err.WithDetails(examplesOf(same)...)
	}
	if j.unseen > 0 {
		err = err.WithDetails(fmt.Sprintf("never found, because what lists them failed: about %d", j.unseen))
	}
	if published := j.countPublished(failed); published > 0 {
		err = err.WithDetails(fmt.Sprintf("the files in place have %s of them", quantity.Number(published)))
	}
	return err.WithHint(causes[0][0].remedy + "; --max-failed allows a larger share")
}

const maxExamples = 3

func examplesOf(entries []*entry) []string {
	var lines []string
	for _, e := range entries[:min(len(entries), maxExamples)] {
		lines = append(lines, fmt.Sprintf("%.300s: %.300s", e.url, e.cause))
	}
	if more := len(entries) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %s more like them", quantity.Number(more)))
	}
	return lines
}
