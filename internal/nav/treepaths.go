package nav

import "slices"

// readPaths places each page by what it says itself. Only then may the paths of
// other pages place it.
func (b *builder) readPaths() {
	var hearsay []claim
	for _, n := range b.speakers {
		s := n.signals
		crumbs := b.withoutHome(s.crumbs)
		switch up := b.upOf(s); {
		case up != nil && up != b.home:
			b.place(n, up, UpLink)
		case len(crumbs) > 0 && len(crumbs) >= len(s.trail):
			b.place(n, b.descend(crumbs, 0, Breadcrumbs, &hearsay), Breadcrumbs)
		case len(s.trail) > 1:
			b.place(n, b.descend(s.trail[:len(s.trail)-1], s.sidebar, Sidebar, &hearsay), Sidebar)
		case up != nil:
			b.place(n, b.root, UpLink)
		case len(s.trail) == 1:
			hearsay = append(hearsay, claim{n, b.root, Sidebar})
		}
		if len(s.trail) > 0 {
			n.ranks[inSidebar] = rank{int32(s.sidebar), s.trail[len(s.trail)-1].number + 1}
		}
	}
	// The top of one sidebar may lie deep in another.
	for _, atTop := range []bool{false, true} {
		for _, c := range hearsay {
			if (c.parent == b.root) == atTop {
				b.place(c.node, c.parent, c.source)
			}
		}
	}
}

type claim struct {
	node, parent *Node
	source       Source
}

func (b *builder) upOf(s *Position) *Node {
	if s.up.target == 0 {
		return nil
	}
	up := b.nodeAt(s.up.target)
	if up.Page < 0 && up.Label == "" {
		up.Label = s.up.label
	}
	return up
}

// withoutHome drops the steps down to the home page, those above the site included.
func (b *builder) withoutHome(crumbs []step) []step {
	return slices.DeleteFunc(slices.Clone(crumbs), func(s step) bool {
		if s.target == 0 {
			return s.label == ""
		}
		return b.home != nil && (b.byRef[s.target] == b.home || b.isBeneath(b.home.signals.self, s.target))
	})
}

// descend returns the node at the end of a path from the top.
func (b *builder) descend(path []step, sidebar ref, source Source, hearsay *[]claim) *Node {
	parent := b.root
	for i, s := range path {
		n := b.pageOf(s, i, source)
		switch n {
		case nil:
			n = b.heading(parent, s.label, sidebar, source)
		case b.home:
			continue
		default:
			*hearsay = append(*hearsay, claim{n, parent, source})
		}
		if n.Label == "" {
			n.Label = s.label
		}
		if source == Sidebar && n.ranks[inSidebar].isZero() {
			n.ranks[inSidebar] = rank{int32(sidebar), s.number + 1}
		}
		parent = n
	}
	return parent
}

// pageOf returns the page that a step stands for, or nil for a heading. A
// heading in a sidebar often links to its first page, whose own trail then goes
// a step further.
func (b *builder) pageOf(s step, depth int, source Source) *Node {
	if s.target == 0 {
		return nil
	}
	n := b.nodeAt(s.target)
	if n.signals != nil && source == Sidebar && len(n.signals.trail) > depth+1 && n.signals.trail[depth].label == s.label {
		return nil
	}
	return n
}
