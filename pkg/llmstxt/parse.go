package llmstxt

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// Parse reads an llms.txt file, and never fails: what has no place in a
// [Document], such as prose within a section, is left out. Links in nested
// lists join their section's. URLs stay as they were written.
func Parse(text string) Document {
	p := parser{file: strings.TrimPrefix(text, llmsfile.BOM)}
	for block := range llmsfile.Blocks(p.file) {
		switch {
		case block.Kind == markdown.Heading && block.Level == 2:
			p.doc.Sections = append(p.doc.Sections, Section{Title: markdown.Title(block.Text.Of(p.file))})
		case len(p.doc.Sections) > 0:
			p.addLink(block)
		case !block.Nested && block.Kind != markdown.FrontMatter:
			p.addToHead(block)
		}
	}
	p.doc.Details = trimBlankLines(p.base + p.details.Of(p.file))
	return p.doc
}

type parser struct {
	file               string
	doc                Document
	titled, summarized bool
	details            markdown.Span
	base               string // a Base URL line above the details
}

func (p *parser) addToHead(block markdown.Block) {
	wantsSummary := p.titled && !p.summarized && p.details.End == 0
	switch {
	case block.Kind == markdown.Heading && block.Level == 1 && !p.titled:
		p.doc.Title, p.titled, p.details = markdown.Title(block.Text.Of(p.file)), true, markdown.Span{}
	case wantsSummary && block.Kind == markdown.Quote:
		p.doc.Summary, p.summarized = llmsfile.QuoteText(p.file, block), true
		if url, found := llmsfile.BaseURL(p.file, block); found {
			p.base = "Base URL: " + url.Of(p.file) + "\n\n"
		}
	case wantsSummary && llmsfile.IsBaseURL(p.file, block):
		p.base += block.Text.Of(p.file) + "\n\n"
	case p.details.End == 0:
		p.details = block.Whole
	default:
		p.details.End = block.Whole.End
	}
}

func (p *parser) addLink(block markdown.Block) {
	if block.Kind != markdown.Item {
		return
	}
	if link, err := markdown.ScanLink(p.file, block.Text); err == nil {
		section := &p.doc.Sections[len(p.doc.Sections)-1]
		section.Links = append(section.Links, Link{link.Title(p.file), link.URL(p.file), llmsfile.Notes(p.file, link)})
	}
}
