package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// isNoise recognises a line that says something about a page other than its subject.
func isNoise(sentence string) bool {
	if strings.HasPrefix(sentence, "©") || wording.Notice.Matches(sentence) {
		return true
	}
	return isField(sentence) || isRow(sentence) || isByline(sentence) || isDateLine(sentence)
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
