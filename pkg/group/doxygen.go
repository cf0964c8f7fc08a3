package group

import (
	"regexp"
	"slices"
	"strings"
)

// Doxygen writes one flat folder and builds its menus by script, so only the
// names of its files say what they are.
var doxygenKinds = []struct {
	name    *regexp.Regexp
	section string
}{
	{regexp.MustCompile(`^(?:group__.*|modules|topics)\.html$`), "Modules"},
	{regexp.MustCompile(`^namespace`), "Namespaces"},
	{regexp.MustCompile(`^(?:class|struct|union|interface|annotated\.|hierarchy\.|inherits\.)`), "Classes"},
	{regexp.MustCompile(`^(?:.*_8[a-z]+|files)\.html$`), "Files"},
}

// doxygenSearch matches the pieces of Doxygen's search box.
var doxygenSearch = regexp.MustCompile(`(?:^|/)search/(?:[a-z]+_[0-9a-f]{1,2}|nomatches)\.html$`)

// isDoxygen looks for a list of classes beside a source file's page.
func isDoxygen(pages []*page) bool {
	return slices.ContainsFunc(pages, func(p *page) bool { return p.path == "annotated.html" }) &&
		slices.ContainsFunc(pages, func(p *page) bool { return strings.Contains(p.path, "_8h") })
}

// doxygenSection returns the section for a file's name, or "".
func doxygenSection(path string) string {
	for _, kind := range doxygenKinds {
		if kind.name.MatchString(path) {
			return kind.section
		}
	}
	return ""
}
