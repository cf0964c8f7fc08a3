package nav

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The sequences that can put siblings in order, the most trusted first.
const (
	inSidebar = iota
	inPager
	inContents
	rankKinds
)

// A rank is a place in one sequence. Places in different ones cannot be compared.
type rank struct{ sequence, at int32 }

func (r rank) isZero() bool { return r.at == 0 }

// readPagers numbers the pages along each run of next and previous links.
func (b *builder) readPagers() {
	next, prev := map[*Node]*Node{}, map[*Node]*Node{}
	join := func(from, to *Node) {
		if from != to && next[from] == nil && prev[to] == nil && to != b.home {
			next[from], prev[to] = to, from
		}
	}
	for _, n := range b.speakers {
		if n.signals.next != 0 {
			join(n, b.nodeAt(n.signals.next))
		}
	}
	for _, n := range b.speakers {
		if n.signals.prev != 0 {
			join(b.nodeAt(n.signals.prev), n)
		}
	}
	// A run is entered at its start; what is left after that is circles.
	for _, circles := range []bool{false, true} {
		for i, start := range b.nodes {
			if next[start] == nil || prev[start] != nil && !circles {
				continue
			}
			chapter := start
			for n, at := start, int32(1); n != nil && n.ranks[inPager].isZero(); n, at = next[n], at+1 {
				if b.continues(chapter, n) {
					b.place(n, chapter, Pager)
				} else {
					chapter = n
				}
				n.ranks[inPager] = rank{int32(i + 1), at}
				n.Source = cmp.Or(n.Source, Pager)
			}
		}
	}
}

// readMenu ranks the site's sidebars by where the top bar first leads to each.
func (b *builder) readMenu() {
	b.sidebars = map[int32]int{}
	if b.home == nil {
		return
	}
	menu := append([]ref{b.home.signals.self}, b.home.signals.menu...)
	for i, target := range slices.Backward(menu) {
		if n := b.byRef[target]; n != nil && n.signals != nil && n.signals.sidebar != 0 {
			b.sidebars[int32(n.signals.sidebar)] = len(menu) - i
		}
	}
}

var chapterNumber = regexp.MustCompile(`^(?:ch|chapter|part|appendix)?[-_]?\d{1,2}[-_.]|^appendix[-_]`)

// continues recognises the sections of a chapter in a book that has only a
// pager: ch03-01-types after ch03-00-basics, or vec-alloc after vec.
func (b *builder) continues(chapter, n *Node) bool {
	if chapter == n || chapter.signals == nil || n.signals == nil || chapter.parent != nil {
		return false
	}
	first, other := b.places[chapter.signals.self-1], b.places[n.signals.self-1]
	folder, name := path.Split(first)
	return strings.HasPrefix(other, folder+cmp.Or(chapterNumber.FindString(name), name+"-"))
}

// sortChildren goes by the sequence that holds most of the children, then by
// the next for those that it leaves out, and so on.
func (b *builder) sortChildren(n *Node) {
	if len(n.Children) > 1 {
		position := b.sequencesOf(n)
		best := make(map[*Node]rank, len(n.Children))
		for _, child := range n.Children {
			best[child] = rank{sequence: int32(len(position))}
			if child.Source == Unplaced && len(child.Children) == 0 { // after the branches that breadcrumbs alone make
				best[child] = rank{int32(len(position)), 1}
			}
			for kind, r := range child.ranks {
				if at, known := position[sequence{kind, r.sequence}]; known && !r.isZero() && at < best[child].sequence {
					best[child] = rank{at, r.at}
				}
			}
		}
		slices.SortStableFunc(n.Children, func(a, b *Node) int {
			return cmp.Or(cmp.Compare(best[a].sequence, best[b].sequence), cmp.Compare(best[a].at, best[b].at))
		})
	}
	// A heading stands where its first page does.
	for kind := range n.ranks {
		for _, child := range n.Children {
			if n.ranks[kind].isZero() && n.Page < 0 {
				n.ranks[kind] = child.ranks[kind]
			}
		}
	}
}

type sequence struct {
	kind   int
	number int32
}

// sequencesOf puts the largest first. Sidebars that have branches go before all
// others, in the order of the top bar: a manual outranks a long run of posts.
func (b *builder) sequencesOf(n *Node) map[sequence]int32 {
	var all []sequence
	size, standing := map[sequence]int{}, map[sequence]int{}
	for kind := range rankKinds {
		for _, child := range n.Children {
			if r := child.ranks[kind]; !r.isZero() {
				s := sequence{kind, r.sequence}
				if size[s]++; size[s] == 1 {
					all = append(all, s)
				}
				if kind == inSidebar && n == b.root && len(child.Children) > 0 {
					standing[s] = 1 + b.sidebars[r.sequence]
				}
			}
		}
	}
	slices.SortStableFunc(all, func(x, y sequence) int { return cmp.Or(standing[y]-standing[x], size[y]-size[x]) })
	position := make(map[sequence]int32, len(all))
	for i, s := range all {
		position[s] = int32(i)
	}
	return position
}
