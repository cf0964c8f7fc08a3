package group

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/config"
)

// matchLinks turns the configured links into entries. One that was crawled too
// is that page, with the configured place and words.
func (s *site) matchLinks() (links []*page) {
	byPlace := make(map[string]*page, len(s.pages))
	for _, p := range slices.Backward(s.pages) {
		byPlace[address.Place(p.key)] = p
	}
	base, listed := s.linkBase(), map[string]bool{}
	optional := config.Section{Title: optionalSection, Links: s.opts.Optional}
	for _, section := range append(slices.Clip(s.opts.Sections), optional) {
		for _, link := range section.Links {
			p := &page{url: strings.TrimSpace(link.URL)}
			if u, err := address.Resolve(base, link.URL); err == nil {
				p.url = u.String()
				if key := address.Key(u); u.Fragment == "" || address.IsRoute(u.Fragment) {
					p = cmp.Or(s.byKey[key], byPlace[address.Place(key)], p)
				}
			}
			if !listed[p.url] {
				listed[p.url] = true
				p.configure(section.Title, link)
				links = append(links, p)
			}
		}
	}
	return links
}

func (p *page) configure(section string, link config.Link) {
	p.configured, p.unlisted, p.userSection, p.depth = true, false, plaintext.Line(section), 1
	p.notes = cmp.Or(link.Notes, p.notes)
	if link.Title != "" {
		p.title, p.userTitle = link.Title, true
	}
}

// linkBase returns nil where there is no site: relative links then stay as they are.
func (s *site) linkBase() *url.URL {
	base, err := address.Typed(cmp.Or(s.info.URL, s.opts.Site))
	if err != nil {
		return nil
	}
	return address.Clean(base.JoinPath("/"))
}

func (s *site) groupOf(p *page) *config.Group {
	for i, group := range s.opts.Groups {
		if p.matchesAny(group.Match...) {
			return &s.opts.Groups[i]
		}
	}
	return nil
}

func (p *page) matchesAny(patterns ...string) bool {
	u := parseURL(p.url)
	return address.MatchAny(patterns, u.RequestURI()) ||
		address.IsRoute(u.Fragment) && address.MatchAny(patterns, u.RequestURI()+"#"+u.EscapedFragment())
}
