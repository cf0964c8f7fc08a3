package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// isNoise recognises a line that says something about a page other than its subject.
func isNoise(sentence string) bool {
	return isNotice(sentence) || isNames(sentence)
}

// isNotice is isNoise for a text that may well be a name, such as a link's.
func isNotice(text string) bool {
	if quotation.MatchString(text) {
		return true
	}
	if isCopyright(text) || wording.Notice.Matches(text) || wording.UpdateStamp.Matches(text) {
		return true
	}
	return isField(text) || isRow(text) || isByline(text) || isDateLine(text)
}

var copyrightYear = regexp.MustCompile(`(?i)(?:\(c\)|copyright) (?:19|20)\d\d\b`)

func isCopyright(text string) bool {
	return strings.Contains(text, "©") || strings.ContainsAny(text, "12") && copyrightYear.MatchString(text)
}

// isNames recognises a list of authors or a key combination: hardly a word of it is in lower case.
// A German sentence has more, for all its nouns. A sentence in capitals is taken for names too.
func isNames(sentence string) bool {
	const capitalsPerSmall = 3
	capitals, small := 0, 0
	for word := range strings.FieldsSeq(sentence) {
		if strings.ContainsFunc(word, isUnspaced) {
			return false
		}
		switch first, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, "(<")); {
		case strings.Contains(word, "@"):
		case unicode.IsUpper(first):
			capitals++
		case unicode.IsLetter(first):
			small++
		}
	}
	return capitals > 0 && capitals >= capitalsPerSmall*small &&
		(!endsSentence(sentence) || strings.ContainsAny(sentence, ",+"))
}

// leansOnOtherText recognises a sentence that goes on from what came before, or that sends the reader
// elsewhere. References are the words of its paragraph's links to numbered parts of the site.
func leansOnOtherText(sentence string, references []string) bool {
	isInSentence := func(words string) bool { return strings.Contains(sentence, words) }
	isAside := strings.HasPrefix(sentence, "(") && strings.HasSuffix(strings.TrimSuffix(sentence, "."), ")")
	return isAside || strings.Contains(sentence, "://") ||
		slices.ContainsFunc(references, isInSentence) || wording.Continuation.Matches(sentence)
}

// hasPronoun reports whether a sentence needs the one before it. The "This" of "This chapter covers …" does not.
func hasPronoun(sentence string, describesPage bool) bool {
	if describesPage {
		return wording.BackReference.Matches(sentence)
	}
	return wording.Pronoun.Matches(sentence) || wording.BackReference.Matches(sentence)
}

var versionNumber = regexp.MustCompile(`\b\d+\.\d+\b`)

// IsNews recognises a sentence with a year, or with a version that its page's title lacks.
func IsNews(sentence, title string) bool {
	return !strings.Contains(title, versionNumber.FindString(sentence)) || year.MatchString(sentence)
}

// isRow recognises the letters above a glossary, and links between bars.
func isRow(sentence string) bool {
	return countInitials(sentence) >= minFragment || strings.Count(sentence, " | ") > 1
}

// isField recognises a "Name: value" that is short, or has a well-known name.
func isField(sentence string) bool {
	const maxName, maxValue = 2, 3 // words
	if name, _, found := strings.Cut(sentence, ":"); found && wording.FieldLabel.Matches(name) {
		return true
	}
	name, value, found := strings.Cut(sentence, ": ")
	return found && countWords(name) <= maxName && countWords(value) <= maxValue
}

// authorName matches up to four capitalised words, and then the end, a separator or (in its group) another word.
var authorName = regexp.MustCompile(
	`^\p{Lu}[\p{L}.]*(?: \p{Lu}[\p{L}.'-]*){0,3}(?:$|,? [|·•–—-] |, (?:\p{Lu}|\d)|,? (\p{Ll}+) )`)

// isByline recognises "By Ada Byron on Friday", and not "By default, jobs run once".
func isByline(sentence string) bool {
	first, rest, _ := strings.Cut(sentence, " ")
	if !wording.BylineStart.Matches(first) {
		return false
	}
	match := authorName.FindStringSubmatch(rest)
	return match != nil && (match[1] == "" || wording.BylineJoin.Matches(match[1]))
}

var year = regexp.MustCompile(`\b(?:19|20)\d\d\b`)

// isDateLine recognises a few words with a year and no full stop.
func isDateLine(sentence string) bool {
	const maxDateLine = 12 // words
	return !endsSentence(sentence) && countWords(sentence) <= maxDateLine && year.MatchString(sentence)
}

// isAsideLabel recognises a word such as "Note", on a line of its own above text that is not the page's subject.
func isAsideLabel(b Block) bool {
	const longest = 24 // bytes, with any markup
	isLabel := b.IsHeading() || b.Kind == markdown.Paragraph
	return isLabel && len(b.Text) <= longest && wording.AsideLabel.Matches(b.Text)
}

// isOpener recognises a greeting or a question, after which the next sentence has more to say.
func isOpener(sentence string) bool {
	const maxGreeting = 7 // words
	return strings.HasSuffix(sentence, "?") || countWords(sentence) <= maxGreeting && wording.Greeting.Matches(sentence)
}

// leadsIn recognises a sentence that a list or a code block completes, such as "The steps are:".
func leadsIn(sentence string) bool {
	rest, found := strings.CutSuffix(sentence, ":")
	return found && slices.Contains(wording.LeadIn.Phrases(), lastWord(rest))
}

// quotation matches a sentence that is all in quotation marks, as a testimonial is. It is not the page that speaks.
var quotation = regexp.MustCompile(`^["“„«][^"“”„«»]{40,}["”“»]\.?$`)
