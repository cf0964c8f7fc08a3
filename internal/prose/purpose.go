package prose

import (
	"regexp"
	"slices"
	"strings"
)

// nameLine reads "git-commit - Record changes" under a NAME heading, or under
// the heading that it repeats, as DocBook has it.
func nameLine(above, b block) string {
	dashes := []string{" — ", " – ", " - ", " -- ", " − "}
	if above.kind != heading || b.kind != paragraph || !slices.ContainsFunc(dashes, func(dash string) bool { return strings.Contains(b.text, dash) }) {
		return ""
	}
	title, text := strings.ToLower(above.words()), plain(b.text)
	for _, dash := range dashes {
		names, purpose, found := strings.Cut(text, dash)
		names = strings.ToLower(names)
		if found && (title == "name" || names == title || strings.HasPrefix(names, title+",")) {
			return purpose
		}
	}
	return ""
}

// maxOpening is how many bytes of a block are searched for a page's purpose.
const maxOpening = 1000

var nameSection = regexp.MustCompile(`(?m)^NAME\n +\S.*? +(?:--?|—|–|−) +(\S.*(?:\n +\S.*)*)`)

// preformattedName reads the NAME line of a manual page that is one <pre>.
func preformattedName(b block) string {
	if b.kind != code {
		return ""
	}
	found := nameSection.FindStringSubmatch(b.text[:min(len(b.text), maxOpening)])
	if found == nil {
		return ""
	}
	return strings.Join(strings.Fields(strings.ToValidUTF8(found[1], "")), " ")
}

var describingLabels = []string{"description", "summary", "purpose"}

// describingRow reads "| Description: | … |" in a table of a page's properties.
// Such a table has no header; one that has may list the fields of a form.
func describingRow(b block) string {
	if b.kind != table || !strings.HasPrefix(b.text, "| | |\n") {
		return ""
	}
	for row := range strings.Lines(b.text[:min(len(b.text), maxOpening)]) {
		row, whole := strings.CutSuffix(strings.TrimSpace(row), " |")
		label, value, _ := strings.Cut(strings.TrimPrefix(row, "| "), " | ")
		if whole && slices.Contains(describingLabels, strings.ToLower(strings.TrimSuffix(plain(label), ":"))) && countWords(plain(value)) >= minWords {
			return plain(value)
		}
	}
	return ""
}
