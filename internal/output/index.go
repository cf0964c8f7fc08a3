package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

// An indexer makes the index of one edition, and the files beneath it.
type indexer struct {
	*Plan
	*edition
	signposts []group // the root's sections that list no pages: they lead to the symbols and to other editions
}

// addIndexes adds the other editions first, since the root links to them.
func (p *Plan) addIndexes() error {
	main, others := &indexer{Plan: p, edition: p.editions[0]}, p.editions[1:]
	if len(others) > 0 && p.opts.OneIndex {
		p.warn("give --out-dir", "only the main language and version is printed, since each of the others is a file")
	} else if len(others) > 0 {
		for _, e := range others {
			if err := (&indexer{Plan: p, edition: e}).addIndex(Nested); err != nil {
				return err
			}
		}
		main.signposts = []group{p.linksToEditions()}
	}
	return main.addIndex(Index)
}

func (x *indexer) addIndex(kind Kind) error {
	if !x.opts.OneIndex {
		if err := x.addSymbols(); err != nil {
			return err
		}
	}
	whole := x.fittedSections()
	root, nested := x.split(whole)
	if err := x.addNested(nested); err != nil {
		return err
	}
	document := x.document(root)
	if kind == Index {
		x.Document = x.document(whole)
		x.editGenerated(&document)
		if x.opts.NestedFull && len(nested) == 0 {
			x.warn("lower --max-size", "the index is not split, so no nested index has a full text")
		}
	}
	text := x.opts.Edits.textOf(document)
	if size := characters(text); !x.fits(size) {
		hint := "shorten it, or raise --max-size; 0 is no limit"
		if x.opts.OneIndex {
			hint = "--out-dir splits it into nested indexes; --max-size 0 lifts the limit"
		}
		x.warn(hint, "%s has %d characters, and agents may cut an index of more than %d", x.indexName, size, x.opts.MaxSize)
	}
	x.add(x.indexName, kind, text)
	return nil
}

// noteLimits are the lengths, in characters, to which long notes are cut in turn to make the pages fit in the root.
var noteLimits = []int{200, 160, 100}

// fittedSections returns the sections with notes as long as lets them fit in the root. If no limit
// does, the index will be split, and the notes are cut only to the first.
func (x *indexer) fittedSections() []group {
	bareSize := 0
	for _, page := range filter(x.pages, (*Page).isListed) {
		bareSize += characters(strings.TrimSpace(x.LinkTo(page)))
	}
	if !x.fits(bareSize) { // not even the addresses do
		return x.sections(noteLimits[0])
	}
	if sections := x.sections(0); x.fits(x.rootSize(sections)) {
		x.addChapters(sections)
		return sections
	}
	for _, limit := range noteLimits {
		if sections := x.sections(limit); x.fits(x.rootSize(sections)) {
			return sections
		}
	}
	return x.sections(noteLimits[0])
}

// sections returns an entry for each listed page. With a limit, it cuts longer notes at the
// end of a sentence if it can. Those that the user wrote stay whole.
func (x *indexer) sections(noteLimit int) []group {
	var entries []entry
	for i, page := range filter(x.pages, (*Page).isListed) {
		link := llmstxt.Link{Title: page.Title, URL: x.LinkTo(page), Notes: page.notes}
		if noteLimit > 0 && !page.hasOwnNotes {
			link.Notes = cmp.Or(prose.Shorten(link.Notes, noteLimit), prose.FirstSentence(link.Notes))
		}
		entries = append(entries, entry{page: page, order: i, size: x.opts.Edits.growthOf(link.Title)}.with(link))
	}
	return groupBy(entries, func(page *Page) string { return page.section })
}

// document returns a root, with the signposts before Optional. One joins a section that has its title.
func (x *indexer) document(sections []group) llmstxt.Document {
	document := x.head
	for _, g := range sections {
		document.Sections = append(document.Sections, g.section())
	}
	for _, g := range x.signposts {
		same, optional := IndexOfSection(document.Sections, g.title), IndexOfSection(document.Sections, optionalSection)
		switch {
		case same >= 0:
			document.Sections[same].Links = append(document.Sections[same].Links, g.section().Links...)
		case optional >= 0:
			document.Sections = slices.Insert(document.Sections, optional, g.section())
		default:
			document.Sections = append(document.Sections, g.section())
		}
	}
	return document
}

// rootSize returns the characters in a root of these sections.
func (x *indexer) rootSize(sections []group) int {
	return characters(x.head.String()) + sizeOf(sections...) + sizeOf(x.signposts...)
}
