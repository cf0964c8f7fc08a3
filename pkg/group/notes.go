package group

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A sentence or a heading describes none of its pages once this many share it.
const manyPages = 5

// findNotes settles each page's text, and then finds its notes.
func (s *site) findNotes(pages []*page) error {
	if err := s.applyTheme(pages); err != nil {
		return err
	}
	for _, p := range pages {
		if p != s.home {
			p.notes = cmp.Or(p.notes, p.noteHints.Summary)
		}
	}
	s.dropSharedDescriptions(pages)
	if err := s.improveLeads(pages); err != nil {
		return err
	}
	dropGeneratedDescriptions(pages, s.home)
	if err := s.takeRemarks(pages); err != nil {
		return err
	}
	if err := s.describeHome(pages); err != nil {
		return err
	}
	for _, p := range pages {
		p.notes = cmp.Or(p.notes, p.description, p.lead.Text)
	}
	return nil
}

// noteHints is what a page's record says about its notes, besides its text.
type noteHints struct {
	IsDefinition, HasDefinitions bool
	HasLinks                     bool
	Summary                      string   // of a definition, as both its description and its text have it
	Headings                     []uint64 // the patterns of its first subheadings
}

func (p *page) hintsIn(record stream.Record, blocks []prose.Block) noteHints {
	const countedHeadings = 16
	symbols, headings := anchor.Symbols(record), prose.Subheadings(blocks)
	hints := noteHints{HasDefinitions: len(symbols) > 1}
	hints.IsDefinition = len(symbols) > 0 && (symbols[0].Anchor == "" || isNamedIn(p.subjectTitle(), symbols[0].Name))
	if hints.IsDefinition {
		hints.Summary = strings.Clone(prose.Saying(blocks, p.description))
	}
	hints.HasLinks = slices.ContainsFunc(blocks, prose.IsLinkList)
	for _, heading := range headings[:min(len(headings), countedHeadings)] {
		hints.Headings = append(hints.Headings, p.patternOf(heading))
	}
	return hints
}

// isNamedIn finds "json" in "json — JSON encoder", and "acme.Kiln" in "Class Kiln<T>". It does not
// find "sin" in "Using the sin and cos functions": that page is about more than its first symbol.
func isNamedIn(title, symbol string) bool {
	const within = 2 // words
	name := symbol[strings.LastIndexAny(symbol, ".:")+1:]
	words := strings.Fields(prose.Unnumbered(title))
	return slices.ContainsFunc(words[:min(len(words), within)], func(word string) bool {
		word, _, _ = strings.Cut(word, "<")
		word = strings.TrimRight(word, ":()")
		return word[strings.LastIndexAny(word, ".:")+1:] == name
	})
}

// subjectTitle is free of the site's name even before the titles are cleaned.
func (p *page) subjectTitle() string { return cmp.Or(p.heading, p.title) }

func (p *page) patternOf(line string) uint64 {
	return xxhash.Sum64String(prose.Pattern(prose.Unnumbered(line), p.subjectTitle()))
}

// takeRemarks gives a page that does not say what it is about the words beside a link to it.
// Of several pages that list it, the one in the nearest folder above it counts.
func (s *site) takeRemarks(pages []*page) error {
	wanting := map[string]*page{}
	for _, p := range pages {
		if p.notes == "" && p.description == "" && p.lead.Source < prose.Gloss && p != s.home {
			wanting[p.key] = p
		}
	}
	isWanted := func(url string) bool { return !strings.Contains(url, "#") && wanting[address.KeyOf(url)] != nil }
	type list struct {
		parent  *page
		remarks []prose.Remark
	}
	var lists []*list
	for _, parent := range pages {
		if parent.noteHints.HasLinks && len(wanting) > 0 {
			lists = append(lists, &list{parent: parent})
		}
	}
	err := onEveryCore(lists, func(l *list) error {
		text, err := s.textOf(l.parent)
		for _, remark := range ownRemarks(prose.Remarks(text, isWanted)) {
			l.remarks = append(l.remarks, prose.Remark{URL: strings.Clone(remark.URL), Text: strings.Clone(remark.Text)})
		}
		return err
	})
	nearest := map[*page]int{}
	for _, l := range lists {
		parent := l.parent
		for _, remark := range l.remarks {
			p := wanting[address.KeyOf(remark.URL)]
			nearness := parent.nearnessAbove(p)
			if nearness > nearest[p] && p != parent && !p.subject(nil).Unwanted(remark.Text) {
				p.lead, nearest[p] = prose.Line{Text: remark.Text, Source: prose.Gloss}, nearness
			}
		}
	}
	return err
}

// ownRemarks drops those that a list makes of several links, such as "Class in java.util".
func ownRemarks(remarks []prose.Remark) []prose.Remark {
	uses := map[string]int{}
	for _, remark := range remarks {
		uses[plaintext.Letters(remark.Text)]++
	}
	return slices.DeleteFunc(remarks, func(r prose.Remark) bool { return uses[plaintext.Letters(r.Text)] > 1 })
}

// nearnessAbove is 0 unless the page's folder holds the other page. It grows with the
// folder's depth, and is more for a page that is mostly a list.
func (p *page) nearnessAbove(other *page) int {
	folder := p.path[:strings.LastIndexByte(p.path, '/')+1]
	if !strings.HasPrefix(other.path, folder) {
		return 0
	}
	nearness := 1 + 2*strings.Count(folder, "/")
	if p.shape.Listing {
		nearness++
	}
	return nearness
}
