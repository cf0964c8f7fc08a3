package nav

// A Place is where a page's generator puts it, such as a class in its package.
type Place struct {
	Parent   *Position // nil for the top of the tree
	Headings []string  // those between the parent and the page
	Label    string    // the name of what the page heads, such as java.util

	// IsFallback lets the page's own navigation come first. Otherwise that is disregarded.
	IsFallback bool
}

func (p Page) hasFirmPlace() bool { return p.Place != nil && !p.Place.IsFallback }

// applyPlaces applies either the firm places or the fallbacks.
func (b *builder) applyPlaces(firm bool) {
	for i, page := range b.pages {
		n := b.nodes[i]
		if page.Place == nil || page.hasFirmPlace() != firm || n.parent != nil {
			continue
		}
		parent := b.root
		if above := page.Place.Parent; above != nil && b.byRef[above.self] != b.home {
			parent = b.nodeFor(above.self)
		}
		for _, label := range page.Place.Headings {
			parent = b.headingFor(parent, label, 0, Generator)
		}
		if firm {
			n.Label = page.Place.Label
		}
		b.place(n, parent, Generator)
	}
}

// rankHomeLinks numbers the pages that the home page's text links to, after the generator's
// own lists, which its menu leads to. It is the last resort for the order of the top branches.
func (b *builder) rankHomeLinks() {
	if b.home == nil {
		return
	}
	var links []*Position
	for _, page := range b.pages {
		if page.Contents {
			links = append(links, page.Position)
		}
	}
	for i, target := range append(links, b.pages[b.home.Page].Links...) {
		if n := b.byRef[target.self]; n != nil && n.ranks[onHomePage].isZero() && n.Source != Generator {
			n.ranks[onHomePage] = rank{at: int32(i + 1)}
		}
	}
}

// IsOnHomePage reports whether the home page's text links to the node's page.
func (n *Node) IsOnHomePage() bool { return !n.ranks[onHomePage].isZero() }
