package group

import (
	"regexp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/edition"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// indexNames match the files that only ever hold a generated A–Z list.
var indexNames = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`genindex(?:-.+)?|(?:\w+-)?modindex`,              // Sphinx
	`bookindex|ix\d\d`,                                // DocBook
	`index-all|allclasses(?:-\w+)?|allpackages-index`, // Javadoc
	`(?:functions|globals|namespacemembers)_(?:func|vars|type|enum|eval|defs|prop|[a-z~])(?:_[a-z~])?`, // Doxygen
}, "|") + `)$`)

var (
	notFoundTitle = regexp.MustCompile(`(?i)^(?:(?:error )?404\W*)?(?:page not found\b|not found(?:\s*[^\s\pL]|$))|^404(?:$| [|–—·-] )`)
	redirectTitle = regexp.MustCompile(`^Redirect(?:ion|ing(?:\.\.\.|…| to .*)?)$`)
	indexTitle    = regexp.MustCompile(`(?i)\bindex\b|\bmembers\b|\bmember list\b|\bA ?[-–] ?Z\b`)
)

var searchNames = []string{"search", "search-results", "suche", "recherche", "buscar"}

const (
	maxStub    = 600 // bytes of text on a search or 404 page
	minLetters = 8   // initials of an A–Z page
)

// generatedKind says what sort of generated page p is, or "". The name alone is
// not enough: manuals document a search feature, a print function and the status 404.
func (p *page) generatedKind() string {
	parts := p.parts()
	if len(parts) == 0 {
		return ""
	}
	name := strings.ToLower(parts[len(parts)-1])
	atTop := !slices.ContainsFunc(parts[:len(parts)-1], func(folder string) bool {
		return !edition.IsLanguage(folder) && !edition.IsVersion(folder)
	})
	stub := p.size <= maxStub && !p.shape.Code && !p.nav.IsNested()
	switch {
	case indexNames.MatchString(name), p.shape.Listing && p.shape.Letters >= minLetters && indexTitle.MatchString(p.title):
		return "an A–Z index"
	case slices.Contains(searchNames, name) && stub && (atTop || p.lead.Text == "" && p.description == ""),
		strings.Contains(p.path, "search/") && doxygenSearch.MatchString(p.path):
		return "a search page"
	case (name == "404" || name == "not-found" || name == "not_found") && atTop && !p.nav.IsNested(),
		stub && notFoundTitle.MatchString(p.title) && !p.nav.IsPlaced() && (atTop || !strings.Contains(p.title, "404")):
		return "a 404 page"
	case stub && redirectTitle.MatchString(p.title) && p.heading != "Redirection" && !p.nav.IsPlaced():
		return "a redirect"
	case (name == "print" || name == "print_page") && !p.nav.IsPlaced() && (atTop && !p.shape.Code && (stub || p.description == "") || p.shape.Titles > 1),
		slices.Contains(parts, "_print"): // Docsy
		return "a print view"
	}
	return ""
}

var onePageNames = []string{"all", "all-in-one", "onepage", "one-page", "singlepage", "single-page", "full", "book"}

// repeatsSite recognises the whole manual on one page: it is named so, and has
// about as much text as all the others, whose size is rest.
func (p *page) repeatsSite(rest int) bool {
	parts := p.parts()
	return len(parts) > 0 && slices.Contains(onePageNames, strings.ToLower(parts[len(parts)-1])) &&
		!p.shape.Listing && 4*p.size >= 3*rest && 3*p.size <= 4*rest
}

func (s *site) dropGenerated() {
	const minParts = 10 // pages; among fewer, one may be half of the text by chance
	total := 0
	for _, p := range s.pages {
		total += p.size
	}
	for _, p := range s.pages {
		kind := p.generatedKind()
		if len(s.pages) > minParts && p.repeatsSite(total-p.size) {
			kind = "the whole site on one page"
		}
		if kind != "" && p != s.home && !p.configured && !s.isNamedByGroup(p) {
			p.reason, p.why = stream.ReasonGenerated, kind
		}
	}
	s.drop()
}

// isNamedByGroup reports whether a group asks for this very page, and not just for its folder.
func (s *site) isNamedByGroup(p *page) bool {
	parts := p.parts()
	group := s.groupOf(p)
	return group != nil && slices.ContainsFunc(group.Match, func(match string) bool {
		return strings.Contains(match, parts[len(parts)-1]) && matches(config.Group{Match: []string{match}}, p)
	})
}
