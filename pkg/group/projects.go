package group

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/wording"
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
	version := slices.IndexFunc(p.parts, address.IsVersion)
	end := version
	if end > 1 && address.IsLanguage(p.parts[end-1]) {
		end--
	}
	if end < 1 {
		return nil, false
	}
	name := p.parts[end-1]
	if wording.ManualPath.Matches(name) || wording.SelfEvidentPath.Matches(name) || address.IsLanguage(name) {
		return nil, false
	}
	return p.parts[:end], version == len(p.parts)-1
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
			opts := Options{Name: humanize(folder[last]), TitleSuffix: s.opts.TitleSuffix}
			byFolder[key] = &site{store: s.store, index: s.index, opts: opts}
			projects = append(projects, byFolder[key])
			parents[strings.Join(folder[:last], "/")] = true
		}
		project := byFolder[key]
		project.pages = append(project.pages, p)
		hosted++
		if front {
			project.home = cmp.Or(project.home, p)
		}
	}
	areSideBySide := len(projects) >= minProjects && len(parents) == 1
	holdTheSite := 100*hosted >= minHosted*len(s.pages) && hosted > len(projects)
	if !areSideBySide || !holdTheSite {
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

// findTitlesAndNotes also finds the name. Each project goes by its own pages.
func (s *site) findTitlesAndNotes() error {
	own := groupBy(s.pages, projectOf)[nil]
	titled := own
	if s.projects != nil && s.projectsShareAffix() {
		titled = s.pages
	}
	if err := s.findTitles(titled); err != nil {
		return err
	}
	for _, project := range s.projects {
		if err := cmp.Or(project.findTitles(project.pages), project.describe(project.pages)); err != nil {
			return err
		}
	}
	return s.describe(own)
}

// describe finds the notes. A feed repeats the sentences of its posts, so it is no evidence of what pages share.
func (s *site) describe(pages []*page) error {
	if s.info.Curated {
		return nil
	}
	byFeed := groupBy(pages, isFeed)
	described := groupBy(pages, func(p *page) string { return p.description })
	for _, p := range byFeed[true] {
		if len(described[p.description]) > 1 {
			p.description = ""
		}
		p.notes = cmp.Or(p.notes, p.description, p.lead.Text)
	}
	return s.findNotes(byFeed[false])
}

// projectsShareAffix reports whether what most titles share is the host's name,
// and not that of its largest project.
func (s *site) projectsShareAffix() bool {
	shared, sharing := affixesOf(s.pages, s.homeHead().Title).site.text, 0
	for _, project := range s.projects {
		if slices.ContainsFunc(project.pages, func(p *page) bool { return strings.Contains(p.title, shared) }) {
			sharing++
		}
	}
	return shared != "" && 2*sharing > len(s.projects)
}

// byProject gives each project a section, whose chapters are the sections that
// it would have alone. The host's own pages come first.
func (s *site) byProject(pages, optional []*page) []*page {
	free, secondary := groupBy(pages, projectOf), groupBy(optional, projectOf)
	ordered := s.byFolders(free[nil], s.foldersOf(pages))
	for _, project := range s.projects {
		ordered = append(ordered, project.asSection(free[project], secondary[project])...)
	}
	return ordered
}

func (s *site) asSection(pages, optional []*page) []*page {
	pages, _ = s.findSections(pages, optional)
	if at := slices.Index(pages, s.home); at > 0 {
		pages = slices.Insert(slices.Delete(pages, at, at+1), 0, s.home)
	}
	chapters := map[string]int{}
	for _, p := range pages {
		p.section, p.subsection, p.why = s.name, p.section, "in the project's folder; "+p.why
		if isSame(p.subsection, s.name) || p == s.home {
			p.subsection = ""
		}
		if chapters[p.subsection] == 0 {
			chapters[p.subsection] = len(chapters) + 1
		}
		if p.subsection != "" {
			p.depth++
		}
	}
	slices.SortStableFunc(pages, func(a, b *page) int { return chapters[a.subsection] - chapters[b.subsection] })
	return pages
}

func projectOf(p *page) *site { return p.project }
