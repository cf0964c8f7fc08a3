package group

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/edition"
)

// A site is a host of projects if at least minProjects, in folders side by
// side, hold minHosted percent of its pages.
const (
	minProjects = 2
	minHosted   = 90
)

// projectPath reads "kiln/en/2.1/guide" as a page of the project "kiln", and
// says whether it is that version's front page. /docs/2.1/ and /api/v1/ are
// parts of one product; /server/2.1/ and /client/1.0/ pass for two.
func (p *page) projectPath() (folder []string, front bool) {
	parts := p.parts()
	version := slices.IndexFunc(parts, edition.IsVersion)
	end := version
	if end > 1 && edition.IsLanguage(parts[end-1]) {
		end--
	}
	if end < 1 || slices.Contains(manuals, parts[end-1]) || slices.Contains(clearNames, parts[end-1]) || edition.IsLanguage(parts[end-1]) {
		return nil, false
	}
	return parts[:end], version == len(parts)-1
}

// findProjects makes a site of each project, if this is a documentation host.
// Each has titles, boilerplate and a tree of its own, which the largest must
// not decide for the others.
func (s *site) findProjects() {
	byFolder, parents := map[string]*site{}, map[string]bool{}
	var projects []*site
	hosted := 0
	for _, p := range s.pages {
		folder, front := p.projectPath()
		if folder == nil {
			continue
		}
		key, last := strings.Join(folder, "/"), len(folder)-1
		if byFolder[key] == nil {
			byFolder[key] = &site{store: s.store, index: s.index, opts: Options{Name: humanize(folder[last]), TitleSuffix: s.opts.TitleSuffix}}
			projects, parents[strings.Join(folder[:last], "/")] = append(projects, byFolder[key]), true
		}
		project := byFolder[key]
		if project.pages, hosted = append(project.pages, p), hosted+1; front {
			project.home = cmp.Or(project.home, p)
		}
	}
	if len(projects) < minProjects || len(parents) > 1 || 100*hosted < minHosted*len(s.pages) || hosted == len(projects) {
		return
	}
	s.projects = projects
	for _, project := range projects {
		project.spellName()
		for _, p := range project.pages {
			p.project = project
		}
	}
	for _, p := range s.skipped {
		folder, _ := p.projectPath()
		if project := byFolder[strings.Join(folder, "/")]; project != nil {
			project.skipped = append(project.skipped, p)
		}
	}
	for _, p := range s.dropped {
		if p.original != nil && p.original.project != nil {
			p.original.project.dropped = append(p.original.project.dropped, p)
		}
	}
}

// spellName takes "NumPy" for the folder "numpy" from the project's front page.
func (s *site) spellName() {
	if s.home == nil {
		return
	}
	for word := range strings.FieldsSeq(s.home.siteName + " " + s.home.title) {
		if strings.EqualFold(word, s.opts.Name) {
			s.opts.Name = word
			return
		}
	}
}

// settleEntries finds the name, the titles and the notes.
func (s *site) settleEntries() error {
	all := s.pages
	defer func() { s.pages = all }()
	own := all
	if s.projects != nil {
		if own = perProject(all)[nil]; !s.projectsShareAffix() {
			s.pages = own
		}
	}
	if err := s.settleTitles(); err != nil {
		return err
	}
	for _, project := range s.projects {
		if err := cmp.Or(project.settleTitles(), project.settleText()); err != nil {
			return err
		}
	}
	s.pages = own
	return s.settleText()
}

// projectsShareAffix reports whether what most titles share is the host's name,
// and not that of its largest project.
func (s *site) projectsShareAffix() bool {
	shared, sharing := affixesOf(s.pages, s.head().Title).site.text, 0
	for _, project := range s.projects {
		if shared != "" && slices.ContainsFunc(project.pages, func(p *page) bool { return strings.Contains(p.title, shared) }) {
			sharing++
		}
	}
	return 2*sharing > len(s.projects)
}

// byProject gives each project a section, whose chapters are the sections that
// it would have alone. The host's own pages come first.
func (s *site) byProject(pages, optional []*page) []*page {
	free, secondary := perProject(pages), perProject(optional)
	paths := s.foldersOf(pages)
	for _, p := range free[nil] {
		s.placeByFolder(p, paths)
	}
	ordered := s.indexesFirst(free[nil], paths)
	for _, project := range s.projects {
		ordered = append(ordered, project.asSection(free[project], secondary[project])...)
	}
	return ordered
}

func (s *site) asSection(pages, optional []*page) []*page {
	pages = s.findSections(pages, optional)
	if at := slices.Index(pages, s.home); at > 0 {
		pages = slices.Concat(pages[at:at+1], pages[:at], pages[at+1:])
	}
	chapters := map[string]int{}
	for _, p := range pages {
		if p.subsection = p.section; isSame(p.section, s.name) || p == s.home {
			p.subsection = ""
		}
		if chapters[p.subsection] == 0 {
			chapters[p.subsection] = len(chapters) + 1
		}
		if p.section, p.why = s.name, "in the project's folder; "+p.why; p.subsection != "" {
			p.depth++
		}
	}
	slices.SortStableFunc(pages, func(a, b *page) int { return chapters[a.subsection] - chapters[b.subsection] })
	return pages
}

func perProject(pages []*page) map[*site][]*page {
	split := map[*site][]*page{}
	for _, p := range pages {
		split[p.project] = append(split[p.project], p)
	}
	return split
}
