package edition

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Versions by standing: a higher one is indexed before any lower one.
const (
	unreleased = iota + 1
	prerelease
	released
	latest
	current
	stable
)

var namedVersions = map[string]int{
	"stable": stable, "current": current, "latest": latest, "lts": released, "beta": prerelease,
	"dev": unreleased, "devel": unreleased, "next": unreleased, "main": unreleased, "master": unreleased,
	"nightly": unreleased, "unstable": unreleased, "canary": unreleased, "edge": unreleased, "trunk": unreleased,
}

var numbered = regexp.MustCompile(`(?i)^(?:v|version-)?(\d{1,4}(?:\.(?:\d{1,4}|x)){0,3})([-.]?(?:alpha|beta|rc|pre|dev|snapshot|a|b)[-.]?\d*)?$`)

// Beneath a series, each numbered folder has news of its own, however alike
// their files are named.
var series = []string{
	"release", "releases", "release-notes", "releasenotes", "relnotes", "changelog", "changes", "whatsnew", "whats-new",
	"news", "blog", "posts", "download", "downloads", "upgrade", "upgrading", "migration", "migrations",
	"chapter", "chapters", "section", "sections", "lesson", "lessons", "exercises",
}

// Beneath a manual, a plain number such as 16 is a version. Elsewhere it is
// more often a month, a page or a product.
var manuals = []string{"doc", "docs", "documentation", "manual", "reference", "api", "version", "versions"}

func versionMarks(a addr) []mark {
	return folderMarks(a, func(parent, name string) bool {
		return standing(name) > 0 && !slices.Contains(series, strings.ToLower(path.Base(parent)))
	})
}

// IsVersion reports whether a folder's name is one that only a version has: v2, 1.4, stable.
func IsVersion(name string) bool {
	return standing(name) >= latest || standing(name) > 0 && namedVersions[name] == 0 && !isWhole(name)
}

func standing(name string) int {
	if rank := namedVersions[name]; rank > 0 || !strings.ContainsAny(name, "0123456789") {
		return rank
	}
	switch parts := numbered.FindStringSubmatch(name); {
	case parts == nil, isWhole(name) && (len(name) > 2 || name[0] == '0'): // a year, a month
		return 0
	case parts[2] != "":
		return prerelease
	}
	return released
}

func isWhole(name string) bool { return strings.Trim(name, "0123456789") == "" }

// numbers reads 3.x, and a bare 3, as later than every 3.N.
func numbers(name string) []int {
	parts := numbered.FindStringSubmatch(name)
	if parts == nil {
		return nil
	}
	var out []int
	for part := range strings.SplitSeq(parts[1]+".x", ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			n = math.MaxInt
		}
		out = append(out, n)
	}
	return out
}

func compareVersions(a, b *edition) int {
	return cmp.Or(standing(a.name)-standing(b.name), slices.Compare(numbers(a.name), numbers(b.name)))
}

// isVersioned reports whether the folders of f are versions of one another.
// Words such as dev and next have other meanings, so they need company: a true
// version's name, or the same pages with no folder.
func (f *family) isVersioned() bool {
	if !slices.ContainsFunc(f.editions, (*edition).repeats) {
		return false
	}
	manual := slices.Contains(manuals, strings.ToLower(path.Base(f.place.base+f.place.folder)))
	return slices.ContainsFunc(f.editions, func(e *edition) bool {
		return IsVersion(e.name) || isWhole(e.name) && manual || !isWhole(e.name) && e.repeats() && e.mirrored > 1
	})
}

func (s *site) chooseVersion(f *family) {
	if !f.isVersioned() {
		return
	}
	found := slices.DeleteFunc(slices.Clone(f.editions), func(e *edition) bool { return !IsVersion(e.name) && !e.repeats() })
	var winner *edition
	switch {
	case slices.Contains(found, f.home):
		winner = f.home
	case !f.hasPlain():
		winner = newest(found)
	}
	for _, e := range found {
		if e != winner {
			s.drop(e.pages, stream.ReasonVersion)
		}
	}
}

// stubRatio keeps a folder that holds a mere redirect or two from being chosen
// over a manual that many times its size.
const stubRatio = 10

func newest(found []*edition) *edition {
	largest := slices.MaxFunc(found, bySize)
	whole := slices.DeleteFunc(slices.Clone(found), func(e *edition) bool { return len(e.pages)*stubRatio < len(largest.pages) })
	return slices.MaxFunc(whole, compareVersions)
}
