package group

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// findTitles finds the site's name, and takes it out of the titles.
func (s *site) findTitles() {
	homeTitle := s.homeHead().Title
	shared := affixesOf(s.pages, homeTitle)
	own := s.ownName(shared)
	s.chooseName(own)
	s.tagline = taglineIn(homeTitle, own)
	suffix := plaintext.Line(s.opts.TitleSuffix)
	for _, pages := range groupBy(s.pages, projectOf) {
		if s.isHost() {
			shared = affixesOf(pages, "")
		}
		using := groupBy(pages, titleOf)
		for _, p := range filter(pages, func(p *page) bool { return !p.userTitle || !p.configured }) {
			written := p.title
			if rest, ok := strings.CutSuffix(p.title, suffix); ok && suffix != "" && rest != "" {
				p.title = strings.TrimRight(rest, separatorSigns)
			} else if !p.userTitle {
				p.title = s.ownPart(p, shared, own)
			}
			if !p.userTitle {
				isSiteWide := isMost(len(using[written]), pages) || written == shared.site.text
				s.mendTitle(p, written, own, isSiteWide)
			}
		}
	}
}

// ownPart returns a page's title without the site's part of it.
func (s *site) ownPart(p *page, shared affixes, name string) string {
	title := shared.strip(p, name)
	switch {
	case p != s.home || name == "" || shared.site.prefix:
	case isTail(title, name): // "2.0 Documentation"
		return cmp.Or(p.heading, name)
	case strings.HasPrefix(p.title, name) && !strings.HasPrefix(title, name): // "Acme | Fast widgets"
		return name
	}
	return title
}

// mendTitle replaces a title that does not name its page. Written is the title with the site's
// name still in it. IsSiteWide says that most pages have that title, or that it is only their affix.
func (s *site) mendTitle(p *page, written, siteName string, isSiteWide bool) {
	if isSiteWide || p.title == siteName && p != s.home {
		p.title = s.inPlaceOfSiteName(p)
	}
	if s.hasNoTitle(p) {
		if p.heading == written || p.heading == p.title { // the generator's title again
			p.heading = ""
		}
		p.title = ""
	}
	p.title = p.asAuthorWrote()
	isSlogan := isHeadline(p.title) || strings.HasSuffix(p.title, ".") // "Plan. Build. Ship."
	if p == s.home && p.nav.Label() == "" && isSlogan && p.title != siteName {
		s.tagline, p.title = cmp.Or(s.tagline, p.title), s.name // a landing page's slogan
	}
	p.untitled = cmp.Or(p.title, p.heading, p.nav.Label()) == ""
	p.title = cmp.Or(p.title, p.heading, p.nav.Label(), humanize(p.lastPart()), s.name)
}

// inPlaceOfSiteName returns the H1 or the sidebar's label for a page whose title is only the site's name.
func (s *site) inPlaceOfSiteName(p *page) string {
	if p == s.home && p.title != "" && strings.HasPrefix(plaintext.Letters(p.heading), plaintext.Letters(p.title)) {
		return p.title // the H1 is the name too, with a tagline run on
	}
	if p.heading != "" && p.heading != p.title && !wording.MenuTitle.MatchesExactly(p.heading) {
		return p.heading
	}
	return cmp.Or(p.label(), p.title)
}

// label returns what the sidebar calls the page, or "" if that is only its title and a count of posts: "News (12)".
func (p *page) label() string {
	if strings.HasPrefix(p.nav.Label(), p.title+" (") {
		return ""
	}
	return p.nav.Label()
}

// asAuthorWrote returns the H1 or the sidebar's label for a title that a generator has made
// of the file's name, as "quick_start", or that is the H1 in another case, as "Api keys", or with backticks.
func (p *page) asAuthorWrote() string {
	isSlug := p.title == strings.ToLower(p.title) && isSame(p.title, p.lastPart()) && !p.IsDefinition
	unmarked := strings.ReplaceAll(p.title, "`", "")
	isRecased := strings.EqualFold(p.heading, unmarked) && p.heading != strings.ToUpper(p.heading)
	switch {
	case p.heading != "" && p.heading != p.title && (isSlug || isRecased):
		return p.heading
	case isSlug:
		return cmp.Or(p.label(), p.title)
	}
	return p.title
}

// hasNoTitle recognises what a generator writes for a missing title, and the name of the file index.html.
func (s *site) hasNoTitle(p *page) bool {
	isFrontFiller := p.title == "Index" || slices.Contains(p.generator.NoFrontTitles, p.title)
	isFileName := p.title == "index" && strings.HasSuffix(strings.TrimSuffix(p.path, "index.html"), "/")
	return isFileName || slices.Contains(p.generator.NoTitles, p.title) || p == s.home && isFrontFiller
}

func isTail(part, whole string) bool {
	return part != "" && strings.HasSuffix(strings.ToLower(whole), " "+strings.ToLower(part))
}

// tellTitlesApart gives the pages of a section that share a title the first of these that differs between them:
// the H1, the sidebar's label, the title above them, a part of the path, a number.
func (s *site) tellTitlesApart() {
	for _, x := range s.sections {
		byHeading, byLabel := renameBy(x.pages, func(p *page) string { return p.heading }), renameBy(x.pages, (*page).label)
		for _, rename := range []func([]*page){byHeading, byLabel, renameByParent, renameByPath, renameByNumber} {
			for _, equal := range groupBy(x.pages, titleOf) {
				if len(equal) > 1 {
					rename(equal)
				}
			}
		}
	}
}

// qualify adds a text to the title, in brackets.
func (p *page) qualify(text string) {
	if text != "" && !p.userTitle {
		p.title += " (" + text + ")"
	}
}

// renameBy gives a page its other name, if no other page of the section has that.
// A name that a series shares, such as "Tutorial", only qualifies the title.
func renameBy(section []*page, name func(*page) string) func([]*page) {
	using := groupBy(section, name)
	return func(pages []*page) {
		among := groupBy(pages, name)
		for _, p := range pages {
			switch {
			case p.userTitle || name(p) == "" || isSame(name(p), p.title):
			case len(using[name(p)]) == 1:
				p.title = name(p)
			case len(among[name(p)]) == 1:
				p.qualify(name(p))
			}
		}
	}
}

func renameByParent(pages []*page) {
	differ := slices.ContainsFunc(pages, func(p *page) bool { return p.parent != pages[0].parent })
	for _, p := range pages {
		if differ && p.parent != prose.Unnumbered(p.title) {
			p.qualify(p.parent)
		}
	}
}

// renameByPath qualifies each title with what is left of its path between the parts that all share.
func renameByPath(pages []*page) {
	paths := make([][]string, len(pages))
	for i, p := range pages {
		paths[i] = slices.Clone(p.parts)
		if _, query, ok := strings.Cut(p.url, "?"); ok {
			paths[i] = append(paths[i], query)
		}
	}
	for range 2 { // the shared start, and then the shared end
		shared := 0
		differs := func(parts []string) bool { return len(parts) == shared || parts[shared] != paths[0][shared] }
		for !slices.ContainsFunc(paths, differs) {
			shared++
		}
		for i := range paths {
			paths[i] = paths[i][shared:]
			slices.Reverse(paths[i])
		}
	}
	for i, p := range pages {
		p.qualify(plaintext.Line(strings.Join(paths[i], "/")))
	}
}

func renameByNumber(pages []*page) {
	for i, p := range pages[1:] {
		p.qualify(strconv.Itoa(i + 2))
	}
}
