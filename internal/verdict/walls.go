package verdict

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// A wall is one page that stands in for many, with status 200: a notice of
// maintenance, a login form or a challenge for robots.

// MinWall is the fewest URLs with one text that are looked at. Two are a page and its copy.
const MinWall = 3

// minBareWall is the fewest URLs that make a wall by their number alone.
// With fewer, a site of one page that is listed under several names would be one.
const minBareWall = 5

// isWallTitle disregards what the group stage puts in brackets to tell equal titles apart.
func isWallTitle(title string) bool {
	return wording.WallTitle.Matches(bareTitle(title))
}

func bareTitle(title string) string {
	title, _, _ = strings.Cut(title, " (")
	return title
}

// markWalls makes failures of the URLs that gave a wall.
func (j *judging) markWalls() {
	sameText := func(e *entry) string {
		if e.fate == kept || e.fate == withdrawn {
			return e.sameText
		}
		return ""
	}
	for _, copies := range largestFirst(j.entries, sameText) {
		for _, e := range copies {
			e.key = j.standsFor(e)
		}
		if j.isWall(copies) {
			for _, e := range copies {
				j.markWall(e)
			}
		}
	}
	for _, e := range j.entries {
		old, wasPublished := j.previous.titles[e.key]
		if e.fate == kept && wasPublished && isWallTitle(e.title) && !isWallTitle(old) {
			j.markWall(e)
		}
	}
	if !j.isFolder() { // whose redirects are all the author's
		j.markRedirectWalls()
	}
}

// standsFor returns the key of the published page that an address such as
// /closed?back=/guide/ has taken the place of, or else its own.
func (j *judging) standsFor(e *entry) string {
	u, err := address.Parse(e.url)
	if _, wasPublished := j.previous.titles[e.key]; err != nil || wasPublished {
		return e.key
	}
	query := u.Query()
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if back, err := u.Parse(query.Get(name)); err == nil && strings.Contains(query.Get(name), "/") {
			if key := Key(back.String()); j.previous.titles[key] != "" && !j.mentioned[key] {
				return key
			}
		}
	}
	return e.key
}

// isWall takes the URLs of one text. Such a text is harmless on a few pages that never had another.
func (j *judging) isWall(copies []*entry) bool {
	return isWallTitle(copies[0].title) && len(copies) >= MinWall ||
		j.countPublished(copies) >= MinWall || j.isMostOfSite(copies)
}

// markWall spares a page that is what it was, such as a home page that a broken server gives for every address.
func (j *judging) markWall(e *entry) {
	if e.fate == kept && j.previous.titles[e.key] == e.title {
		return
	}
	if e.fate == kept {
		j.walls = append(j.walls, e)
	}
	e.fate, e.remedy = refused, wallRemedy
	e.cause = fmt.Sprintf("the page %q in place of its own", bareTitle(e.title))
}

// markRedirectWalls finds many URLs that end at one. They count as dead, since a
// site that has removed a part of itself looks the same. In a walk, a link to a
// page that has moved is no sign of trouble.
func (j *judging) markRedirectWalls() {
	target := func(e *entry) string {
		if e.fate == withdrawn {
			return e.leadsTo
		}
		return ""
	}
	for _, moved := range largestFirst(j.entries, target) {
		if j.countPublished(moved) >= minBareWall || !j.walked && j.isMostOfSite(moved) {
			for _, e := range moved {
				e.fate, e.cause, e.remedy = dead, "redirects to "+e.leadsTo, wallRemedy
			}
		}
	}
}

func (j *judging) countPublished(entries []*entry) int {
	published := map[string]bool{}
	for _, e := range entries {
		if _, ok := j.previous.titles[e.key]; ok {
			published[e.key] = true
		}
	}
	return len(published)
}

// isMostOfSite counts paths in a walk, which may find one page under any number of queries.
func (j *judging) isMostOfSite(entries []*entry) bool {
	var places []string
	for _, e := range entries {
		place := e.key
		if j.walked {
			place, _, _ = strings.Cut(place, "?")
		}
		places = append(places, place)
	}
	slices.Sort(places)
	count := len(slices.Compact(places))
	return count >= minBareWall && count > j.pages-countFate(entries, kept)
}

func countFate(entries []*entry, fates ...fate) int {
	count := 0
	for _, e := range entries {
		if slices.Contains(fates, e.fate) {
			count++
		}
	}
	return count
}
