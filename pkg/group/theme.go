package group

import (
	"fmt"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/theme"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// applyTheme takes out of each page what the site's theme repeats, and puts back
// what extraction removed on a guess and only that page has. A post gains its byline.
func (s *site) applyTheme(pages []*page) {
	pages = filter(pages, func(p *page) bool { return p.size > 0 })
	surveys := make([]*theme.Page, len(pages))
	for i, p := range pages {
		surveys[i], p.theme.RestoresNothing = p.theme, s.isEdited
	}
	s.store.check(theme.Judge(&s.store.spool, surveys))
	onEveryCore(filter(pages, func(p *page) bool { return p.theme.Changes() || p.date != "" }), func(p *page) {
		record, err := p.theme.Apply(s.store.get(p.record), func(block string) {
			if s.opts.explains {
				p.trimmed = append(p.trimmed, fmt.Sprintf("%.70q", plaintext.Line(block)))
			}
		})
		s.store.check(err)
		if p.notes == "" {
			p.Lead = prose.Lead(record.Text(stream.Markdown), p.subject(nil))
		}
		p.record = s.store.put(s.withByline(record, p))
	})
}
