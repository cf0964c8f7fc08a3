package sitemap

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

var urlLine = regexp.MustCompile(`^(?i:https?://|\.{0,2}/)[^\t<>]*$`)

// parseText reads one URL a line, or an llms.txt.
func parseText(text string) (List, error) {
	if strings.Contains(text, "](") {
		return parseLLMsTxt(text)
	}
	var list List
	var bad, firstBad int
	for i, line := range strings.Split(plaintext.Newlines(text), "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case urlLine.MatchString(line):
			list.Pages = append(list.Pages, Entry{URL: line})
		default:
			bad++
			firstBad = cmp.Or(firstBad, i+1)
		}
	}
	switch {
	case list.isEmpty():
		return List{}, errNotAList
	case bad > 0:
		return list, fmt.Errorf("line %d is not a URL (%d such in all)", firstBad, bad)
	}
	return list, nil
}

// parseLLMsTxt takes a link to another llms.txt as a nested index.
func parseLLMsTxt(text string) (List, error) {
	list := List{index: new(llmstxt.Parse(text))}
	for _, section := range list.index.Sections {
		for _, link := range section.Links {
			if path.Base(link.URL) == "llms.txt" {
				list.Sitemaps = append(list.Sitemaps, link.URL)
			} else {
				list.Pages = append(list.Pages, Entry{URL: link.URL})
			}
		}
	}
	if list.isEmpty() {
		return List{}, errNotAList
	}
	return list, nil
}
