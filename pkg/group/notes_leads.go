package group

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/memo"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// commonLines is what many of a site's pages say.
type commonLines struct {
	stock    map[string]bool // sentences, word for word
	patterns map[uint64]bool // sentences and headings, up to numbers and the words of their pages' titles
}

// add takes the sentences that open many pages. Pages with one title count once:
// the same chapter in the manuals of five products may well open alike.
func (c *commonLines) add(pages []*page) {
	isMany := func(using []*page) bool { return len(using) >= manyPages && len(groupBy(using, titleOf)) >= manyPages }
	for text, using := range groupBy(pages, func(p *page) string { return p.lead.Text }) {
		if text != "" && isMany(using) {
			c.stock[text] = true
		}
	}
	for pattern, using := range groupBy(pages, func(p *page) uint64 { return p.patternOf(p.lead.Text) }) {
		if isMany(using) {
			c.patterns[pattern] = true
		}
	}
}

// addHeadings takes those of a template, such as "Parameters" and "See also". A large
// site needs more uses for that, since its authors choose the same heading by chance.
func (c *commonLines) addHeadings(pages []*page) {
	const pagesPerUse = 500
	uses := map[uint64]int{}
	for _, p := range pages {
		for _, pattern := range p.noteHints.Headings {
			uses[pattern]++
			if uses[pattern] >= max(manyPages, len(pages)/pagesPerUse) {
				c.patterns[pattern] = true
			}
		}
	}
}

// digest is equal for two runs that have found the same lines.
func (c *commonLines) digest() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %d", slices.Sorted(maps.Keys(c.stock)), slices.Sorted(maps.Keys(c.patterns)))
	return string(sum.Sum(nil))
}

// improveLeads reads a page again if its first reading, which knew nothing of
// the other pages, found no strong line or one that many of them have.
func (s *site) improveLeads(pages []*page) error {
	const rounds = 2 // what stands in for a stock sentence is often another
	common := &commonLines{map[string]bool{s.name: true}, map[uint64]bool{}}
	common.addHeadings(pages)
	for round := range rounds {
		common.add(pages)
		digest := common.digest()
		err := onEveryCore(pages, func(p *page) error {
			isCommon := common.stock[p.lead.Text] && !p.noteHints.IsDefinition ||
				p.lead.Source == prose.OnSubject && common.patterns[p.patternOf(p.lead.Text)]
			// Its generator may not have been known at the first reading.
			isPoor := !p.lead.IsStrong() || p.generator.IsNotice(p.lead.Text)
			if p.notes == "" && (isCommon || isPoor && round == 0) {
				return s.rereadLead(p, common, round, digest)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// rereadLead takes the lead from the cache, unless the page or what is common has changed.
func (s *site) rereadLead(p *page, common *commonLines, round int, digest string) error {
	record, err := s.store.get(p.record)
	if err != nil {
		return err
	}
	isHome, generator := p == s.home, cmp.Or(p.generator, profile.None).Name
	entry := s.store.cache.Entry([]string{p.url, strconv.Itoa(round)},
		record.Raw(string(stream.Markdown)), record.Raw(anchor.SymbolsField), digest, p.title, p.heading,
		generator, fmt.Sprint(isHome, p.noteHints.IsDefinition, p.noteHints.HasDefinitions))
	p.lead = memo.Recall(entry, func() prose.Line { return p.leadAmong(common, record, isHome) })
	return nil
}

// leadAmong looks at the page's topics too. A page that has only a stock sentence keeps it.
func (p *page) leadAmong(common *commonLines, record stream.Record, isHome bool) prose.Line {
	markdown, subject := record.Text(stream.Markdown), p.subject(common)
	blocks := prose.Skim(markdown)
	subject.Subheadings = prose.Subheadings(blocks)
	for _, symbol := range anchor.Symbols(record) {
		subject.Symbols = append(subject.Symbols, symbol.Name)
	}
	if p.noteHints.IsDefinition && len(subject.Symbols) > 0 {
		subject.Symbols = subject.Symbols[1:]
	}
	lead := prose.LeadIn(markdown, blocks, subject)
	if lead.Text == "" && !isHome {
		if lead = p.leadIn(markdown, blocks); lead.Text != "" {
			lead.Source = prose.WeakSentence
		}
	}
	lead.Text = strings.Clone(lead.Text)
	return lead
}

// leadIn returns the best sentence of the page's text, with no regard to the other pages.
func (p *page) leadIn(markdown string, blocks []prose.Block) prose.Line {
	lead := prose.LeadIn(markdown, blocks, p.subject(nil))
	lead.Text = strings.Clone(lead.Text)
	return lead
}

func (p *page) subject(common *commonLines) prose.Subject {
	generator := cmp.Or(p.generator, profile.None)
	subject := prose.Subject{
		URL: p.url, Title: p.subjectTitle(),
		IsDefinition: p.noteHints.IsDefinition, HasDefinitions: p.noteHints.HasDefinitions,
	}
	subject.Unwanted = func(line string) bool {
		isStock := common != nil && common.stock[line]
		return isStock || isSame(line, p.title) || isSame(line, p.heading) || generator.IsNotice(line)
	}
	if common != nil {
		subject.IsCommon = func(line string) bool { return common.patterns[p.patternOf(line)] }
	}
	return subject
}
