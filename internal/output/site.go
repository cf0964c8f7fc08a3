// Package output decides which files a site becomes and what each one holds.
// It touches no folder: package render writes the files, and package serve
// answers with them.
//
// Call [Read], and then [Site.Plan].
package output

import (
	"net/url"
	"path"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/spool"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const (
	defaultSection  = "Pages"
	optionalSection = "Optional"
)

// A Site is a whole stream, with the text of its pages kept out of memory.
type Site struct {
	Name, Summary, Details string
	URL                    string // the root, with a final slash; empty if no page has an origin
	NoCrawl                bool
	HasBodies              bool // some page was fetched and not converted
	MaxPages               int
	Pages                  []*Page // in the order of the index; unlisted ones last
	Skips                  []Skip

	texts  *spool.File
	rebase *strings.Replacer // nil unless the site is the result of Move
}

// A Page is one link of the index, one text of llms-full.txt, or both.
type Page struct {
	URL, Title, Description string
	Link                    string // what the index links to, if not URL
	HasText                 bool   // false for a configured link

	notes, section, subsection, lastMod string
	depth                               int
	unlisted                            bool
	isMarkdown                          bool // its URL already gives Markdown
	text                                spool.Handle
	anchors                             spool.Handle // a record with only the page's anchors and symbols
}

// A Skip is a URL that was left out.
type Skip struct {
	URL    string
	Stage  string
	Reason stream.Reason
	Detail string
}

// Close frees the text of the pages.
func (s *Site) Close() { _ = s.texts.Close() } // nothing is lost with a file that was only read back

// Text returns a page's Markdown.
func (s *Site) Text(page *Page) (string, error) {
	text, err := s.texts.Get(page.text)
	if s.rebase != nil {
		text = s.rebase.Replace(text)
	}
	return text, err
}

// anchorsOf returns a record that holds a page's anchors and symbols.
func (s *Site) anchorsOf(page *Page) (stream.Record, error) {
	line, err := s.texts.Get(page.anchors)
	if line == "" {
		return stream.Record{}, err
	}
	return stream.Parse(line)
}

// Move returns the same site with one origin in place of another. It shares the
// text of s, and is not closed.
func (s *Site) Move(from, to string) *Site {
	if from == to {
		return s
	}
	moved := *s
	moved.rebase = strings.NewReplacer(from, to)
	moved.URL = moved.rebase.Replace(s.URL)
	moved.Pages = make([]*Page, len(s.Pages))
	for i, page := range s.Pages {
		page := *page
		page.URL, page.Link = moved.rebase.Replace(page.URL), moved.rebase.Replace(page.Link)
		moved.Pages[i] = &page
	}
	return &moved
}

// CountTexts returns the number of pages that were read.
func (s *Site) CountTexts() int {
	count := 0
	for _, page := range s.Pages {
		if page.HasText {
			count++
		}
	}
	return count
}

// IsUnlisted reports whether the page is in llms-full.txt only.
func (p *Page) IsUnlisted() bool { return p.unlisted }

func (p *Page) isOptional() bool { return strings.EqualFold(p.section, optionalSection) }

// pathIn returns the page's decoded path beneath root, and whether it lies there.
func (p *Page) pathIn(root *url.URL) (string, bool) {
	u, err := address.Parse(p.URL)
	if err != nil || root == nil || !address.Within(root, u) {
		return "", false
	}
	rest, _ := strings.CutPrefix(u.Path+"/", root.Path)
	return strings.TrimPrefix(path.Clean("/"+rest), "/"), true
}
