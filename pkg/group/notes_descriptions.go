package group

import (
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/prose"
)

// A meta description describes none of its pages once this many share it.
const manyDescribed = 3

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

// dropGeneratedDescriptions keeps those that somebody wrote. The others are a template filled
// with the page's name, or the start of its text, cut off wherever a limit fell.
func dropGeneratedDescriptions(pages []*page, home *page) {
	described := slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return p.description == "" })
	var generated []*page
	for _, using := range groupBy(described, (*page).descriptionPattern) {
		if len(using) >= manyPages || isMost(len(using), described) {
			generated = append(generated, using...)
		}
	}
	// A template that goes on with other text may still be the best that the page has.
	for start, using := range groupBy(described, (*page).wordsBeforeTitle) {
		if start != "" && len(using) >= manyPages {
			generated = append(generated, slices.DeleteFunc(using, (*page).hasNoGoodLead)...)
		}
	}
	// Where many are cut off, the others are only texts that were short enough.
	cut := slices.DeleteFunc(slices.Clone(described), func(p *page) bool { return !isCutOff(p.description) })
	const describedPerCut = 3
	if len(cut) >= manyPages && describedPerCut*len(cut) >= len(described) {
		cut = described
	}
	generated = append(generated, slices.DeleteFunc(cut, (*page).hasNoGoodLead)...)
	for _, p := range generated {
		if p != home {
			p.description = ""
		}
	}
}

// descriptionPattern is the same for "declaration: package: a, class: B" and "declaration: package: c, class: D".
func (p *page) descriptionPattern() string {
	return prose.Pattern(p.description, p.title, p.heading, p.path)
}

// wordsBeforeTitle returns "Examples using" for "Examples using Kiln: Firing, Cooling". One word may be an article.
func (p *page) wordsBeforeTitle() string {
	before, _, found := strings.Cut(p.description, " "+p.title)
	if !found || !strings.Contains(before, " ") {
		return ""
	}
	return before
}

func (p *page) hasNoGoodLead() bool { return p.lead.Source < prose.FirstSentence }

func isCutOff(description string) bool {
	description = strings.TrimSuffix(description, "]")
	return strings.HasSuffix(description, "...") || strings.HasSuffix(description, "…")
}
