package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

// A part is one nested index.
type part struct {
	name    string
	subject string // after the site's name in its H1
	label   string // the title of the root's link to it
	groups  []group
}

func (part part) entries() (entries []entry) {
	for _, g := range part.groups {
		entries = append(entries, g.entries...)
	}
	return entries
}

// A detail says how much the root tells of each part.
type detail int

const (
	manyChapters detail = iota
	fewChapters
	countOnly
)

// A section of up to this share of the budget is not worth another request,
// and stays in the root if there is room.
const inlineShare = 10

// split returns the root of an index that is over budget, and its parts. It
// takes the most telling root that fits, else the shortest.
func (p *Plan) split(sections []group) (root string, parts []part) {
	folders := p.countFolders(sections)
	for _, try := range []struct {
		arrange func(*splitter, []group) []group
		detail  detail
	}{
		{(*splitter).bySection, manyChapters}, {(*splitter).bySection, fewChapters},
		{(*splitter).together, manyChapters}, {(*splitter).together, fewChapters},
		{(*splitter).bySection, countOnly}, {(*splitter).together, countOnly},
	} {
		s := &splitter{Plan: p, names: p.newNamer(), detail: try.detail, folders: folders}
		document := p.head()
		for _, section := range try.arrange(s, sections) {
			document.Sections = append(document.Sections, section.list())
		}
		if text := document.String(); root == "" || characters(text) < characters(root) {
			root, parts = text, s.parts
		}
		if p.fits(root) {
			break
		}
	}
	return root, parts
}

type splitter struct {
	*Plan
	names   *namer
	detail  detail
	folders map[string]int // how many listed pages each folder at the root holds
	parts   []part
}

// bySection keeps every section's H2 in the root, and moves the links of the
// largest ones into files of their own.
func (s *splitter) bySection(sections []group) []group {
	root := slices.Clone(sections)
	size := characters(s.head().String())
	sizes, largestFirst := make([]int, len(sections)), make([]int, len(sections))
	for i, section := range sections {
		sizes[i], largestFirst[i] = section.size(), i
		size += sizes[i]
	}
	slices.SortStableFunc(largestFirst, func(a, b int) int { return sizes[b] - sizes[a] })
	for _, i := range largestFirst {
		if size <= s.opts.MaxSize && sizes[i]*inlineShare <= s.opts.MaxSize {
			break
		}
		parts := s.partsOf(sections[i].title, sections[i].chapters())
		if moved := s.linksTo(sections[i].title, parts); moved.size() < sizes[i] {
			root[i], s.parts = moved, append(s.parts, parts...)
			size += moved.size() - sizes[i]
		}
	}
	return root
}

// together is for more sections than the root can name: each file holds several.
func (s *splitter) together(sections []group) []group {
	const title = "Contents"
	main := len(sections)
	if main > 0 && sections[main-1].entries[0].page.isOptional() {
		main--
	}
	var root []group
	if main > 0 {
		s.parts = s.partsOf(title, sections[:main])
		for i, part := range s.parts {
			s.parts[i].label = span(part.groups[0].title, " – ", part.groups[len(part.groups)-1].title)
		}
		root = append(root, s.linksTo(title, s.parts))
	}
	for _, optional := range sections[main:] {
		parts := s.partsOf(optional.title, optional.chapters())
		root, s.parts = append(root, s.linksTo(optional.title, parts)), append(s.parts, parts...)
	}
	return root
}

// partsOf packs groups into named files.
func (s *splitter) partsOf(title string, groups []group) []part {
	whole := part{subject: title, label: title, groups: groups}
	parts := []part{whole}
	if !s.fits(s.nestedDocument(whole).String()) {
		// No part's head is longer than one with the count of all the pages in each number.
		count := len(whole.entries())
		longest := s.nestedHead(numbered(title, count, count), count+1)
		files := pack(groups, s.opts.MaxSize-characters(longest.String()))
		parts = make([]part, len(files))
		for i, file := range files {
			subject := numbered(title, i+1, len(files))
			parts[i] = part{subject: subject, label: subject, groups: file}
		}
	}
	for i := range parts {
		stem := "llms-" + slug(title)
		if len(parts) > 1 {
			stem += fmt.Sprintf("-%d", i+1)
		}
		parts[i].name = s.nameFor(parts[i], stem)
	}
	return parts
}

func numbered(title string, n, of int) string {
	if of == 1 {
		return title
	}
	return fmt.Sprintf("%s (%d of %d)", title, n, of)
}

// nameFor puts a part in the folder of its pages if it lists all that are
// there, since an llms.txt speaks for its folder. Any other gets a new folder,
// whose prefix keeps it from hiding a page such as /tutorial.
func (s *splitter) nameFor(part part, stem string) string {
	entries := part.entries()
	for folder, count := range s.countFolders(part.groups) {
		ownsFolder := count == s.folders[folder] && count*2 > len(entries)
		if ownsFolder && folder == folderName(folder) && s.names.take(folder+"/"+IndexName) {
			return folder + "/" + IndexName
		}
	}
	for {
		s.names.tried[stem]++
		folder := stem
		if n := s.names.tried[stem]; n > 1 {
			folder = fmt.Sprintf("%s_%d", stem, n)
		}
		if s.folders[folder] == 0 && s.names.take(folder+"/"+IndexName) {
			return folder + "/" + IndexName
		}
	}
}

func (p *Plan) countFolders(groups []group) map[string]int {
	counts := map[string]int{}
	for _, g := range groups {
		for _, e := range g.entries {
			rest, inside := strings.CutPrefix(e.page.URL, p.site.URL)
			if folder, _, ok := strings.Cut(rest, "/"); inside && ok && !strings.ContainsAny(folder, "%?#") {
				counts[folder]++
			}
		}
	}
	return counts
}

func (p *Plan) nestedHead(subject string, count int) llmstxt.Document {
	return llmstxt.Document{
		Title:   p.site.Name + ": " + subject,
		Summary: fmt.Sprintf("%s. The site's main index is %s", pageCount(count), gfm.Destination(p.urlOf(p.opts.IndexName))),
	}
}

func (p *Plan) nestedDocument(part part) llmstxt.Document {
	document := p.nestedHead(part.subject, len(part.entries()))
	for _, g := range part.groups {
		document.Sections = append(document.Sections, g.list())
	}
	return document
}

func (s *splitter) linksTo(title string, parts []part) group {
	links := group{title: title}
	for _, part := range parts {
		link := llmstxt.Link{Title: part.label, URL: s.urlOf(part.name), Notes: s.notesOn(part)}
		links.entries = append(links.entries, newEntry(nil, link))
	}
	return links
}

// The most characters in a part's list of subjects, for each detail.
const (
	longList  = 600
	shortList = 130
)

func (s *splitter) notesOn(part part) string {
	entries := part.entries()
	count := "Index of " + pageCount(len(entries))
	if s.detail == countOnly {
		return count
	}
	room := longList
	if s.detail == fewChapters {
		room = shortList
	}
	return count + ": " + cmp.Or(mainSubjects(part.groups, len(entries), room), titleRange(entries))
}

// mainSubjects names as many of the largest groups as there is room for, in reading order.
func mainSubjects(groups []group, pages, room int) string {
	const between, more = "; ", "; and more"
	names, largestFirst := make([]string, len(groups)), make([]int, len(groups))
	for i := range groups {
		largestFirst[i] = i
	}
	slices.SortStableFunc(largestFirst, func(a, b int) int { return len(groups[b].entries) - len(groups[a].entries) })
	var end string
	for _, i := range largestFirst {
		name := groups[i].subject(pages)
		room -= characters(name + between)
		if room < 0 && name != "" {
			end = more
			break
		}
		names[i] = name
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == 0 {
		return ""
	}
	return strings.Join(names, between) + end
}

// subject says what a group adds to a file of so many pages. A few pages that
// belong to no chapter, such as the one that opens the section, add nothing.
func (g group) subject(pages int) string {
	const majorShare = 4
	switch name := clip(prose.Unnumbered(g.title)); {
	case g.isLoose && len(g.entries)*majorShare <= pages:
		return ""
	case g.isLoose:
		return titleRange(g.entries)
	case g.isCut:
		return name + " (" + titleRange(g.entries) + ")"
	default:
		return name
	}
}

// titleRange names the first and the last of some pages.
func titleRange(entries []entry) string {
	first, last := entries[0].page.Title, entries[len(entries)-1].page.Title
	return "“" + span(prose.Unnumbered(first), "” to “", prose.Unnumbered(last)) + "”"
}

func span(first, between, last string) string {
	if first == last {
		return clip(first)
	}
	return clip(first) + between + clip(last)
}

func clip(title string) string {
	const longest = 60
	if characters(title) <= longest {
		return title
	}
	start := string([]rune(title)[:longest])
	return cmp.Or(start[:max(strings.LastIndexByte(start, ' '), 0)], start) + "…"
}

func pageCount(count int) string {
	if count == 1 {
		return "1 page"
	}
	return fmt.Sprintf("%d pages", count)
}
