package group

import (
	"regexp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/wording"
)

var (
	// bookNumber is a chapter's number with no full stop. Outside a book it may start a title, as in "10 tips".
	bookNumber = regexp.MustCompile(`^\d{1,2}(?:\.\d{1,2})* +(\pL.*)`)
	// eastAsianNumber is "Chapter 1" or "Part I" in Chinese, Japanese or Korean.
	eastAsianNumber = regexp.MustCompile(`^[第제] ?[\dIVX一二三四五六七八九十]+ ?(?:部分|[章部篇장부])[.．:： \x{3000}]*(.+)`)
	// fullName follows a module's own name, as in "Date (calendar.Date)".
	fullName = regexp.MustCompile(`^(\w+) \((?:\w+\.)+(\w+)\)$`)
)

// sectionName takes from a title what a section's name does without: "Part II. TOOLS: contents" is "Tools".
func sectionName(title string, isInBook bool) string {
	if subject, rest, ok := strings.Cut(title, ": "); ok && wording.ContentsTitle.Matches(rest) {
		title = subject
	}
	if found := fullName.FindStringSubmatch(title); found != nil && found[1] == found[2] {
		return found[1]
	}
	name := eastAsianNumber.ReplaceAllString(prose.Unnumbered(title), "$1")
	if isInBook && name == title {
		name = bookNumber.ReplaceAllString(name, "$1")
	}
	return lowerCapitals(strings.TrimRight(name, ": "))
}

// lowerCapitals puts a heading that is all in capitals, as a manual page's are, into sentence case.
func lowerCapitals(title string) string {
	const longestAcronym = 5
	if title != strings.ToUpper(title) || len(title) <= longestAcronym || strings.ContainsAny(title, "_/0123456789") {
		return title
	}
	return sentenceCase(strings.Fields(strings.ToLower(title)))
}
