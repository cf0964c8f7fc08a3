package group

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/wording"
)

const (
	minLetters       = 8 // initials of an A–Z page
	minLetterEntries = 3 // on the page of one letter
	minLetterPages   = 2 // that show how a site names its letter pages
)

// findLetterIndexes finds the A–Z lists that no profile names, by what is on them.
func (s *site) findLetterIndexes() (map[*page]bool, error) {
	found, series, titledSeries := map[*page]bool{}, map[string]int{}, map[string]bool{}
	for _, p := range s.pages {
		letter, isTitledIndex := letterIn(p.title), p.isTitledIndex()
		if letter == 0 && !isTitledIndex || p.shape.Code || p.file.Kind != profile.Ordinary {
			continue
		}
		text, err := s.textOf(p)
		if err != nil {
			return nil, err
		}
		entries := entriesOf(text)
		hasLetters := max(p.shape.Letters, countLetterLinks(text)) >= minLetters
		switch {
		case isTitledIndex && hasLetters && (p.shape.Listing || isMostlyEntries(entries, text)):
			found[p], titledSeries[p.seriesName()] = true, true
		case letter != 0 && allStartWith(entries, letter) && isMostlyEntries(entries, text):
			found[p] = true
			series[p.seriesName()]++
		}
	}
	for _, p := range s.pages {
		switch count := series[p.seriesName()]; {
		case p.file.Kind != profile.Ordinary:
		case count >= minLetterPages && (p.shape.Listing || p.isTitledIndex()): // "Index – Symbols"
			found[p] = true
		case titledSeries[p.seriesName()] && p.isTitledIndex() && !p.shape.Code: // too short for many letters
			found[p] = true
		case count == 1 && !p.isTitledIndex(): // "Plan B", whose steps all start with a B
			delete(found, p)
		}
	}
	return found, nil
}

func (p *page) isTitledIndex() bool {
	return wording.IndexTitle.Matches(p.title) || wording.IndexTitle.Matches(p.lastPart())
}

// letterIn returns the capital that stands alone in a title, as in "M-Index" or "Index: M", or 0.
func letterIn(title string) rune {
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, word := range words {
		if letter, size := utf8.DecodeRuneInString(word); size == len(word) && unicode.IsUpper(letter) {
			return letter
		}
	}
	return 0
}

// countLetterLinks counts the links whose whole text is one character, as in a row to jump by.
func countLetterLinks(text string) (count int) {
	for piece := range strings.SplitSeq(text, "](") {
		label := piece[strings.LastIndexByte(piece, '[')+1:]
		if utf8.RuneCountInString(strings.Trim(label, `*\`)) == 1 && !strings.ContainsAny(label, "0123456789") {
			count++
		}
	}
	return count
}

// isMostlyEntries allows each entry a line or two about it.
func isMostlyEntries(entries []entry, text string) bool {
	const linesPerEntry = 3
	lines := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			lines++
		}
	}
	return len(entries) >= minLetterEntries && linesPerEntry*len(entries) >= lines
}

// allStartWith allows one entry in five to be another, such as a row of links to the other letters.
func allStartWith(entries []entry, letter rune) bool {
	others := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
		first, _ := utf8.DecodeRuneInString(e.label)
		return unicode.ToUpper(first) == letter
	})
	return 5*len(others) <= len(entries)
}

// seriesName is equal for index-1 and index-27, and for genindex-A and genindex-Symbols.
func (p *page) seriesName() string {
	path := strings.Join(p.parts, "/")
	if end := strings.LastIndexAny(path, "-_/"); end >= 0 {
		return path[:end+1]
	}
	return path
}
