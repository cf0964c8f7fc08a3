package group

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/config"
)

// matchLinks turns the configured links into entries. One that was crawled too
// is that page, with the configured place and words.
func (s *site) matchLinks() {
	if len(s.opts.Sections)+len(s.opts.Optional) == 0 {
		return
	}
	byPlace := make(map[string]*page, len(s.pages))
	for _, p := range slices.Backward(s.pages) {
		byPlace[nav.Place(p.key)] = p
	}
	base := s.linkBase()
	listed := map[string]bool{}
	for _, section := range append(slices.Clip(s.opts.Sections), config.Section{Title: optionalSection, Links: s.opts.Optional}) {
		for _, link := range section.Links {
			p := &page{url: strings.TrimSpace(link.URL)}
			if u, err := address.Resolve(base, link.URL); err == nil {
				p.url = u.String()
				if key := address.Key(u); u.Fragment == "" || address.IsRoute(u.Fragment) {
					p = cmp.Or(s.byKey[key], byPlace[nav.Place(key)], p)
				}
			}
			if listed[p.url] {
				continue
			}
			listed[p.url] = true
			p.configure(section.Title, link)
			s.links = append(s.links, p)
		}
	}
}

func (p *page) configure(section string, link config.Link) {
	p.configured, p.unlisted, p.section, p.depth, p.why = true, false, plaintext.Line(section), 1, "a configured link"
	p.notes = cmp.Or(link.Notes, p.notes)
	if link.Title != "" {
		p.title, p.ownTitle = link.Title, true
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
		if matches(group, p) {
			return &s.opts.Groups[i]
		}
	}
	return nil
}

func matches(group config.Group, p *page) bool {
	u := parseURL(p.url)
	return address.MatchAny(group.Match, u.RequestURI()) ||
		address.IsRoute(u.Fragment) && address.MatchAny(group.Match, u.RequestURI()+"#"+u.EscapedFragment())
}
