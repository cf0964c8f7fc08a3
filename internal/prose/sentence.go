package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/wording"
)

// MaxLength is the most characters in a derived line.
const MaxLength = 160

const (
	stops     = ".!?"
	wideStops = "。！？।"
	closers   = `"'”’)»」』）`
)

// firstSentences returns the opening sentences of a paragraph, less a later one that was cut off.
func firstSentences(text string) []string {
	const wanted = 8
	var sentences []string
	isCut := len(text) >= maxWords-utf8.UTFMax
	for text != "" && len(sentences) < wanted {
		end := sentenceEnd(text)
		sentences, text = append(sentences, text[:end]), strings.TrimSpace(text[end:])
	}
	if isCut && text == "" && len(sentences) > 1 {
		return sentences[:len(sentences)-1]
	}
	return sentences
}

func sentenceEnd(text string) int {
	depth := 0
	for at, r := range text {
		switch {
		case r == '(' || r == '（' || r == '「' || r == '『':
			depth++
		case r == ')' || r == '）' || r == '」' || r == '』':
			depth = max(depth-1, 0)
		case depth == 0 && r > unicode.MaxASCII && strings.ContainsRune(wideStops, r):
			return at + utf8.RuneLen(r)
		case depth == 0 && strings.ContainsRune(stops, r):
			rest := strings.TrimLeft(text[at+1:], closers)
			if strings.HasPrefix(rest, " ") && !goesOn(text[:at], r, rest[1:]) {
				return len(text) - len(rest)
			}
		}
	}
	return len(text)
}

// goesOn reports whether a sentence goes on after a stop that stands between two texts.
func goesOn(before string, stop rune, after string) bool {
	word := lastWord(before)
	next, _ := utf8.DecodeRuneInString(after)
	if stop != '.' || isWord(wording.EtCetera, word+".") || strings.HasSuffix(word, ".") {
		return unicode.IsLower(next)
	}
	if len(word) <= 2 && strings.Trim(word, "0123456789") == "" {
		return isWord(wording.BeforeOrdinal, lastWord(strings.TrimSpace(strings.TrimSuffix(before, word))))
	}
	last := word[strings.LastIndexByte(word, '.')+1:]
	isInitial := len(last) == 1 && unicode.IsLetter(rune(last[0])) && len(word) <= len("U.S.A") && word != "C"
	return isInitial || isWord(wording.Abbreviation, word+".")
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

// isWord heeds punctuation, as Matches does not: "No." is an abbreviation, and "(no)." is none.
func isWord(use wording.Use, word string) bool {
	return slices.ContainsFunc(use.Phrases(), func(phrase string) bool { return strings.EqualFold(phrase, word) })
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, closers))
	return strings.ContainsRune(stops+wideStops, last)
}

var aside = regexp.MustCompile(` \([^()]*\s[^()]*\)`)

// withoutAsides drops the remarks in brackets from a sentence that is too long.
func withoutAsides(sentence string) string {
	if utf8.RuneCountInString(sentence) <= MaxLength {
		return sentence
	}
	return aside.ReplaceAllString(sentence, "")
}

// Shorten cuts a line that is over [MaxLength] at a word, and ends it with an ellipsis.
func Shorten(line string) string {
	if utf8.RuneCountInString(line) <= MaxLength {
		return line
	}
	kept := string([]rune(line)[:MaxLength])
	if space := strings.LastIndexByte(kept, ' '); space > len(kept)/4 {
		kept = kept[:space]
	} else { // a script with no spaces
		kept = string([]rune(kept)[:MaxLength-1])
	}
	return strings.TrimRight(kept, " ,;:.(–—-") + "…"
}

// List joins as many names as fit in [MaxLength], without their numbers.
// Where a name has a comma, semicolons divide them.
func List(names []string) string {
	line, count := listWith(",", names)
	if slices.ContainsFunc(names[:count], func(name string) bool { return strings.Contains(name, ", ") }) {
		line, _ = listWith(";", names)
	}
	return line
}

// listWith also returns how many of the names had room.
func listWith(separator string, names []string) (line string, count int) {
	more := separator + " …"
	for i, name := range names {
		longer := Unnumbered(name)
		if strings.HasSuffix(line, "?") {
			longer = line + " " + longer
		} else if line != "" {
			longer = line + separator + " " + longer
		}
		if utf8.RuneCountInString(longer+more) > MaxLength {
			if line == "" {
				return Shorten(longer), 0
			}
			return strings.Replace(line+more, "?"+more, "? …", 1), i
		}
		line = longer
	}
	return line, len(names)
}

var (
	numbering = regexp.MustCompile(`^(?:\p{Lu}\p{Ll}+ )?(?:\d+|[IVXL]+|[A-Z])(?:\.\d+)*\. +(\S.*)`)
	// Before a colon, only some words count: "Python 3: What is new" keeps its start.
	division = regexp.MustCompile(`^(\p{Lu}\p{Ll}+) (?:\d+|[IVXL]+|[A-Z]): +(\S.*)`)
)

// Unnumbered drops the "Part II.", "Chapter 4:" or "3.1." that starts a title.
func Unnumbered(title string) string {
	if !strings.Contains(title, ". ") && !strings.Contains(title, ": ") {
		return title
	}
	if match := division.FindStringSubmatch(title); match != nil && isWord(wording.Division, match[1]) {
		return match[2]
	}
	return numbering.ReplaceAllString(title, "$1")
}

// countWords counts two characters of a script with no spaces as a word.
func countWords(text string) int {
	halves, inWord := 0, false
	for _, r := range text {
		switch {
		case isUnspaced(r):
			halves++
		case unicode.IsSpace(r):
			inWord = false
		case !inWord && unicode.IsLetter(r):
			halves, inWord = halves+2, true
		}
	}
	return halves / 2
}

// isUnspaced reports whether a character is of a script that puts no spaces between words.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// IsLabel recognises a word or two that are no sentence.
func IsLabel(text string) bool { return countWords(text) < minWords && !endsSentence(text) }
