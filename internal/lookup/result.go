package lookup

import (
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A Hit is a passage that a search found.
type Hit struct {
	URL      string   `json:"url"`  // of its section
	Page     string   `json:"page"` // the URL of its page
	Title    string   `json:"title,omitempty"`
	Headings []string `json:"headings,omitempty"` // those above it, outermost first
	Symbol   string   `json:"symbol,omitempty"`   // the name that it defines
	Markdown string   `json:"markdown"`           // with its links reduced to their words
	Score    float64  `json:"score"`              // higher is better, among the hits of one query

	// These are set where there are several manuals.
	Project string `json:"project,omitempty"`
	Version string `json:"version,omitempty"`
}

// A Result is the answer to a query.
type Result struct {
	Hits []Hit    `json:"hits"`           // best first
	Near []string `json:"near,omitempty"` // where there is no hit: names that are spelled much like the query

	// Unavailable names the projects that could not be searched, where others could.
	Unavailable []string `json:"unavailable,omitempty"`
}

// String returns the hit as Markdown: where it is, its URL, and its text.
func (h Hit) String() string {
	const shown = 3 // the page's heading and the two innermost
	trail := h.Headings
	if len(trail) > shown {
		trail = append(trail[:1:1], trail[len(trail)-shown+1:]...)
	}
	top := gfm.Destination(h.URL)
	if len(trail) > 0 {
		top = "## " + gfm.Heading(strings.Join(trail, " › ")) + "\n" + top
	}
	return Printable(top + "\n\n" + h.Markdown + "\n")
}

// Size returns the characters that the hit takes in [Result.String].
func (h Hit) Size() int { return utf8.RuneCountInString(h.String()) + len("\n") }

// String returns the hits as Markdown.
func (r Result) String() string {
	texts := make([]string, len(r.Hits))
	for i, hit := range r.Hits {
		texts[i] = hit.String()
	}
	return strings.Join(texts, "\n")
}

// Advice says what to try after a query that found nothing.
func (r Result) Advice() string {
	if len(r.Near) > 0 {
		return "did you mean " + plaintext.Printable(strings.Join(r.Near, ", ")) + "?"
	}
	return "try other words, or fewer"
}

// Printable spells out the characters of a text that a terminal would obey, but for tabs and line feeds.
func Printable(text string) string {
	var out strings.Builder
	for {
		end := strings.IndexAny(text, "\t\n")
		if end < 0 {
			return out.String() + plaintext.Printable(text)
		}
		out.WriteString(plaintext.Printable(text[:end]))
		out.WriteByte(text[end])
		text = text[end+1:]
	}
}
