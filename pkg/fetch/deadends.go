package fetch

import (
	"slices"

	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A lineage says how a walk came to a page.
type lineage struct {
	parent *lineage // the first page that linked to it; nil for a page of the input
	shared bool     // another page linked to it too, before it was read
	failed bool
	behind int // pages that were found through it alone
}

// A trail is the pages of a walk that arrived or failed, each after its parent.
type trail []*lineage

func (t *trail) add(j *job) {
	j.walk.lineage.failed = j.walk.levels > 0 && httpclient.PageFailed(j.record)
	if j.walk.lineage.failed || j.record.Type() == stream.TypePage {
		*t = append(*t, j.walk.lineage)
	}
}

// minSiblings is how many pages it takes to say what another of their list is like.
const minSiblings = 2

// deadEnds returns how many pages failed whose links were wanted, and about how
// many pages were lost behind them. Each is taken to be like the median of the
// pages that were listed beside it, so a chapter among chapters counts for a
// chapter, and a page of a site with a full sidebar for nothing. It overrates
// a leaf among hubs, and misses a hub among leaves.
func (t trail) deadEnds() (failed, lost int) {
	failures := map[*lineage]int{}
	for _, page := range t {
		if page.failed {
			failures[page.parent]++
		}
	}
	siblings := map[*lineage][]int{}
	for _, page := range slices.Backward(t) {
		if page.parent != nil && !page.shared {
			page.parent.behind += 1 + page.behind
		}
		if !page.failed && failures[page.parent] > 0 {
			siblings[page.parent] = append(siblings[page.parent], page.behind)
		}
	}
	for parent, count := range failures {
		failed += count
		if sizes := siblings[parent]; len(sizes) >= minSiblings {
			slices.Sort(sizes)
			lost += count * sizes[(len(sizes)-1)/2]
		}
	}
	return failed, lost
}
