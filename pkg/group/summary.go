package group

import (
	"cmp"
	"slices"

	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// findSummary looks for the line that says what the site is about: the home page's description, else a sentence
// there that defines the name or opens the page, else a tagline, else a definition on an introductory page.
// The line is also the home page's note.
func (s *site) findSummary(pages []*page) {
	home := cmp.Or(s.home, &page{})
	description, head := home.Description, s.info.Home.Description
	// One that other pages have too is the site's own, even where the home page opens with those words.
	isSiteWide := slices.ContainsFunc(pages, func(p *page) bool { return p != home && p.rawDescription == head })
	switch own := home.rawDescription; {
	case head != "" && (isSiteWide || head != own):
		description, _ = prose.Written(s.homeHead().Description, nil)
	case prose.EndsSentence(own) && isSame(own, home.heading): // a generator that copies the headline adds no full stop
		description, _ = prose.Written(own, nil)
	}
	if s.summary = s.ifInformative(description); s.summary != "" {
		home.Description = cmp.Or(s.ifInformative(home.Description), s.summary)
		return
	}
	opening := map[prose.Strength]string{} // the sentence that opens the home page, under its strength
	if home.Lead.IsFirst {
		opening[home.Lead.Strength] = s.ifInformative(home.Lead.Text)
	}
	s.summary = cmp.Or(s.definitionIn(home), opening[prose.Strong], s.ifInformative(s.tagline))
	for _, p := range s.introductions(pages) {
		if s.summary == "" {
			s.summary = s.definitionIn(p)
		}
	}
	// A headline, such as "Everything that a potter needs", is the last resort.
	headline := home.heading
	if slices.Contains(home.Topics.Headings, home.rawDescription) {
		headline = home.rawDescription
	}
	s.summary = cmp.Or(s.summary, opening[prose.Weak], s.ifInformative(headline))
	home.Description = s.summary
}

// ifInformative returns "" for a line that adds nothing to the name, as "Documentation for Acme" and "module index" do.
func (s *site) ifInformative(line string) string {
	if prose.IsLabel(line) || prose.NamesSite(line, s.name) {
		return ""
	}
	return prose.Shorten(line, prose.MaxLength)
}

// definitionIn returns the sentence with which a page says what the site is, or "".
func (s *site) definitionIn(p *page) string {
	subject := p.subject(nil)
	subject.Title = s.name
	return prose.Definition(s.textOf(p), subject)
}

// introductions returns the few pages that are likely to say what the site is: those with a title such as
// "What is Acme?" or "Overview", the highest first, and then the first that the home page links to.
func (s *site) introductions(pages []*page) []*page {
	const most = 6 // of each
	found := filter(pages, func(p *page) bool {
		title := prose.Unnumbered(p.title)
		isIntro := wording.FrontPageTitle.Matches(title) && len(p.parts) == 1 ||
			wording.IntroHeading.Matches(title) && !p.nav.IsNested()
		isNext := s.home != nil && s.home.nav.LeadsTo(p.nav)
		return p != s.home && (isIntro || isNext || wording.AboutTitle.Matches(title))
	})
	slices.SortStableFunc(found, func(a, b *page) int { return len(a.parts) - len(b.parts) })
	linked := s.homeLinks()
	return append(found[:min(len(found), most)], linked[:min(len(linked), most)]...)
}
