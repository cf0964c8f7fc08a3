package lint

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

var blockNames = map[markdown.Kind]string{
	markdown.IndentedCode: "a code block, since it is indented by four spaces or a tab",
	markdown.Quote:        "a blockquote",
	markdown.Item:         "a list",
	markdown.Code:         "a code block",
	markdown.Comment:      "an HTML comment",
	markdown.HTML:         "HTML",
	markdown.Rule:         "a horizontal rule",
	markdown.FrontMatter:  "front matter",
}

// describe names a block that is out of place, and the likely slip behind it.
func (c *checker) describe(b block) string {
	switch b.Kind {
	case markdown.Heading:
		return "an H" + strconv.Itoa(b.Level)
	case markdown.Paragraph:
		return cmp.Or(slipIn(b.Text.Of(c.file)), "a paragraph")
	}
	return blockNames[b.Kind]
}

// slipIn describes a paragraph that was meant to be a heading or a list item, and is "" for any other.
func slipIn(paragraph string) string {
	first, size := utf8.DecodeRuneInString(paragraph)
	beforeLink := strings.HasPrefix(strings.TrimSpace(paragraph[size:]), "[")
	switch {
	case first == '#':
		return `a paragraph, since a heading needs a plain space after its "#"`
	case unicode.Is(unicode.Cf, first) || unicode.IsSpace(first):
		return "a paragraph that opens with the invisible character " + strconv.QuoteRuneToASCII(first)
	case beforeLink && strings.ContainsRune("-*+", first):
		return "a paragraph, since a list item needs a plain space after its bullet"
	case beforeLink && strings.ContainsRune("•◦·‣▪–—", first):
		return `a paragraph, since a list item starts with "-" and not ` + strconv.Quote(string(first))
	}
	if link, err := markdown.ScanLink(paragraph, markdown.Span{End: len(paragraph)}); err == nil {
		if rest := strings.TrimSpace(llmsfile.FirstLine(link.Rest.Of(paragraph))); rest == "" || rest[0] == ':' {
			return `a link with no "- " before it`
		}
	}
	return ""
}
