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
//	"All *"           these words and one more
//	"More * …"        these words and at least one more
package wording

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A language lists its phrases for each use. It may leave any use out.
type language map[Use][]string

var languages = map[string]language{}

func register(tag string, phrases language) { languages[tag] = phrases }

// A Use is something that a phrase can mean.
type Use struct{ *phrases }

type phrases struct {
	once    sync.Once
	written []string
	set     Set

	tagsOnce sync.Once
	byTag    map[string]Set // each language's own; few uses need them
}

func newUse() Use { return Use{&phrases{}} }

func (u Use) load() {
	u.once.Do(func() {
		for _, language := range languages {
			u.written = append(u.written, language[u]...)
		}
		slices.Sort(u.written)
		u.set = NewSet(u.written)
	})
}

// Matches reports whether text is a phrase of this use, in any language.
func (u Use) Matches(text string) bool {
	u.load()
	return u.set.Matches(text)
}

// MatchesExactly is Matches, but a phrase for a whole text needs its spacing and
// punctuation too. "Not found" is then no match for a class named NotFound.
func (u Use) MatchesExactly(text string) bool {
	u.load()
	isText := func(phrase string) bool { return strings.EqualFold(phrase, text) }
	return slices.ContainsFunc(u.written, isText) || u.set.matchesPart(text)
}

// MatchesIn is Matches for the language of a tag such as pt-BR alone,
// or for any language if the tag is empty.
func (u Use) MatchesIn(tag, text string) bool {
	if tag == "" {
		return u.Matches(text)
	}
	u.tagsOnce.Do(func() {
		u.byTag = map[string]Set{}
		for tag, language := range languages {
			u.byTag[tag] = NewSet(language[u])
		}
	})
	return u.byTag[address.BaseLanguage(tag)].Matches(text)
}

// Phrases returns the phrases of all languages as they are written, sorted.
// The caller must not change the slice.
func (u Use) Phrases() []string {
	u.load()
	return u.written
}

// Spell returns the [Spelling] of a word in lower case, such as "FAQs" for "faqs".
func Spell(word string) (spelled string, ok bool) {
	spelled, ok = spellings()[word]
	return spelled, ok
}

var spellings = sync.OnceValue(func() map[string]string {
	byLetters := map[string]string{}
	for _, phrase := range Spelling.Phrases() {
		byLetters[plaintext.Letters(phrase)] = phrase
	}
	return byLetters
})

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
	whole   map[string]bool // by their letters alone
	longest int             // of those, in bytes
	starts  []start         // the phrases with a star

	// Those with an ellipsis, as spaced writes them, less the mark of an end that is open.
	openings []string
	within   [][]string // those that may start at any word, by the first byte of that word
}

// A start is the part of a phrase before its star.
type start struct {
	words string // as spaced writes them
	open  bool   // more than one word may follow
}

const ellipsis = "…"

// NewSet takes phrases in the form that the package's comment describes.
func NewSet(phrases []string) Set {
	set := Set{whole: map[string]bool{}}
	for _, phrase := range phrases {
		if words, rest, hasStar := strings.Cut(phrase, "*"); hasStar {
			set.starts = append(set.starts, start{strings.TrimSuffix(spaced(words), "$"), rest != ""})
			continue
		}
		if !strings.Contains(phrase, ellipsis) {
			set.whole[plaintext.Letters(phrase)], set.longest = true, max(set.longest, len(phrase))
			continue
		}
		pattern := spaced(phrase)
		if strings.HasSuffix(phrase, " "+ellipsis) {
			pattern = strings.TrimSuffix(pattern, "$")
		} else if strings.HasSuffix(phrase, ellipsis) {
			pattern = strings.TrimSuffix(pattern, " $")
		}
		if strings.HasPrefix(phrase, ellipsis) {
			set.addWithin(strings.TrimPrefix(pattern, "^ "))
		} else {
			set.openings = append(set.openings, pattern)
		}
	}
	return set
}

func (s *Set) addWithin(pattern string) {
	if s.within == nil {
		s.within = make([][]string, math.MaxUint8+1)
	}
	s.within[pattern[0]] = append(s.within[pattern[0]], pattern)
}

// Matches reports whether text is one of the phrases.
func (s Set) Matches(text string) bool {
	return s.mayBeWhole(text) && s.whole[plaintext.Letters(text)] || s.matchesPart(text)
}

// mayBeWhole spares a long sentence the copy of its letters.
func (s Set) mayBeWhole(text string) bool {
	letters := 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		}
		if letters > s.longest {
			return false
		}
	}
	return len(s.whole) > 0
}

func (s Set) matchesPart(text string) bool {
	if len(s.openings)+len(s.within)+len(s.starts) == 0 {
		return false
	}
	words := spaced(text)
	for _, start := range s.starts {
		if rest, ok := strings.CutPrefix(words, start.words); ok {
			if more := strings.Count(rest, " "); more == 1 || more > 1 && start.open {
				return true
			}
		}
	}
	for at := 1; s.within != nil && at < len(words); at++ {
		if words[at-1] == ' ' && startsWithAny(words[at:], s.within[words[at]]) {
			return true
		}
	}
	return startsWithAny(words, s.openings)
}

func startsWithAny(words string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return strings.HasPrefix(words, pattern) })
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
	if len(words) == len("^ ") || words[len(words)-1] != ' ' {
		words = append(words, ' ')
	}
	return string(append(words, '$'))
}
