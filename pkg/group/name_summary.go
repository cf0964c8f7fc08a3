package group

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// describeHome finds the home page's line, which is about the whole site. Beneath its introduction
// a home page has news and cards, so a sentence from there must start with the site's name.
func (s *site) describeHome(pages []*page) error {
	home := s.home
	if home == nil || home.notes != "" || s.homeDescription() != "" {
		return nil
	}
	home.description = ""
	if home.lead.Source == prose.Purpose ||
		home.lead.IsStrong() && !prose.IsNews(home.lead.Text, home.subjectTitle()+s.name) {
		return nil
	}
	line, err := s.definitionIn(home)
	if line == "" && s.tagline != home.title {
		line = prose.Shorten(s.tagline)
	}
	if line == "" && (home.lead.IsStrong() || home.lead.Source == prose.FirstSentence) {
		return err
	}
	for _, p := range s.introductions(pages) {
		if line == "" && wording.BookDescription.Matches(p.lead.Text) {
			line = p.lead.Text
		}
		if line == "" && err == nil {
			line, err = s.definitionIn(p)
		}
	}
	if line == "" && !prose.IsLabel(prose.Pattern(home.heading, s.name)) {
		line = prose.Shorten(home.heading) // a headline, which says more than the name
	}
	if line != "" {
		home.lead = prose.Line{Text: line, Source: prose.OnSubject}
	}
	return err
}

// definitionIn returns the sentence with which a page says what the site is, or "".
func (s *site) definitionIn(p *page) (string, error) {
	record, err := s.store.get(p.record)
	if err != nil {
		return "", err
	}
	subject := p.subject(nil)
	subject.Title, _ = wording.ManualTitle.CutSuffix(s.name)
	return strings.Clone(prose.Definition(record.Text(stream.Markdown), subject)), nil
}

// introductions returns the few pages that are likely to say what the site is, those at its top first.
func (s *site) introductions(pages []*page) []*page {
	const most = 4
	found := slices.DeleteFunc(slices.Clone(pages), func(p *page) bool {
		title := prose.Unnumbered(p.title)
		introduces := wording.IntroHeading.Matches(title) || wording.AboutTitle.Matches(title)
		return p == s.home || !introduces || p.nav.IsNested() && !s.home.nav.LeadsTo(p.nav)
	})
	slices.SortStableFunc(found, func(a, b *page) int { return len(a.parts) - len(b.parts) })
	return found[:min(len(found), most)]
}

// findSummary falls back on the home page's line, and then on that of the
// page that the reader is led to: a book's title page often has no sentence.
func (s *site) findSummary() string {
	summary := cmp.Or(s.opts.Summary, s.info.Summary, s.opts.summary, s.homeDescription())
	if summary != "" || len(s.pages) == 0 {
		return summary
	}
	home := cmp.Or(s.home, &page{})
	if home.lead.IsStrong() || home.lead.Source == prose.FirstSentence {
		return home.lead.Text
	}
	next := firstPage(s.pages, func(p *page) bool { return s.home != nil && home.nav.LeadsTo(p.nav) })
	if next != nil && next.notes != "" && (next.description != "" || next.lead.IsStrong()) {
		return next.notes
	}
	if !home.lead.IsList() {
		s.opts.Warn.Send("--summary sets it", "the home page gives no summary of the site")
		return ""
	}
	s.opts.Warn.Send("--summary sets it", "the home page gives no summary of the site, so its topics stand in")
	return home.lead.Text
}

// homeDescription returns "" for a description that is a generator's label, such as "module index".
func (s *site) homeDescription() string {
	description := s.homeHead().Description
	if prose.IsLabel(description) {
		return ""
	}
	return description
}
