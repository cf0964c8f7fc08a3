package lint

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
)

var blockNames = map[llmsfile.Kind]string{
	llmsfile.Paragraph:   "a paragraph",
	llmsfile.Quote:       "a blockquote",
	llmsfile.Item:        "a list",
	llmsfile.Code:        "a code block",
	llmsfile.Comment:     "an HTML comment",
	llmsfile.HTML:        "HTML",
	llmsfile.Rule:        "a horizontal rule",
	llmsfile.FrontMatter: "front matter",
}

// describe names a block that is out of place, and the likely slip behind it.
func (c *checker) describe(block llmsfile.Block) string {
	switch {
	case block.Kind == llmsfile.Heading:
		return "an H" + strconv.Itoa(block.Level)
	case block.Kind == llmsfile.Code && !isFence(c.file[block.At:]):
		return "a code block, since it is indented by four spaces or a tab"
	case c.isMistyped(block):
		return slipIn(block.Text.Of(c.file))
	default:
		return blockNames[block.Kind]
	}
}

func isFence(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

// isMistyped reports whether a paragraph was meant to be a heading or a list item.
func (c *checker) isMistyped(block llmsfile.Block) bool {
	return block.Kind == llmsfile.Paragraph && slipIn(block.Text.Of(c.file)) != ""
}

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
	if link, err := llmsfile.ScanLink(paragraph, llmsfile.Span{End: len(paragraph)}); err == nil {
		if rest := strings.TrimSpace(llmsfile.FirstLine(link.Rest.Of(paragraph))); rest == "" || rest[0] == ':' {
			return `a link with no "- " before it`
		}
	}
	return ""
}
