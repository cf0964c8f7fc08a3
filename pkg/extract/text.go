package extract

import (
	"cmp"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// readText reads a document that is Markdown already. It stays as its author
// wrote it, but for its front matter and the targets of its links.
func (r *reader) readText(source string, links linker) (result, error) {
	if err := checkSize(source); err != nil {
		return result{}, err
	}
	front, text := cutFrontMatter(plaintext.Inert(plaintext.Newlines(strings.TrimPrefix(source, "\ufeff"))))
	if err := markdown.Check(text); err != nil {
		return result{}, fmt.Errorf("%w: %w", errTooLarge, err)
	}
	text, heading := markdown.RewriteLinks(text, links.inText, r.writing.noImages)
	return result{Page: Page{
		Title:       cmp.Or(front.text("title"), heading),
		Heading:     heading,
		Description: front.text("description"),
		Lang:        front.text("lang"),
		Markdown:    plaintext.TrimBlankLines(text),
	}}, nil
}

// inText returns the target for a link in a Markdown source. Anchors stay, since
// the source's headings do.
func (l *linker) inText(href string) string {
	if href == "" || href[0] == '#' && l.isAnchor(href) {
		return href
	}
	return cmp.Or(l.absolute(href), href)
}

type frontMatter map[string]yaml.Node

func (f frontMatter) text(key string) string {
	if value := f[key]; value.Kind == yaml.ScalarNode && value.Tag != "!!null" {
		return page.Squeeze(value.Value)
	}
	return ""
}

// maxFrontMatter is the longest block, in bytes, that is read as front matter.
const maxFrontMatter = 64 << 10

// cutFrontMatter splits off a leading YAML mapping between two lines of dashes.
// Anything else between such lines is text between two rules, and stays.
func cutFrontMatter(source string) (frontMatter, string) {
	opening, rest, _ := strings.Cut(strings.TrimLeft(source, "\n"), "\n")
	if strings.TrimRight(opening, " \t") != "---" {
		return nil, source
	}
	length := 0
	for line := range strings.Lines(rest) {
		if mark := strings.TrimRight(line, " \t\n"); mark == "---" || mark == "..." {
			var front frontMatter
			err := yaml.Unmarshal([]byte(rest[:length]), &front)
			if err != nil || len(front) == 0 && !page.IsBlank(rest[:length]) {
				break
			}
			return front, rest[length+len(line):]
		}
		length += len(line)
		if length > maxFrontMatter {
			break
		}
	}
	return nil, source
}
