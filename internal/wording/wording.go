// Package wording knows what sites say in each human language: the labels of
// their controls, the titles of their standard pages, and the names in their
// addresses. Ask a [Use], as in wording.ContentsTitle.Matches("Sommaire").
//
// A language is one file that calls register, and one test site in testdata.
// Its phrases count on every page, since a theme often keeps its own language
// on a site that has another.
//
// A phrase is written as people write it. Case and punctuation are disregarded,
// and an ellipsis stands for the rest of a text:
//
//	"Privacy policy"  the whole text, in any spacing: also privacy_policy and PrivacyPolicy
//	"Posted on …"     a text that starts with these words
//	"Related post…"   the same, where the last word may go on: "Related posts"
//	"… min read …"    a text that has these words anywhere
//	"… home page"     a text that ends in them
package wording

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A language lists its phrases for each use. It may leave any use out.
type language map[Use][]string

var languages = map[string]language{}

func register(tag string, phrases language) { languages[tag] = phrases }

// sets holds the phrases of all languages for each use.
var sets = sync.OnceValue(func() []Set {
	all := make([]Set, useCount)
	for use := range useCount {
		var phrases []string
		for _, language := range languages {
			phrases = append(phrases, language[use]...)
		}
		slices.Sort(phrases)
		all[use] = NewSet(phrases)
	}
	return all
})

// Phrases returns the phrases of all languages as they are written, sorted. The caller must not change the slice.
func (u Use) Phrases() []string { return sets()[u].written }

// PhrasesIn is Phrases for the language of a tag such as pt-BR.
func (u Use) PhrasesIn(tag string) []string { return languages[address.BaseLanguage(tag)][u] }

// Matches reports whether text is a phrase of this use, in any language.
func (u Use) Matches(text string) bool { return sets()[u].Matches(text) }

// MatchesIn is Matches for one language, or for any if the tag is empty.
func (u Use) MatchesIn(tag, text string) bool {
	return u.Matches(text) && (tag == "" || NewSet(u.PhrasesIn(tag)).Matches(text))
}

// MatchesExactly is Matches, but a phrase for a whole text needs its spacing and punctuation too.
// "Not found" is then no match for a class named NotFound, nor "No." for the word "(no)."
func (u Use) MatchesExactly(text string) bool {
	isText := func(phrase string) bool { return strings.EqualFold(phrase, text) }
	return slices.ContainsFunc(u.Phrases(), isText) || sets()[u].matchesPart(text)
}

// Spell returns the [Spelling] of a word in lower case, such as "FAQs" for "faqs".
func Spell(word string) (spelled string, ok bool) {
	spelled, ok = sets()[Spelling].whole[word]
	return spelled, ok
}

// CutPrefix returns what follows a phrase of this use and a space at the start of text.
func (u Use) CutPrefix(text string) (rest string, found bool) {
	for _, phrase := range u.Phrases() {
		if end := len(phrase) + 1; len(text) > end && strings.EqualFold(text[:end], phrase+" ") {
			return text[end:], true
		}
	}
	return text, false
}

// CutSuffix returns what precedes a space and a phrase of this use at the end of text.
func (u Use) CutSuffix(text string) (rest string, found bool) {
	for _, phrase := range u.Phrases() {
		if start := len(text) - len(phrase) - 1; start > 0 && strings.EqualFold(text[start:], " "+phrase) {
			return text[:start], true
		}
	}
	return text, false
}

// A Set is a list of phrases, ready to be matched. The zero Set matches nothing.
type Set struct {
	written []string
	whole   map[string]string // the phrases with no ellipsis, by their letters
	longest int               // the most bytes in such letters
	parts   []string          // the others, as spaced writes them, less the marks of the ends that are open
}

const ellipsis = "…"

// NewSet takes phrases in the form that the package's comment describes.
func NewSet(phrases []string) Set {
	set := Set{written: phrases, whole: map[string]string{}}
	for _, phrase := range phrases {
		if !strings.Contains(phrase, ellipsis) {
			letters := plaintext.Letters(phrase)
			set.whole[letters], set.longest = phrase, max(set.longest, len(letters))
			continue
		}
		part := spaced(phrase)
		if strings.HasSuffix(phrase, " "+ellipsis) {
			part = strings.TrimSuffix(part, "$")
		} else if strings.HasSuffix(phrase, ellipsis) {
			part = strings.TrimSuffix(part, " $")
		}
		if strings.HasPrefix(phrase, ellipsis) {
			part = strings.TrimPrefix(part, "^")
		}
		set.parts = append(set.parts, part)
	}
	return set
}

// Matches reports whether text is one of the phrases.
func (s Set) Matches(text string) bool {
	return s.isWhole(text) || s.matchesPart(text)
}

func (s Set) isWhole(text string) bool {
	var room [64]byte // enough for nearly every phrase
	letters := room[:0]
	for _, r := range text {
		if letter := plaintext.Letter(r); letter >= 0 {
			letters = utf8.AppendRune(letters, letter)
		}
		if len(letters) > s.longest {
			return false
		}
	}
	return s.whole[string(letters)] != ""
}

func (s Set) matchesPart(text string) bool {
	if len(s.parts) == 0 {
		return false
	}
	words := spaced(text)
	return slices.ContainsFunc(s.parts, func(part string) bool {
		return strings.HasPrefix(words, part) || part[0] != '^' && strings.Contains(words, part)
	})
}

// spaced turns "Posted on: May 3" into "^ posted on may 3 $", in which a
// substring can ask for the edge of a word, or of the text.
func spaced(text string) string {
	var room [256]byte // enough for most sentences
	words := append(room[:0], "^ "...)
	for _, r := range text {
		if letter := plaintext.Letter(r); letter >= 0 {
			words = utf8.AppendRune(words, letter)
		} else if words[len(words)-1] != ' ' {
			words = append(words, ' ')
		}
	}
	return strings.TrimSuffix(string(words), " ") + " $"
}
