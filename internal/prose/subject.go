package prose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// A Subject is what is known of a page besides its text. All of it is optional.
type Subject struct {
	URL, Title     string
	IsDefinition   bool // the page defines what its title names, so its first sentence is a summary
	HasDefinitions bool // it defines several things, and a sentence after a signature is about one of them

	Subheadings, Symbols []string // its topics

	Unwanted func(line string) bool // a line that may not be used, such as the title itself
	IsCommon func(line string) bool // a sentence or a heading that many pages have, up to names and numbers
}

func (s Subject) refuses(line string) bool {
	return line == "" || s.Unwanted != nil && s.Unwanted(line)
}

// terms are the words that carry a title's meaning, in lower case.
type terms []string

func (t terms) isEmpty() bool { return len(t) == 0 }

// termsOf has none for a title that any page might have, such as "Overview".
func termsOf(title string) terms {
	title = Unnumbered(title)
	if wording.FrontPageTitle.Matches(title) || wording.IntroHeading.Matches(title) {
		return nil
	}
	return slices.DeleteFunc(wordsOf(title), saysNothing)
}

func saysNothing(word string) bool {
	return len(word) == 1 || !strings.ContainsFunc(word, unicode.IsLetter) || wording.StopWord.Matches(word)
}

// wordsOf cuts a script with no spaces into overlapping pairs of characters, which need no dictionary.
func wordsOf(text string) []string {
	words := make([]string, 0, strings.Count(text, " ")+1)
	isBreak := func(r rune) bool { return plaintext.Letter(r) < 0 && (r <= unicode.MaxASCII || !unicode.IsMark(r)) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isBreak) {
		if !strings.ContainsFunc(word, isUnspaced) {
			words = append(words, word)
			continue
		}
		characters := []rune(word)
		for i := range max(len(characters)-1, 1) {
			words = append(words, string(characters[i:min(i+2, len(characters))]))
		}
	}
	return words
}

const (
	leadWords   = 4 // a sentence whose subject is the title's has named it by then: "The new session framework"
	minNewWords = 2 // that a sentence adds to the title
	minStem     = 4 // letters that two forms of a word share, at least
	maxEnding   = 3 // letters in which the shorter form may differ: "configure", "configuration"
)

// compare tells whether a sentence has half of the terms, whether it starts with one of them too,
// and whether it has words of its own.
func (t terms) compare(sentence string) (mentions, leads, informs bool) {
	found, newWords, startsWithFirst := make([]bool, len(t)), 0, false
	for at, word := range wordsOf(sentence) {
		isTerm := false
		for i, term := range t {
			if isFormOf(word, term) {
				found[i], isTerm = true, true
			}
		}
		leads = leads || isTerm && at < leadWords
		// A long title, such as "Closures: Functions That Capture Their Environment", starts with its subject.
		startsWithFirst = startsWithFirst || at < leadWords && len(t) > 0 && found[0]
		if !isTerm && newWords < minNewWords && !saysNothing(word) {
			newWords++
		}
	}
	count := len(slices.DeleteFunc(found, func(is bool) bool { return !is }))
	mentions = count > 0 && 2*count >= len(t)
	return mentions, leads && (mentions || startsWithFirst), newWords >= minNewWords
}

// isFormOf compares the starts of two words, which does for most languages' endings.
// It wrongly joins a few, such as "contract" and "control".
func isFormOf(word, term string) bool {
	shared := 0
	for shared < min(len(word), len(term)) && word[shared] == term[shared] {
		shared++
	}
	shorter := min(len(word), len(term))
	if shared == 0 {
		return false
	}
	if shorter < minStem || strings.ContainsFunc(term, isUnspaced) {
		return shared == shorter && max(len(word), len(term))-shorter <= 1
	}
	return shared >= max(minStem, shorter-maxEnding)
}

// Pattern returns what is left of a line without its numbers and the words of names, such as its page's
// title and address. Lines that one template made have the same.
func Pattern(line string, names ...string) string {
	own := wordsOf(strings.Join(names, " "))
	words := slices.DeleteFunc(wordsOf(prefix(line, maxWords)), func(word string) bool {
		return slices.Contains(own, word) || !strings.ContainsFunc(word, unicode.IsLetter)
	})
	return strings.Join(words, " ")
}
