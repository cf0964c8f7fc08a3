package output

import (
	"cmp"
	"slices"

	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

// A split is the sections of a root, and the nested indexes that they link to.
type split struct {
	root   []group
	nested []nestedIndex
}

// split divides an index that is over the budget. It takes the most telling root that fits, else the shortest.
func (x *indexer) split(sections []group) (split, error) {
	links, err := x.site.links()
	if err != nil {
		return split{}, err
	}
	for _, section := range sections {
		for i, e := range section.entries {
			section.entries[i].arrivals = links[e.page.number].pages
		}
	}
	apart, together := x.apart(sections), x.together(sections)
	shortest := split{root: sections}
	for _, try := range []struct {
		arrange func(room int) split
		room    int // for the subjects of each nested index
	}{
		{apart, fullList}, {apart, longList}, {apart, shortList},
		{together, fullList}, {together, longList}, {together, shortList},
		{apart, 0}, {together, 0},
	} {
		if s := try.arrange(try.room); sizeOfAll(s.root) < sizeOfAll(shortest.root) {
			shortest = s
		}
		if x.hasRoom(x.sizeOf(shortest.root)) {
			break
		}
	}
	return shortest, nil
}

const (
	// A section of release notes or the like stays in the root only if it takes at most this share of the budget.
	minorShare = 25
	// This share is left free, for readers that count bytes.
	spareShare = 20
)

// apart keeps every section's H2 in the root. Each section starts as links to files of its own,
// and what is left of the budget then brings back the pages of those that matter most.
func (x *indexer) apart(sections []group) func(room int) split {
	n := x.newNester(sections)
	files := make([][]nestedIndex, len(sections))
	for i, section := range sections {
		files[i] = n.filesOf(section.title, section.chapters())
	}
	return func(room int) split {
		s := split{root: make([]group, len(sections))}
		isMoved := make([]bool, len(sections))
		for i, section := range sections {
			s.root[i] = section
			// An index of one page would cost a reader a fetch, and spare the root no line.
			if links := x.linksTo(section, files[i], room); links.size() < section.size() && len(section.entries) > 1 {
				s.root[i], isMoved[i] = links, true
			}
		}
		size := x.sizeOf(s.root) + x.opts.MaxSize/spareShare
		for _, i := range mostWantedFirst(sections) {
			growth := sections[i].size() - s.root[i].size()
			if x.hasRoom(size+growth) && (!sections[i].isMinor() || sections[i].size()*minorShare <= x.opts.MaxSize) {
				s.root[i], isMoved[i], size = sections[i], false, size+growth
			}
		}
		for i := range sections {
			if isMoved[i] {
				s.nested = append(s.nested, files[i]...)
			}
		}
		return s
	}
}

// mostWantedFirst orders sections by the links that lead to their pages, for each character
// that they take. The site's own order settles a tie, and minor sections come last.
func mostWantedFirst(sections []group) []int {
	worth := make([]float64, len(sections))
	for i, section := range sections {
		if !section.isMinor() {
			worth[i] = float64(1+section.arrivals()) / float64(section.size())
		}
	}
	order := indexes(len(sections))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })
	return order
}

// together is for more sections than the root can name: each file holds several.
func (x *indexer) together(sections []group) func(room int) split {
	const title = "Contents"
	n := x.newNester(sections)
	main := len(sections)
	if main > 0 && sections[main-1].entries[0].page.isOptional() {
		main--
	}
	var shared, optional []nestedIndex
	if main > 0 {
		shared = n.filesOf(title, sections[:main])
	}
	for i, file := range shared {
		shared[i].label = labelOf(file.groups)
	}
	if main < len(sections) {
		optional = n.filesOf(sections[main].title, sections[main].chapters())
	}
	return func(room int) split {
		s := split{nested: slices.Concat(shared, optional)}
		if main > 0 {
			s.root = append(s.root, x.linksTo(group{title: title}, shared, room))
		}
		if main < len(sections) {
			s.root = append(s.root, x.linksTo(sections[main], optional, room))
		}
		return s
	}
}

// labelOf names a file that holds several sections.
func labelOf(sections []group) string {
	titles := make([]string, len(sections))
	for i, section := range sections {
		titles[i] = section.title
	}
	if len(titles) == 1 {
		return clip(titles[0])
	}
	return cmp.Or(rangeOf(titles), clip(titles[0])+", and more")
}

// linksTo returns a section as links to its files, with so many characters for the subjects of each.
func (x *indexer) linksTo(section group, files []nestedIndex, room int) group {
	if section.isMinor() {
		room = min(room, shortList)
	}
	links := group{title: section.title}
	for _, file := range files {
		notes := "Index of " + pageCount(len(file.pages()))
		if subjects := file.subjects(room); subjects != "" {
			notes += ": " + subjects
		}
		link := llmstxt.Link{Title: file.label, URL: x.urlOf(file.name), Notes: notes}
		links.entries = append(links.entries, newEntry(nil, link))
	}
	return links
}
