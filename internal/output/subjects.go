package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
)

// A subject is a name in the notes on a file. Where not all have room, the larger
// ones are kept, and of one size those that more links lead to.
type subject struct {
	name        string
	size, links int
}

// The most characters in a list of subjects.
const (
	fullList  = 2000
	longList  = 600
	shortList = 130
)

// mainSubjects names as many of the largest subjects as there is room for, each once and in their order.
func mainSubjects(subjects []subject, room int) string {
	const between, more = "; ", "; and more"
	largestFirst := indexes(len(subjects))
	slices.SortStableFunc(largestFirst, func(a, b int) int {
		return cmp.Or(subjects[b].size-subjects[a].size, subjects[b].links-subjects[a].links)
	})
	names, isNamed := make([]string, len(subjects)), map[string]bool{"": true}
	var end string
	for _, i := range largestFirst {
		name := subjects[i].name
		if isNamed[name] {
			continue
		}
		room -= characters(name + between)
		if room < 0 && len(isNamed) > 1 {
			end = more
			break
		}
		names[i], isNamed[name] = name, true
	}
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), between) + end
}

func indexes(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

// subjects returns what a group adds to the notes on its file: its name, or for pages that
// belong to no chapter, their own. A group that goes on in another file has both.
func (g group) subjects() []subject {
	name := clip(prose.Unnumbered(g.title))
	own := subject{name: name, size: len(g.entries), links: g.arrivals()}
	if !g.isLoose && !g.isCut {
		return []subject{own}
	}
	entries := g.entries
	if opensGroup(entries, g.title) {
		entries = entries[1:]
	}
	titles := make([]string, len(entries))
	for i, e := range entries {
		titles[i] = prose.Unnumbered(e.page.Title)
	}
	span := rangeOf(titles)
	switch {
	case span != "" && g.isLoose:
		return []subject{{name: span, size: own.size}}
	case span != "":
		return []subject{{name: name + " (" + span + ")", size: own.size}}
	case g.isLoose:
		return topPages(entries, titles)
	}
	own.name += " (in part)"
	return append([]subject{own}, topPages(entries, titles)...)
}

// opensGroup reports whether the first page is the group's own front page.
func opensGroup(entries []entry, title string) bool {
	first := entries[0].page
	isAbove := len(entries) > 1 &&
		!slices.ContainsFunc(entries[1:], func(e entry) bool { return e.page.depth <= first.depth })
	return isAbove || strings.EqualFold(first.Title, title)
}

// topPages returns the pages that are beneath none of the others, each as large as the pages beneath it are many.
func topPages(entries []entry, titles []string) []subject {
	var subjects []subject
	depth := 0
	for i, e := range entries {
		if i == 0 || e.page.depth <= depth {
			subjects, depth = append(subjects, subject{name: clip(titles[i])}), e.page.depth
		}
		subjects[len(subjects)-1].size++
		subjects[len(subjects)-1].links += e.arrivals
	}
	return subjects
}

const (
	// fewestInRange is the fewest titles that are not simply named, and that are not in order by chance.
	fewestInRange = 12
	// One title in so many may be out of order, since sites differ in how they sort signs and digits.
	outOfOrderShare = 20
)

// rangeOf names the first and the last of some titles if they are in alphabetical order, and else returns "".
func rangeOf(titles []string) string {
	if len(titles) < fewestInRange {
		return ""
	}
	outOfOrder, first, last := 0, 0, 0
	keys := make([]string, len(titles))
	for i, title := range titles {
		keys[i] = plaintext.Letters(title)
		if i > 0 && keys[i] < keys[i-1] && strings.ToLower(title) < strings.ToLower(titles[i-1]) {
			outOfOrder++
		}
		if keys[i] < keys[first] {
			first = i
		}
		if keys[i] >= keys[last] {
			last = i
		}
	}
	// Two sorted lists in a row are nearly in order too, but their ends are not the least and the greatest.
	margin := len(titles) / outOfOrderShare
	if outOfOrder > margin || first > margin || last < len(titles)-1-margin || first == last {
		return ""
	}
	return "“" + clip(titles[first]) + "” to “" + clip(titles[last]) + "”"
}

// longestName is the most characters of a title that stands in a list.
const longestName = 60

func clip(title string) string {
	if characters(title) <= longestName {
		return title
	}
	start := string([]rune(title)[:longestName])
	return cmp.Or(start[:max(strings.LastIndexByte(start, ' '), 0)], start) + "…"
}
