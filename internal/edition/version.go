package edition

import (
	"path"
	"slices"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/wording"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// versionMarks passes over the folders of a series, such as blog/1.4/: each has
// news of its own, however alike their files are named.
func versionMarks(a location) []mark {
	return folderMarks(a, func(parent, name string) bool {
		return address.MayBeVersion(name) && !wording.SeriesPath.Matches(path.Base(parent))
	})
}

// isVersioned reports whether the folders of f are versions of one another.
// Words such as dev and next have other meanings, so they need company: a true
// version's name, or the same pages with no folder.
func (f *family) isVersioned() bool {
	if !slices.ContainsFunc(f.editions, (*edition).repeats) {
		return false
	}
	// Outside a manual, a plain number such as 16 is more often a month, a page or a product.
	inManual := wording.VersionedPath.Matches(path.Base(f.place.base + f.place.folder))
	return slices.ContainsFunc(f.editions, func(e *edition) bool {
		if address.IsNumber(e.name) {
			return inManual
		}
		return address.IsVersion(e.name) || e.repeats() && e.alsoUnmarked > 1
	})
}

func (s *site) chooseVersion(f *family) {
	if !f.isVersioned() {
		return
	}
	found := slices.DeleteFunc(slices.Clone(f.editions), func(e *edition) bool {
		return !address.IsVersion(e.name) && !e.repeats()
	})
	var winner *edition
	switch {
	case slices.Contains(found, f.home):
		winner = f.home
	case !f.hasUnmarkedEdition():
		winner = newest(found)
	}
	for _, e := range found {
		if e != winner {
			s.drop(e.pages, stream.ReasonVersion, e.name)
		}
	}
}

// stubRatio keeps a folder that holds a mere redirect or two from being chosen
// over a manual that many times its size.
const stubRatio = 10

func newest(found []*edition) *edition {
	largest := slices.MaxFunc(found, bySize)
	isStub := func(e *edition) bool { return len(e.pages)*stubRatio < len(largest.pages) }
	whole := slices.DeleteFunc(slices.Clone(found), isStub)
	return slices.MaxFunc(whole, func(a, b *edition) int { return address.CompareVersions(a.name, b.name) })
}
