package group

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

type section struct {
	title string
	pages []*page
}

// postsSection holds the pages of folders that are only years.
const postsSection = "Posts"

// arrange gives every page a section, and puts the sections and their pages in order.
func (s *site) arrange() {
	automatic := s.isAutomatic()
	var free, optional []*page
	for _, p := range s.pages {
		if p.secondary = s.optionalPath(p); p.secondary == "" && automatic && p != s.home {
			p.leaveWidget()
			p.secondary = p.secondaryPart()
		}
		if p.secondary == "" {
			free = append(free, p)
		} else {
			optional = append(optional, p)
		}
	}
	settled := s.settledPlaces()
	ordered := s.pages
	if s.method = "the configuration"; automatic {
		ordered = append(s.findSections(free, optional), optional...)
	}
	for _, p := range ordered {
		if place, ok := settled[p]; ok {
			if place.section != p.section {
				p.subsection = ""
			}
			p.section, p.why = place.section, place.why
		} else {
			s.placeRest(p)
		}
	}
	s.collect(ordered, automatic)
}

// isAutomatic reports whether sections are derived. Configured groups turn that
// off, unless a method is asked for by name.
func (s *site) isAutomatic() bool {
	o := s.opts
	return o.By != "" && o.By != ByAuto || len(o.Groups) == 0 && o.DefaultSection == "" && !o.NoDefaultSection
}

type place struct{ section, why string }

// settledPlaces returns the sections that the user chose, which win over derived ones.
func (s *site) settledPlaces() map[*page]place {
	places := map[*page]place{}
	for _, p := range s.pages {
		if p.configured {
			places[p] = place{p.section, p.why}
		} else if p.ownSection {
			places[p] = place{p.section, "the record's own section"}
		} else if group := s.groupOf(p); group != nil {
			places[p] = place{plaintext.Line(group.Title), "a configured group"}
		}
		p.section = ""
	}
	return places
}

func (s *site) placeRest(p *page) {
	switch {
	case p.secondary != "":
		p.section, p.subsection, p.why = optionalSection, "", "secondary, by "+p.secondary+" in its address"
	case p.section != "":
	case s.opts.NoDefaultSection:
		p.unlisted, p.why = true, "no section, and there is no default one"
	default:
		p.section, p.why = s.defaultSection(), cmp.Or(p.why, "no group matches")
	}
}

func (s *site) defaultSection() string {
	return cmp.Or(plaintext.Line(s.opts.DefaultSection), defaultSection)
}

// collect orders the sections: the configured ones, the groups, the others as
// they appear, Optional, and last the pages that are not listed.
func (s *site) collect(ordered []*page, automatic bool) {
	byTitle := map[string]*section{}
	open := func(title string) *section {
		title = plaintext.Line(title)
		key := strings.ToLower(title)
		if byTitle[key] == nil {
			byTitle[key] = &section{title: title}
			s.sections = append(s.sections, byTitle[key])
		}
		return byTitle[key]
	}
	for _, configured := range s.opts.Sections {
		open(configured.Title)
	}
	for _, group := range s.opts.Groups {
		open(group.Title)
	}
	declared := len(s.sections)
	rest := slices.DeleteFunc(slices.Clone(ordered), func(p *page) bool { return p.configured })
	for _, p := range slices.Concat(s.links, rest) {
		into := open(p.section)
		into.pages, p.section = append(into.pages, p), into.title
	}
	last := []*section{byTitle[strings.ToLower(optionalSection)], byTitle[""]}
	if fallback := byTitle[strings.ToLower(s.defaultSection())]; (!automatic || declared > 0) && slices.Index(s.sections, fallback) >= declared {
		last = slices.Compact(slices.Insert(last, 0, fallback))
	}
	s.sections = append(slices.DeleteFunc(s.sections, func(x *section) bool { return slices.Contains(last, x) }), last...)
	s.sections = slices.DeleteFunc(s.sections, func(x *section) bool { return x == nil || len(x.pages) == 0 })
}

// findSections derives the section of each page, and returns the pages in order.
func (s *site) findSections(pages, optional []*page) []*page {
	if s.projects != nil && cmp.Or(s.opts.By, ByAuto) == ByAuto {
		s.method = "its projects"
		return s.byProject(pages, optional)
	}
	paths := s.foldersOf(pages)
	if s.opts.By != ByPath && s.opts.By != ByH1 {
		if ordered := s.byNavigation(pages, optional, paths); ordered != nil {
			s.method = "the site's navigation"
			return ordered
		}
	}
	s.method = "folders"
	for _, p := range pages {
		s.placeByFolder(p, paths)
	}
	return s.indexesFirst(pages, paths)
}

func (s *site) placeByFolder(p *page, paths folders) {
	chain, top := paths.chain(p), paths.sectionOf(p)
	if p.depth = len(chain) + 1; len(chain) > 0 && chain[len(chain)-1].index == p {
		p.depth--
	}
	switch {
	case top != nil && year.MatchString(top.name):
		p.section, p.subsection, p.why = postsSection, top.name, "a folder named for a year"
	case top != nil && p != s.home:
		p.section, p.why = paths.titleOf(top), "the folder "+top.name+"/"
		if len(chain) > 1 {
			p.subsection = paths.titleOf(chain[1])
		}
	case paths.doxygen && doxygenSection(p.path) != "":
		p.section, p.depth, p.why = doxygenSection(p.path), 2, "the name that Doxygen gave its file"
	case s.opts.By == ByH1:
		p.section, p.why = cmp.Or(p.heading, p.title), "no folder, so its H1"
	default:
		p.why = "no folder"
	}
}

// indexesFirst moves the home page, and the index page of each section's
// folder, ahead of the other pages of its section.
func (s *site) indexesFirst(pages []*page, paths folders) []*page {
	leaders := map[string]*page{}
	for _, p := range pages {
		if top := paths.sectionOf(p); p == s.home || top != nil && top.index == p && p.depth <= 1 && leaders[p.section] == nil {
			leaders[p.section] = p
		}
	}
	ordered := make([]*page, 0, len(pages))
	begun := map[string]bool{}
	if paths.doxygen && slices.Contains(pages, s.home) { // its files sort ahead of index.html
		ordered, begun[s.home.section] = append(ordered, s.home), true
	}
	for _, p := range pages {
		leader := leaders[p.section]
		if leader != nil && !begun[p.section] {
			ordered, begun[p.section] = append(ordered, leader), true
		}
		if p != leader {
			ordered = append(ordered, p)
		}
	}
	return ordered
}
