package group

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
)

// generatedFronts are what Texinfo, Doxygen and others call a front page that has no title.
var generatedFronts = []string{"Top", "Main Page", "Index"}

// settleTitles finds the site's name, and takes it out of the titles.
func (s *site) settleTitles() error {
	shared := affixesOf(s.pages, s.head().Title)
	own := s.ownName(shared)
	if err := s.settleName(own); err != nil {
		return err
	}
	s.tagline = taglineIn(s.head().Title, own)
	uses := make(map[string]int, len(s.pages))
	for _, p := range s.pages {
		uses[p.title]++
	}
	suffix := s.titleSuffix()
	for _, p := range s.pages {
		if p.ownTitle && p.configured {
			continue
		}
		everywhere := uses[p.title] > 1 && 2*uses[p.title] > len(s.pages)
		onlyAffix := p.title == shared.site.text
		if rest, ok := strings.CutSuffix(p.title, suffix); ok && suffix != "" && rest != "" {
			p.title = strings.TrimRight(rest, "|-–—·•:» ")
		} else if !p.ownTitle {
			p.title = s.ownPart(p, shared, own)
		}
		if !p.ownTitle && (everywhere || onlyAffix || p != s.home && p.title == own) {
			p.title, p.retitled = cmp.Or(p.headingBesides(p.title), p.nav.Label(), p.title), true
		}
		if !p.ownTitle && (p.title == "<no title>" || p == s.home && slices.Contains(generatedFronts, p.title)) {
			p.title = ""
		}
		p.title = cmp.Or(p.title, p.heading, p.nav.Label(), p.titleFromPath(), s.name)
	}
	return nil
}

func (s *site) titleSuffix() string { return plaintext.Line(s.opts.TitleSuffix) }

func (s *site) ownPart(p *page, shared affixes, name string) string {
	title := shared.strip(p, name)
	switch {
	case p != s.home || name == "" || shared.site.prefix:
	case isTail(title, name): // "2.0 Documentation"
		return cmp.Or(p.heading, name)
	case title != p.title && strings.HasPrefix(p.title, name) && !strings.HasPrefix(title, name): // "Acme | Fast widgets"
		return name
	}
	return title
}

func isTail(part, whole string) bool {
	return part != "" && strings.HasSuffix(strings.ToLower(whole), " "+strings.ToLower(part))
}

func (p *page) headingBesides(title string) string {
	if p.heading == title {
		return ""
	}
	return p.heading
}

func (p *page) titleFromPath() string {
	if parts := p.parts(); len(parts) > 0 {
		return humanize(parts[len(parts)-1])
	}
	return ""
}

// tellTitlesApart gives the pages of a section that share a title the first of
// these that differs between them: the H1, the title above them, a part of the path.
func (s *site) tellTitlesApart() {
	for _, section := range s.sections {
		for _, rename := range []func([]*page){byHeading, byParent, byPath, byNumber} {
			for _, equal := range equalTitles(section.pages) {
				rename(equal)
			}
		}
	}
}

func equalTitles(pages []*page) [][]*page {
	first := make(map[string]*page, len(pages))
	sets := map[*page][]*page{}
	for _, p := range pages {
		if other := first[p.title]; other == nil {
			first[p.title] = p
		} else if sets[other] == nil {
			sets[other] = []*page{other, p}
		} else {
			sets[other] = append(sets[other], p)
		}
	}
	var all [][]*page
	for _, p := range pages {
		if sets[p] != nil {
			all = append(all, sets[p])
		}
	}
	return all
}

// differ reports whether a feature tells at least two of the pages apart.
func differ(pages []*page, feature func(*page) string) bool {
	first := feature(pages[0])
	return slices.ContainsFunc(pages, func(p *page) bool { return feature(p) != first })
}

func byHeading(pages []*page) {
	if !differ(pages, func(p *page) string { return p.heading }) {
		return
	}
	for _, p := range pages {
		if !p.ownTitle {
			p.title = cmp.Or(p.heading, p.title)
		}
	}
}

func byParent(pages []*page) {
	if differ(pages, func(p *page) string { return p.parent }) {
		qualify(pages, func(_ int, p *page) string {
			if p.parent == prose.Unnumbered(p.title) {
				return ""
			}
			return p.parent
		})
	}
}

// byPath qualifies each title with what is left of its path between the parts that all share.
func byPath(pages []*page) {
	paths := make([][]string, len(pages))
	for i, p := range pages {
		paths[i] = p.parts()
		if _, query, ok := strings.Cut(p.url, "?"); ok {
			paths[i] = append(paths[i], query)
		}
	}
	for _, fromEnd := range []bool{false, true} {
		for sharePart(paths, fromEnd) {
			for i, path := range paths {
				if paths[i] = path[1:]; fromEnd {
					paths[i] = path[:len(path)-1]
				}
			}
		}
	}
	qualify(pages, func(i int, _ *page) string { return plaintext.Line(strings.Join(paths[i], "/")) })
}

func sharePart(paths [][]string, fromEnd bool) bool {
	part := func(path []string) string {
		if fromEnd {
			return path[len(path)-1]
		}
		return path[0]
	}
	return !slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 || part(path) != part(paths[0]) })
}

func byNumber(pages []*page) {
	qualify(pages[1:], func(i int, _ *page) string { return strconv.Itoa(i + 2) })
}

func qualify(pages []*page, with func(int, *page) string) {
	for i, p := range pages {
		if text := with(i, p); text != "" && !p.ownTitle {
			p.title += " (" + text + ")"
		}
	}
}
