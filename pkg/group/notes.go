package group

import (
	"cmp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A line describes none of its pages once this many share it. Sentences of the
// text are more often equal by chance than descriptions are.
const (
	manyDescribed = 3
	manyPages     = 5
)

// findNotes settles each page's text, and then finds its notes.
func (s *site) findNotes(pages []*page) error {
	// A page's first reading may have come before its generator was known.
	if err := s.rereadLeads(pages, nil, func(p *page) bool { return p.generator.IsNotice(p.lead.Text) }); err != nil {
		return err
	}
	if err := s.applyTheme(pages); err != nil {
		return err
	}
	s.dropSharedDescriptions(pages)
	const rounds = 2 // what stands in for a stock sentence is often another
	stock := map[string]bool{s.name: true}
	for range rounds {
		addStockLeads(stock, pages)
		isPoor := func(p *page) bool { return stock[p.lead.Text] && p.notes == "" && p.description == "" }
		if err := s.rereadLeads(pages, stock, isPoor); err != nil {
			return err
		}
	}
	hasTagline := s.home != nil && s.tagline != "" && s.tagline != s.home.title
	if hasTagline && (s.home.lead.IsList || s.home.lead.Text == "") {
		s.home.lead = prose.Line{Text: prose.Shorten(s.tagline)}
	}
	for _, p := range pages {
		p.notes = cmp.Or(p.notes, p.description, p.lead.Text)
	}
	return nil
}

// addStockLeads adds the sentences that open many pages. Pages with one title
// count once: the same chapter in the manuals of five products may well open alike.
func addStockLeads(stock map[string]bool, pages []*page) {
	for text, using := range groupBy(pages, func(p *page) string { return p.lead.Text }) {
		if text != "" && len(using) >= manyPages && len(groupBy(using, titleOf)) >= manyPages {
			stock[text] = true
		}
	}
}

// dropSharedDescriptions leaves the site-wide description to the home page alone.
func (s *site) dropSharedDescriptions(pages []*page) {
	using := groupBy(pages, func(p *page) string { return p.description })
	siteWide := s.homeHead().Description
	if s.home != nil && s.home.description == siteWide && s.home.describesOnlyTitle() {
		s.info.Home.Description = ""
	}
	for _, p := range pages {
		uses := len(using[p.description])
		isShared := p.description == siteWide || uses >= manyDescribed || isMost(uses, pages)
		if isShared && p != s.home || p.describesOnlyTitle() {
			p.description = ""
		}
	}
}

// describesOnlyTitle recognises the title again, alone or after a template's keywords.
func (p *page) describesOnlyTitle() bool {
	keywords, endsInTitle := strings.CutSuffix(p.description, ", "+p.title)
	isKeywords := endsInTitle && strings.Count(keywords, ", ") >= strings.Count(keywords, " ")
	return isKeywords || isSame(p.description, p.title) && !p.retitled
}

// rereadLeads reads the text of each page again whose lead is poor. A page that
// has only a stock sentence keeps it.
func (s *site) rereadLeads(pages []*page, stock map[string]bool, isPoor func(*page) bool) error {
	for _, p := range pages {
		if !isPoor(p) {
			continue
		}
		record, err := s.store.get(p.record)
		if err != nil {
			return err
		}
		markdown := record.Text(stream.Markdown)
		p.lead = p.leadIn(markdown, stock)
		if p.lead.Text == "" && p != s.home {
			p.lead = p.leadIn(markdown, nil)
		}
	}
	return nil
}

// leadIn returns the first line of the page's text that says something and is no stock sentence.
func (p *page) leadIn(markdown string, stock map[string]bool) prose.Line {
	generator := cmp.Or(p.generator, profile.None)
	lead := prose.Lead(markdown, func(line string) bool {
		return stock[line] || isSame(line, p.title) || isSame(line, p.heading) || generator.IsNotice(line)
	})
	lead.Text = strings.Clone(lead.Text)
	return lead
}
