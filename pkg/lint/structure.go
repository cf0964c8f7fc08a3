package lint

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// maxCharacters is the largest index that the Agent-Friendly Documentation Spec passes.
const maxCharacters = 50_000

func checkH1First(c *checker) {
	switch {
	case c.isHTML:
		c.add(0, "the file must start with an H1, and starts with HTML")
	case len(c.blocks) == 0:
		c.add(0, `the file is empty; it must start with an H1, as in "# Name"`)
	case !c.blocks[0].isHeading(1):
		first := c.blocks[0]
		c.add(first.At, `the file must start with an H1, as in "# Name", and starts with %s`, c.describe(first))
	}
}

func checkH1Empty(c *checker) {
	if h1, _, found := c.top(); found && h1.title == "" {
		c.add(h1.At, "the H1 has no text; it should be the site's name")
	}
}

func checkSummary(c *checker) {
	if h1, summary, found := c.top(); found && summary == "" {
		c.add(h1.At, `no summary follows the H1; add a line such as "> What this site is."`)
	}
}

func checkMultipleH1(c *checker) {
	first, _, _ := c.top()
	line := c.locate(first.At).line
	for _, b := range c.blocks {
		if b.isHeading(1) && b.At != first.At {
			c.add(b.At, `%s is another H1, after the one on line %d; a section starts with "##"`, quote(b.title), line)
		}
	}
}

func checkHeadingLevel(c *checker) {
	for i, b := range c.blocks {
		switch {
		case b.Level <= 2:
		case i < len(c.head):
			c.addBefore21(b.At, "%s is an H%d, and no heading may come before the sections", quote(b.title), b.Level)
		default:
			c.add(b.At, "%s is an H%d, and only an H2 may divide the links", quote(b.title), b.Level)
		}
	}
}

func checkSectionTitle(c *checker) {
	for _, s := range c.sections {
		if s.heading.title == "" {
			c.add(s.heading.At, "the H2 has no text")
		}
	}
}

func checkSectionContent(c *checker) {
	for _, s := range c.sections {
		opening := true // only comments have followed the heading
		for _, b := range s.blocks {
			switch {
			case b.Kind == markdown.Heading || b.Kind == markdown.Item || b.Kind == markdown.Comment:
			case b.Kind == markdown.Paragraph && opening && slipIn(b.Text.Of(c.file)) == "":
				c.addBefore21(b.At, "a section holds only a list of links, and this one opens with a paragraph")
			default:
				c.add(b.At, "a section holds only a list of links, and this is %s", c.describe(b))
			}
			opening = opening && b.Kind == markdown.Comment
		}
	}
}

func checkEmptySection(c *checker) {
	for _, s := range c.sections {
		if !slices.ContainsFunc(s.blocks, func(b block) bool { return b.link != nil }) {
			c.add(s.heading.At, "the section %s has no links", quote(s.heading.title))
		}
	}
}

func checkDuplicateSection(c *checker) {
	lines := map[string]int{}
	for _, s := range c.sections {
		if line, known := lines[s.key()]; known {
			c.add(s.heading.At, "the section %s is also on line %d", quote(s.heading.title), line)
		} else if s.key() != "" {
			lines[s.key()] = c.locate(s.heading.At).line
		}
	}
}

func checkTooLarge(c *checker) {
	// Counting CRLF as one keeps the finding the same on every system.
	if size := utf8.RuneCountInString(c.file) - strings.Count(c.file, "\r\n"); size > maxCharacters {
		c.add(0, "the file has %d characters, and agents may cut it at %d; move links into nested indexes",
			size, maxCharacters)
	}
}

func checkContentType(c *checker) {
	if address.IsHTML(c.served) {
		c.add(0, "the file is served as %s, which is often a catch-all route; serve it as text/plain", c.served)
	}
}

func checkHTMLDocument(c *checker) {
	if c.isHTML {
		c.add(0, "this is an HTML page, not an llms.txt file, so nothing more was checked")
	}
}

var htmlStart = regexp.MustCompile(
	`(?is)\A(?:\s|<\?xml.*?>|<!--.*?-->)*<(?:!doctype\s+html|html|head|body|meta|title)[\s>]`)

var (
	tagStart     = regexp.MustCompile(`(?i)\A<[a-z][a-z0-9-]*[\s/>]`)
	markdownLine = regexp.MustCompile(`[\r\n](?:#+ |[-*+] \[)`)
)

// isHTMLPage also knows a page with no head, such as an application's shell: it
// has a tag at each end, and no Markdown heading or link list near its start.
func isHTMLPage(file string) bool {
	const enough = 8 << 10
	file = strings.TrimSpace(file)
	start := file[:min(len(file), enough)]
	hasTagAtEachEnd := tagStart.MatchString(start) && strings.HasSuffix(file, ">")
	return htmlStart.MatchString(start) || hasTagAtEachEnd && !markdownLine.MatchString(start)
}
