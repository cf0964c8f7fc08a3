package verdict

import (
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/quantity"
	"github.com/llmspipe/llmspipe/internal/scope"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// minShrinking is the size of the smallest build that is guarded. A smaller site can halve in one edit.
const minShrinking = 10

// checkShrinking refuses a build with under half of the pages that were to be expected.
func (j *judging) checkShrinking() error {
	if j.AllowShrink || j.wasCutShort() {
		return nil
	}
	pages := countFate(j.entries, kept)
	wanted := j.stillWanted()
	expected := len(wanted) - max(j.listed()-len(j.entries), 0) // less those that a filter dropped
	if limit := j.site.Scope.MaxPages; limit > 0 {
		expected = min(expected, limit)
	}
	if expected < minShrinking || 2*pages >= expected {
		return nil
	}
	causes := map[string]string{}
	for _, e := range j.entries {
		causes[e.key] = e.cause
	}
	var missing []*entry
	for _, url := range wanted {
		if cause, isListed := causes[Key(url)]; !isListed {
			missing = append(missing, &entry{url: url, cause: "no longer found"})
		} else if !j.present[Key(url)] {
			missing = append(missing, &entry{url: url, cause: cause})
		}
	}
	return fault.New(fault.Shrunk, "the site would shrink from %s to %s",
		quantity.Number(len(j.previous.urls)), quantity.Of(pages, "page")).
		WithDetails(examplesOf(missing)...).
		WithHint("check that the site's deployment is whole; if it has become smaller, --allow-shrink goes on")
}

// wasCutShort reports whether the user has left out an unknown number of pages: by
// --partial, or by --depth. No depth but 0 explains a walk that finds no link.
func (j *judging) wasCutShort() bool {
	if depth := j.site.Scope.Depth; depth != nil && (*depth == 0 && j.listed() == 1 || j.walked) {
		return true
	}
	return j.site.URL != "" && j.end == nil
}

// stillWanted returns the pages of the previous build, less those that the user's
// own settings leave out: patterns, limits, stages, a narrower root, or --max-failed.
func (j *judging) stillWanted() []string {
	explained := map[string]bool{}
	for _, e := range j.entries {
		if e.fate == unwanted || e.fate >= unreadable {
			explained[e.key] = !j.present[e.key]
		}
	}
	root := Key(j.site.URL)
	isInside := func(url string) bool { return strings.HasPrefix(Key(url)+"/", root+"/") }
	isNarrower := root != "" && slices.ContainsFunc(j.previous.urls, isInside)
	return slices.DeleteFunc(slices.Clone(j.previous.urls), func(url string) bool {
		u, err := address.Parse(url)
		return err != nil || explained[Key(url)] || scope.Excluded(j.site.Scope, u) != "" || isNarrower && !isInside(url)
	})
}
