package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// maxCharacters is the largest index that the Agent-Friendly Documentation Spec passes.
const maxCharacters = 50_000

// A checker judges the blocks of one file, in order.
type checker struct {
	locator
	opts   Options
	report Report
	base   base

	started  bool     // a block has been seen
	h1       position // of the first H1
	needs    bool     // that H1 still waits for its summary
	section  position // of the latest H2
	opening  bool     // nothing has followed that H2 yet
	sections map[string]int
	links    map[string]int // the first line of each title, and of each URL
}

// Check lints the source. It makes no request and never fails.
func (s Source) Check(opts Options) Report {
	c := checker{
		locator:  locator{file: strings.TrimPrefix(s.Text, llmsfile.BOM)},
		opts:     opts,
		report:   Report{File: s.Name, Issues: []Issue{}, Sections: []Section{}, disabled: opts.Disable, origin: s.origin},
		base:     newBase(opts.BaseURL, s.origin.url),
		sections: map[string]int{},
		links:    map[string]int{},
	}
	if c.report.origin.typed == nil {
		c.report.origin.typed = c.base.url // the option's: a Base URL line has not been read yet
	}
	if address.IsHTML(s.contentType) {
		c.add(contentType, wholeFile, "the file is served as "+s.contentType+", which is often a catch-all route; serve it as text/plain")
	}
	if opts.enabled(htmlDocument) && isHTMLPage(c.file) {
		c.add(h1First, wholeFile, "the file must start with an H1, and starts with HTML")
		c.add(htmlDocument, wholeFile, "this is an HTML page, not an llms.txt file, so nothing more was checked")
		return c.report.counted()
	}
	for block := range llmsfile.Blocks(c.file) {
		c.checkBlock(block)
	}
	c.checkEnd()
	return c.report.counted()
}

var htmlStart = regexp.MustCompile(`(?is)\A(?:\s|<\?xml.*?>|<!--.*?-->)*<(?:!doctype\s+html|html|head|body|meta|title)[\s>]`)

var (
	tagStart = regexp.MustCompile(`(?i)\A<[a-z][a-z0-9-]*[\s/>]`)
	md       = regexp.MustCompile(`[\r\n](?:#+ |[-*+] \[)`)
)

// isHTMLPage also knows a page with no head, such as an application's shell: it
// has a tag at each end, and no Markdown heading or link list near its start.
func isHTMLPage(file string) bool {
	const enough = 8 << 10
	file = strings.TrimSpace(file)
	start := file[:min(len(file), enough)]
	return htmlStart.MatchString(start) || tagStart.MatchString(start) && strings.HasSuffix(file, ">") && !md.MatchString(start)
}

func (c *checker) add(rule *Rule, at position, message string) {
	c.report.Issues = appendDoubling(c.report.Issues, rule.issue(at, message))
}

// appendDoubling copies a list of millions far less often than append, which grows it by a quarter.
func appendDoubling[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

// addBefore21 adds a finding that edition 2.1 does away with.
func (c *checker) addBefore21(rule *Rule, at position, message string) {
	if c.opts.Spec != Spec21 {
		c.add(rule, at, message+" (--spec 2.1 allows it)")
	}
}

func (c *checker) inSection() bool { return len(c.report.Sections) > 0 }

func (c *checker) checkBlock(block llmsfile.Block) {
	at := c.locate(block.At)
	if !c.started && (block.Kind != llmsfile.Heading || block.Level != 1) {
		c.add(h1First, at, `the file must start with an H1, as in "# Name", and starts with `+c.describe(block))
	}
	c.started = true
	if c.needs && !llmsfile.IsBaseURL(c.file, block) {
		c.checkSummary(block)
	}
	opening := c.opening
	c.opening = opening && block.Kind == llmsfile.Comment
	switch {
	case block.Kind == llmsfile.Heading:
		c.checkHeading(block, at)
	case !c.inSection():
		c.checkBaseLine(block)
	case block.Kind == llmsfile.Item:
		c.checkItem(block)
	case block.Kind == llmsfile.Comment:
	case block.Kind == llmsfile.Paragraph && opening && !c.isMistyped(block):
		c.addBefore21(sectionContent, at, "a section holds only a list of links, and this one opens with a paragraph")
	default:
		c.add(sectionContent, at, "a section holds only a list of links, and this is "+c.describe(block))
	}
}

func (c *checker) checkSummary(block llmsfile.Block) {
	if block.Kind == llmsfile.Quote {
		c.report.Summary = llmsfile.QuoteText(c.file, block)
	}
	if c.needs = false; c.report.Summary == "" {
		c.add(noSummary, c.h1, `no summary follows the H1; add a line such as "> What this site is."`)
	}
}

func (c *checker) checkBaseLine(block llmsfile.Block) {
	if value, found := llmsfile.BaseURL(c.file, block); found {
		if err := c.base.declare(value.Of(c.file)); err != nil {
			c.add(invalidURL, c.locate(value.Start), fmt.Sprintf("the base URL %s is not usable: %v", quote(value.Of(c.file)), err))
		}
	}
}

func (c *checker) checkHeading(block llmsfile.Block, at position) {
	title := markdown.Title(block.Text.Of(c.file))
	switch {
	case block.Level == 1 && c.h1.line > 0:
		c.add(multipleH1, at, fmt.Sprintf(`%s is another H1, after the one on line %d; a section starts with "##"`, quote(title), c.h1.line))
	case block.Level == 1:
		c.report.Title, c.h1, c.needs = title, at, true
		if title == "" {
			c.add(h1Empty, at, "the H1 has no text; it should be the site's name")
		}
	case block.Level == 2:
		c.closeSection()
		c.openSection(title, at)
	case c.inSection():
		c.add(headingLevel, at, fmt.Sprintf("%s is an H%d, and only an H2 may divide the links", quote(title), block.Level))
	default:
		c.addBefore21(headingLevel, at, fmt.Sprintf("%s is an H%d, and no heading may come before the sections", quote(title), block.Level))
	}
}

func (c *checker) openSection(title string, at position) {
	c.report.Sections = appendDoubling(c.report.Sections, Section{Title: title, Line: at.line, Links: []Link{}})
	c.section, c.opening = at, true
	key := strings.ToLower(title)
	switch first, known := c.sections[key]; {
	case title == "":
		c.add(sectionTitle, at, "the H2 has no text")
	case known:
		c.add(duplicateSection, at, fmt.Sprintf("the section %s is also on line %d", quote(title), first))
	default:
		c.sections[key] = at.line
	}
}

func (c *checker) closeSection() {
	if last := len(c.report.Sections) - 1; last >= 0 && len(c.report.Sections[last].Links) == 0 {
		c.add(emptySection, c.section, "the section "+quote(c.report.Sections[last].Title)+" has no links")
	}
}

func (c *checker) checkEnd() {
	if !c.started {
		c.add(h1First, wholeFile, `the file is empty; it must start with an H1, as in "# Name"`)
	}
	if c.needs {
		c.checkSummary(llmsfile.Block{})
	}
	c.closeSection()
	// Counting CRLF as one keeps the finding the same on every system.
	if size := utf8.RuneCountInString(c.file) - strings.Count(c.file, "\r\n"); size > maxCharacters {
		c.add(tooLarge, wholeFile, fmt.Sprintf(
			"the file has %d characters, and agents may cut it at %d; move links into nested indexes", size, maxCharacters))
	}
}
