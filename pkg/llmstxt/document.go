// Package llmstxt holds the llms.txt document: its model, writer and parser.
//
// To write a file from your own data, fill in a [Document] and call [Build].
// To read one, call [Parse]; package lint says what is wrong with it.
package llmstxt

import (
	"cmp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A Document is the content of an llms.txt file.
//
// Titles are plain text. So are the summary and the notes, except that their
// code spans and emphasis are written as they were typed. None of them can add
// a heading, a link or HTML to the file.
type Document struct {
	Title    string // the H1
	Summary  string // the blockquote; it may have several lines
	Details  string // Markdown with no headings, written as it is
	Sections []Section
}

// A Section is an H2 and its list of links.
type Section struct {
	Title string
	Links []Link
}

// A Link is one item of a section's list.
type Link struct {
	Title, URL, Notes string
}

// String returns the file, which ends in one newline. It writes the sections
// as they are ordered, less those with no links, and checks nothing: see [Build].
func (d Document) String() string {
	var out strings.Builder
	out.WriteString("# " + gfm.Heading(d.Title) + "\n")
	for _, block := range []string{gfm.Quote(d.Summary), trimBlankLines(d.Details)} {
		if block != "" {
			out.WriteString("\n" + block + "\n")
		}
	}
	for _, section := range d.Sections {
		if len(section.Links) > 0 {
			out.WriteString("\n## " + gfm.Heading(section.Title) + "\n\n")
		}
		for _, link := range section.Links {
			out.WriteString(link.String() + "\n")
		}
	}
	return out.String()
}

// String returns the link's list item, one line with no newline. A link with
// no title is titled with its URL.
func (l Link) String() string {
	item := "- [" + cmp.Or(gfm.Label(l.Title), gfm.Label(l.URL)) + "](" + gfm.Destination(l.URL) + ")"
	if notes := gfm.Notes(l.Notes); notes != "" {
		return item + ": " + notes
	}
	return item
}

func trimBlankLines(markdown string) string {
	return plaintext.TrimBlankLines(plaintext.Newlines(markdown))
}
