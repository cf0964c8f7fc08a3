// Package terms turns a page's text, or a query, into the terms that are indexed and looked up.
//
//	Running       run
//	removePrefix  remov, prefix, and the whole as removeprefix
//	`a->>b`       a, b, and a term that spells the operator in letters and digits
//	設定変更       設定, 定変, 変更, and each character alone
package terms

import (
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// A Term has no ASCII characters but small letters and digits.
type Term struct {
	Text string
	Kind Kind
}

// A Kind says what a term stands for.
type Kind uint8

// The kinds of term.
const (
	Word      Kind = iota // a word, a part of an identifier, or two characters of a script with no spaces
	StopWord              // such as "the"
	Compound              // a whole identifier; it follows its parts
	Operator              // such as ->>
	Character             // one of a script with no spaces, which is also in a Word
)

// An Analyzer finds the terms of one language. It remembers the words that it
// has seen, and is not safe for concurrent use.
type Analyzer struct {
	language string
	known    map[string][]Term
}

// maxKnown bounds an analyzer's memory, and maxWord a term's length: what is longer is data.
const (
	maxKnown = 100_000
	maxWord  = 100
)

// NewAnalyzer takes a result of [Language].
func NewAnalyzer(language string) *Analyzer { return &Analyzer{language, map[string][]Term{}} }

// Markdown returns the terms of a page's text. Only its code has operators.
func (a *Analyzer) Markdown(text string) []Term {
	text = markdown.Unescape(text)
	terms := make([]Term, 0, len(text)/4)
	for {
		prose, rest, found := strings.Cut(text, "`")
		terms = a.appendTerms(terms, strings.ReplaceAll(prose, "<br>", " "), false)
		if !found {
			return terms
		}
		marks := text[len(prose):][:markdown.RunLength(text[len(prose):])]
		var code string
		code, text, _ = strings.Cut(rest[len(marks)-1:], marks)
		terms = a.appendTerms(terms, strings.ReplaceAll(code, `\|`, "|"), true)
	}
}

// Plain returns the terms of a query or a title.
func (a *Analyzer) Plain(text string) []Term { return a.appendTerms(nil, text, true) }

func (a *Analyzer) appendTerms(terms []Term, text string, isCode bool) []Term {
	text = norm.NFKC.String(text)
	for rest := text; rest != ""; {
		run, class := firstRun(rest)
		rest = rest[len(run):]
		switch {
		case class == unspaced:
			terms = appendPairs(terms, run)
		case len(run) > maxWord:
		case class == letter:
			terms = append(terms, a.word(run)...)
		case class == sign && isCode && (len(run) > 1 || run == text):
			terms = append(terms, Term{"0op" + hex.EncodeToString([]byte(run)), Operator})
		}
	}
	return terms
}

// A class is a kind of character.
type class uint8

const (
	other    class = iota
	letter         // or a digit, or an underscore
	sign           // of an operator
	unspaced       // of a script that has no spaces between its words
)

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer,
}

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', '0' <= r && r <= '9', r == '_':
		return letter
	case r == ' ':
		return other
	case r < utf8.RuneSelf && strings.ContainsRune("+-*/<>=~!@#%^&|?:[]", r):
		return sign
	case r < utf8.RuneSelf:
		return other
	case r == 'ー' || unicode.In(r, unspacedScripts...):
		return unspaced
	case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
		return letter
	}
	return other
}

// firstRun returns the characters of one class that a text starts with.
func firstRun(text string) (string, class) {
	var first class
	for at, r := range text {
		if at == 0 {
			first = classOf(r)
		} else if classOf(r) != first {
			return text[:at], first
		}
	}
	return text, first
}

func appendPairs(terms []Term, run string) []Term {
	characters := strings.Split(run, "")
	if len(characters) == 1 {
		return append(terms, Term{run, Word})
	}
	for i, character := range characters {
		if i > 0 {
			terms = append(terms, Term{characters[i-1] + character, Word})
		}
		terms = append(terms, Term{character, Character})
	}
	return terms
}

func (a *Analyzer) word(word string) []Term {
	if terms, ok := a.known[word]; ok {
		return terms
	}
	word = strings.Clone(word)
	parts := partsOf(word)
	var terms []Term
	for _, part := range parts {
		term := Term{stem(a.language, part), Word}
		if slices.Contains(wording.StopWord.PhrasesIn(a.language), part) {
			term.Kind = StopWord
		}
		if term.Text != "" {
			terms = append(terms, term)
		}
	}
	if len(parts) > 1 {
		terms = append(terms, Term{stem(a.language, strings.Join(parts, "")), Compound})
	}
	if len(a.known) == maxKnown {
		clear(a.known)
	}
	a.known[word] = terms
	return terms
}

// partsOf splits an identifier at its underscores and capitals, into lower case:
// parse_HTTPHeader has parse, http and header. The s of URLs is no part.
func partsOf(identifier string) []string {
	var parts []string
	for piece := range strings.FieldsFuncSeq(identifier, func(r rune) bool { return r == '_' }) {
		letters, start := []rune(piece), 0
		for i := 1; i < len(letters); i++ {
			startsWord := i+2 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsUpper(letters[i]) && (unicode.IsLower(letters[i-1]) || startsWord) {
				parts, start = append(parts, strings.ToLower(string(letters[start:i]))), i
			}
		}
		parts = append(parts, strings.ToLower(string(letters[start:])))
	}
	return parts
}
