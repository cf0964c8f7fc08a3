package group

import (
	"cmp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A line describes none of its pages once this many share it. Sentences of the
// text are more often equal by chance than descriptions are.
const (
	manyDescribed = 3
	manyPages     = 5
)

// settleText finds the boilerplate, and then each page's notes.
func (s *site) settleText() error {
	s.findBoilerplate()
	s.dropSharedDescriptions()
	// What stands in for a stock sentence is often another.
	const rounds = 2
	stock := map[string]bool{s.name: true}
	isStock := func(line string) bool { return stock[line] }
	for round := range rounds {
		s.findStockLeads(stock)
		for _, p := range s.pages {
			if p.notes != "" || p.description != "" || !stock[p.lead.Text] && (round > 0 || !p.trim.MayHold(p.lead)) {
				continue
			}
			if err := s.rereadLead(p, isStock); err != nil {
				return err
			}
		}
	}
	if p := s.home; p != nil && s.tagline != "" && (p.lead.IsList || p.lead.Text == "") && p.title != s.tagline {
		p.lead = prose.Line{Text: prose.Shorten(s.tagline)}
	}
	for _, p := range s.pages {
		p.notes = cmp.Or(p.notes, p.description, p.lead.Text)
	}
	return nil
}

// findStockLeads adds the sentences that open many pages. Pages with one title
// count once: the same chapter in the manuals of five products may well open alike.
func (s *site) findStockLeads(stock map[string]bool) {
	uses := map[string]int{}
	counted := map[[2]string]bool{}
	for _, p := range s.pages {
		use := [2]string{p.lead.Text, p.title}
		if p.lead.Text == "" || counted[use] {
			continue
		}
		counted[use] = true
		if uses[p.lead.Text]++; uses[p.lead.Text] == manyPages {
			stock[p.lead.Text] = true
		}
	}
}

func (s *site) findBoilerplate() {
	var written []*page
	var edges []prose.Edges
	for _, p := range s.pages {
		if p.size > 0 {
			written, edges = append(written, p), append(edges, p.edges)
		}
	}
	for i, trim := range prose.Boilerplate(edges) {
		written[i].trim, written[i].edges = trim, prose.Edges{}
	}
}

// dropSharedDescriptions leaves the site-wide description to the home page alone.
func (s *site) dropSharedDescriptions() {
	counts := map[string]int{}
	for _, p := range s.pages {
		counts[p.description]++
	}
	siteWide := s.head().Description
	if s.home != nil && s.home.description == siteWide && s.home.hasIdleDescription() {
		s.info.Home.Description = ""
	}
	for _, p := range s.pages {
		uses := counts[p.description]
		isShared := p != s.home && (p.description == siteWide || uses >= manyDescribed || uses > 1 && 2*uses > len(s.pages))
		if isShared || p.hasIdleDescription() {
			p.description = ""
		}
	}
}

// hasIdleDescription recognises the title again, alone or after a template's keywords.
func (p *page) hasIdleDescription() bool {
	keywords, ok := strings.CutSuffix(p.description, ", "+p.title)
	return isSame(p.description, p.title) && !p.retitled || ok && strings.Count(keywords, ", ") >= strings.Count(keywords, " ")
}

// rereadLead looks again where the first look may have found what many pages
// say. A page that has nothing else keeps that, unless it is boilerplate.
func (s *site) rereadLead(p *page, isStock func(string) bool) error {
	record, err := s.get(p.line)
	if err != nil {
		return err
	}
	markdown := p.trim.Apply(record.Text(stream.Markdown))
	if !p.findLead(markdown, isStock) && p != s.home {
		p.findLead(markdown, nil)
	}
	return nil
}

func (p *page) findLead(markdown string, isStock func(string) bool) bool {
	p.lead = prose.Lead(markdown, func(line string) bool {
		return isSame(line, p.title) || isSame(line, p.heading) || isStock != nil && isStock(line)
	})
	p.lead.Text = strings.Clone(p.lead.Text)
	return p.lead.Text != ""
}
