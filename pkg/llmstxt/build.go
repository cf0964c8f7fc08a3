package llmstxt

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

const optionalTitle = "optional"

// Build returns the llms.txt file for doc. Relative URLs resolve against site,
// the published address, unless that is empty. Sections of the same title
// merge, a URL is listed once, and the section titled Optional goes last.
//
// The error is [Document.Validate]'s, or of kind [fault.InvalidURL] for site.
func Build(doc Document, site string) (string, error) {
	var base *url.URL
	if site != "" {
		var err error
		if base, err = address.Typed(site); err != nil {
			return "", fault.New(fault.InvalidURL, "the site's address is not usable: %w", err)
		}
		base = base.JoinPath("/")
		base.User = nil
	}
	if err := doc.Validate(); err != nil {
		return "", err
	}
	doc.Sections = arrange(doc.Sections, base)
	return doc.String(), nil
}

// arrange returns the sections as [Build] writes them, and leaves its argument alone.
func arrange(sections []Section, base *url.URL) []Section {
	var merged []Section
	places := map[string]int{}
	for _, section := range sections {
		key := strings.ToLower(plaintext.Line(section.Title))
		if _, known := places[key]; !known {
			places[key], merged = len(merged), append(merged, Section{Title: section.Title})
		}
		merged[places[key]].Links = append(merged[places[key]].Links, section.Links...)
	}
	if at, found := places[optionalTitle]; found {
		merged = slices.Concat(merged[:at], merged[at+1:], merged[at:at+1])
	}
	listed := map[string]bool{}
	for i, section := range merged {
		merged[i].Links = nil
		for _, link := range section.Links {
			if resolved, err := address.Resolve(base, link.URL); err == nil {
				link.URL = resolved.String()
			}
			if !listed[link.URL] {
				listed[link.URL], merged[i].Links = true, append(merged[i].Links, link)
			}
		}
	}
	return merged
}

// Validate returns a [fault.Config] error, with every problem in its details,
// if d would not be written as a valid file: it has no title, its details hold a
// heading or an unclosed block, a section has no title, or a link no usable URL.
func (d Document) Validate() error {
	var problems []string
	if plaintext.Line(d.Title) == "" {
		problems = append(problems, "name: it is missing, and llms.txt needs one for its H1")
	}
	if err := llmsfile.CheckDetails(trimBlankLines(d.Details)); err != nil {
		problems = append(problems, "details: "+err.Error())
	}
	for i, section := range d.Sections {
		if len(section.Links) > 0 && plaintext.Line(section.Title) == "" {
			problems = append(problems, fmt.Sprintf("sections[%d].title: it is empty", i))
		}
		for j, link := range section.Links {
			if _, err := llmsfile.ParseURL(markdown.UnescapeDestination(gfm.Destination(link.URL))); err != nil {
				problems = append(problems, fmt.Sprintf("sections[%d].links[%d].url: %v", i, j, err))
			}
		}
	}
	if problems == nil {
		return nil
	}
	return fault.New(fault.Config, "these values do not make a valid llms.txt").WithDetails(problems...)
}
