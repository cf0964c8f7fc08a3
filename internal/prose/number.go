package prose

import (
	"regexp"
	"strings"

	"github.com/llmspipe/llmspipe/internal/wording"
)

var (
	// titleNumber finds a word, a number, the sign after it and the rest: "Part II. Tools", "A.1 Warp".
	titleNumber = regexp.MustCompile(`^(?:(\p{Lu}\p{Ll}+) )?((?:\d{1,3}|[IVXL]+|[A-Z])(?:\.\d+)*)([.:]?) +(\S.*)`)
	// eastAsianNumber is "Chapter 1" or "Part I" in Chinese, Japanese or Korean.
	eastAsianNumber = regexp.MustCompile(`^[第제] ?([\dIVX一二三四五六七八九十]+) ?(?:部分|[章部篇장부])[.．:： \x{3000}]*(.+)`)
)

// CutNumber splits the number of a part, a chapter or a section from its title: "Chapter 4: Glazes"
// gives "4" and "Glazes", and "2.1 Warp" gives "2.1" and "Warp". With no number, it returns "" and the title.
//
// A bare number counts only in a book, where titles are known to be numbered. Elsewhere it may be
// part of the title, as in "10 Tips".
func CutNumber(title string, isInBook bool) (number, rest string) {
	if !mayHaveNumber(title) {
		return "", title
	}
	if found := eastAsianNumber.FindStringSubmatch(title); found != nil {
		return found[1], found[2]
	}
	found := titleNumber.FindStringSubmatch(title)
	if found == nil {
		return "", title
	}
	word, number, sign, rest := found[1], found[2], found[3], found[4]
	var isNumber bool
	switch {
	case sign == ".":
		isNumber = true
	case word != "": // "Python 3: What is new" keeps its start
		isNumber = wording.Division.Matches(word) && (sign == ":" || isInBook)
	case sign == "" && isInBook:
		isNumber = strings.ContainsAny(number, "0123456789")
	case sign == "": // "3.0 Migration", "1.21 release" and "2.4.1 (3 May)" start with versions
		goesOn := startsInLowerCase(rest) || strings.IndexAny(rest, "(-–—") == 0
		isNumber = strings.Contains(number, ".") && !strings.HasSuffix(number, ".0") && !goesOn
	}
	if !isNumber {
		return "", title
	}
	return number, rest
}

// mayHaveNumber spares most titles the patterns. A number such as "4" or "II." is the first
// or the second word, and has no letter from a to z. So "Getting started with clay" has none.
func mayHaveNumber(title string) bool {
	isLower := func(r rune) bool { return 'a' <= r && r <= 'z' }
	first, rest, _ := strings.Cut(title, " ")
	second, _, hasThird := strings.Cut(rest, " ")
	return !strings.ContainsFunc(first, isLower) || hasThird && !strings.ContainsFunc(second, isLower) ||
		strings.HasPrefix(title, "第") || strings.HasPrefix(title, "제")
}
