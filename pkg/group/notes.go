package group

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A sentence or a heading describes none of its pages once this many share it.
const manyPages = 5

// findNotes settles each page's text, and then finds its notes.
func (s *site) findNotes(pages []*page) error {
	if err := s.applyTheme(pages); err != nil {
		return err
	}
	for _, p := range pages {
		if p != s.home {
			p.notes = cmp.Or(p.notes, p.noteHints.summary)
		}
	}
	s.dropSharedDescriptions(pages)
	if err := s.improveLeads(pages); err != nil {
		return err
	}
	dropGeneratedDescriptions(pages, s.home)
	if err := s.takeRemarks(pages); err != nil {
		return err
	}
	if err := s.describeHome(pages); err != nil {
		return err
	}
	for _, p := range pages {
		p.notes = cmp.Or(p.notes, p.description, p.lead.Text)
	}
	return nil
}

// noteHints is what a page's record says about its notes, besides its text.
type noteHints struct {
	isDefinition, hasDefinitions bool
	hasLinks                     bool
	summary                      string   // of a definition, as both its description and its text have it
	headings                     []uint64 // the patterns of its first subheadings
}

func (p *page) hintsIn(record stream.Record, blocks []prose.Block) noteHints {
	const countedHeadings = 16
	symbols, headings := anchor.Symbols(record), prose.Subheadings(blocks)
	hints := noteHints{hasDefinitions: len(symbols) > 1}
	hints.isDefinition = len(symbols) > 0 && (symbols[0].Anchor == "" || isNamedIn(p.subjectTitle(), symbols[0].Name))
	if hints.isDefinition {
		hints.summary = strings.Clone(prose.Saying(blocks, p.description))
	}
	hints.hasLinks = slices.ContainsFunc(blocks, prose.IsLinkList)
	for _, heading := range headings[:min(len(headings), countedHeadings)] {
		hints.headings = append(hints.headings, p.patternOf(heading))
	}
	return hints
}

// isNamedIn finds "json" in "json — JSON encoder", and "acme.Kiln" in "Class Kiln<T>". It does not
// find "sin" in "Using the sin and cos functions": that page is about more than its first symbol.
func isNamedIn(title, symbol string) bool {
	const within = 2 // words
	name := symbol[strings.LastIndexAny(symbol, ".:")+1:]
	words := strings.Fields(prose.Unnumbered(title))
	return slices.ContainsFunc(words[:min(len(words), within)], func(word string) bool {
		word, _, _ = strings.Cut(word, "<")
		word = strings.TrimRight(word, ":()")
		return word[strings.LastIndexAny(word, ".:")+1:] == name
	})
}

// subjectTitle is free of the site's name even before the titles are cleaned.
func (p *page) subjectTitle() string { return cmp.Or(p.heading, p.title) }

func (p *page) patternOf(line string) uint64 {
	return maphash.String(textSeed, prose.Pattern(prose.Unnumbered(line), p.subjectTitle()))
}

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
		for _, pattern := range p.noteHints.headings {
			uses[pattern]++
			if uses[pattern] >= max(manyPages, len(pages)/pagesPerUse) {
				c.patterns[pattern] = true
			}
		}
	}
}

// improveLeads reads a page again if its first reading, which knew nothing of
// the other pages, found no strong line or one that many of them have.
func (s *site) improveLeads(pages []*page) error {
	const rounds = 2 // what stands in for a stock sentence is often another
	common := &commonLines{map[string]bool{s.name: true}, map[uint64]bool{}}
	common.addHeadings(pages)
	for round := range rounds {
		common.add(pages)
		err := onEveryCore(pages, func(p *page) error {
			isCommon := common.stock[p.lead.Text] && !p.noteHints.isDefinition ||
				p.lead.Source == prose.OnSubject && common.patterns[p.patternOf(p.lead.Text)]
			// Its generator may not have been known at the first reading.
			isPoor := !p.lead.IsStrong() || p.generator.IsNotice(p.lead.Text)
			if p.notes == "" && (isCommon || isPoor && round == 0) {
				return s.rereadLead(p, common)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// rereadLead looks at the page's topics too. A page that has only a stock sentence keeps it.
func (s *site) rereadLead(p *page, common *commonLines) error {
	record, err := s.store.get(p.record)
	if err != nil {
		return err
	}
	markdown, subject := record.Text(stream.Markdown), p.subject(common)
	blocks := prose.Skim(markdown)
	subject.Subheadings = prose.Subheadings(blocks)
	for _, symbol := range anchor.Symbols(record) {
		subject.Symbols = append(subject.Symbols, symbol.Name)
	}
	if p.noteHints.isDefinition && len(subject.Symbols) > 0 {
		subject.Symbols = subject.Symbols[1:]
	}
	p.lead = prose.LeadIn(markdown, blocks, subject)
	if p.lead.Text == "" && p != s.home {
		if p.lead = p.leadIn(markdown, blocks); p.lead.Text != "" {
			p.lead.Source = prose.WeakSentence
		}
	}
	p.lead.Text = strings.Clone(p.lead.Text)
	return nil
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
		IsDefinition: p.noteHints.isDefinition, HasDefinitions: p.noteHints.hasDefinitions,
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

// takeRemarks gives a page that does not say what it is about the words beside a link to it.
// Of several pages that list it, the one in the nearest folder above it counts.
func (s *site) takeRemarks(pages []*page) error {
	wanting := map[string]*page{}
	for _, p := range pages {
		if p.notes == "" && p.description == "" && p.lead.Source < prose.Gloss && p != s.home {
			wanting[p.key] = p
		}
	}
	isWanted := func(url string) bool { return !strings.Contains(url, "#") && wanting[address.KeyOf(url)] != nil }
	type list struct {
		parent  *page
		remarks []prose.Remark
	}
	var lists []*list
	for _, parent := range pages {
		if parent.noteHints.hasLinks && len(wanting) > 0 {
			lists = append(lists, &list{parent: parent})
		}
	}
	err := onEveryCore(lists, func(l *list) error {
		text, err := s.textOf(l.parent)
		for _, remark := range ownRemarks(prose.Remarks(text, isWanted)) {
			l.remarks = append(l.remarks, prose.Remark{URL: strings.Clone(remark.URL), Text: strings.Clone(remark.Text)})
		}
		return err
	})
	nearest := map[*page]int{}
	for _, l := range lists {
		parent := l.parent
		for _, remark := range l.remarks {
			p := wanting[address.KeyOf(remark.URL)]
			nearness := parent.nearnessAbove(p)
			if nearness > nearest[p] && p != parent && !p.subject(nil).Unwanted(remark.Text) {
				p.lead, nearest[p] = prose.Line{Text: remark.Text, Source: prose.Gloss}, nearness
			}
		}
	}
	return err
}

// ownRemarks drops those that a list makes of several links, such as "Class in java.util".
func ownRemarks(remarks []prose.Remark) []prose.Remark {
	uses := map[string]int{}
	for _, remark := range remarks {
		uses[plaintext.Letters(remark.Text)]++
	}
	return slices.DeleteFunc(remarks, func(r prose.Remark) bool { return uses[plaintext.Letters(r.Text)] > 1 })
}

// nearnessAbove is 0 unless the page's folder holds the other page. It grows with the
// folder's depth, and is more for a page that is mostly a list.
func (p *page) nearnessAbove(other *page) int {
	folder := p.path[:strings.LastIndexByte(p.path, '/')+1]
	if !strings.HasPrefix(other.path, folder) {
		return 0
	}
	nearness := 1 + 2*strings.Count(folder, "/")
	if p.shape.Listing {
		nearness++
	}
	return nearness
}
