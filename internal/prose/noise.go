package prose

import (
	"regexp"
	"slices"
	"strings"
)

// noiseStarts open the lines that say something about a page other than its subject.
var noiseStarts = []string{
	"source code:", "source:", "author:", "authors:", "date:", "release:", "version:", "status:", "tags:", "category:",
	"categories:", "next:", "previous:", "prev:", "up:", "note:", "warning:", "availability:", "stability:", "added in:",
	"since:", "contact:", "from:", "subject:", "available languages:", "see also", "table of contents", "on this page:",
	"©", "copyright ©", "copyright (c)", "copyright 1", "copyright 2", "all rights reserved", "permission is granted to",
	"permission is hereby granted", "skip to ", "you are here", "share this", "share on ", "click here", "go to the source code",
	"go to the documentation of", "posted on ", "posted by ", "posted in ", "published on ", "published by ", "published:",
	"updated on ", "updated:", "written by ", "filed under", "reviewed by ", "photo by ", "photo credit", "image credit",
	"last updated", "last modified", "last edited", "last reviewed", "new in version", "added in version",
	"changed in version", "deprecated since", "this site uses cookies", "this website uses cookies", "we use cookies",
	"please enable javascript", "#include", "all implemented interfaces", "all known ", "this feature is well established",
	"regular price", "sale price", "tax included", "taxes included", "shipping calculated", "inkl. mwst",
	"veröffentlicht am", "veröffentlicht von", "geschrieben von", "zuletzt aktualisiert", "publié le", "publié par",
	"publicado el", "publicado por", "投稿日", "公開日", "更新日", "最終更新",
}

// noisePhrases mark such a line wherever they stand in it.
var noisePhrases = []string{"affiliate link", "min read", "minute read", "amazon associate"}

var (
	byline = regexp.MustCompile(`^[Bb]y:? \p{Lu}[\p{L}.]*(?: \p{Lu}[\p{L}.'-]*){0,3}(?:$|,? (?:on|in|and|[|·•–—-]) |, (?:\p{Lu}|\d))`)
	dated  = regexp.MustCompile(`\b(?:19|20)\d\d\b`)
)

func isNoise(sentence string) bool {
	const maxDateLine = 12 // words
	lower := strings.ToLower(sentence)
	return slices.ContainsFunc(noiseStarts, func(start string) bool { return strings.HasPrefix(lower, start) }) ||
		slices.ContainsFunc(noisePhrases, func(phrase string) bool { return strings.Contains(lower, phrase) }) ||
		isField(sentence) || isAlphabet(sentence) || strings.Count(sentence, " | ") > 1 || strings.HasPrefix(lower, "by") && byline.MatchString(sentence) ||
		!endsSentence(sentence) && countWords(sentence) <= maxDateLine && dated.MatchString(sentence)
}

// isAlphabet recognises the row of letters above a glossary.
func isAlphabet(sentence string) bool { return countInitials(sentence) >= minFragment }

// isField recognises a short "Name: value".
func isField(sentence string) bool {
	const maxName, maxValue = 2, 3 // words
	name, value, found := strings.Cut(sentence, ": ")
	return found && countWords(name) <= maxName && countWords(value) <= maxValue
}

// asideLabels stand on a line of their own above text that is not the page's subject.
var asideLabels = []string{"note", "warning", "tip", "caution", "important", "see also", "author", "authors", "copyright"}

func isAsideLabel(b block) bool {
	const longest = len("###### **Important:**")
	return len(b.text) <= longest && slices.Contains(asideLabels, strings.ToLower(strings.Trim(b.text, "#*:- ")))
}

// isOpener recognises a greeting or a question, after which the next sentence has more to say.
func isOpener(sentence string) bool {
	const maxGreeting = 7 // words
	return strings.HasSuffix(sentence, "?") || countWords(sentence) <= maxGreeting &&
		slices.ContainsFunc(greetings, func(greeting string) bool { return strings.HasPrefix(sentence, greeting) })
}

var greetings = []string{"Welcome", "Thank", "Hello", "Willkommen", "Herzlich ", "Hallo", "Bienven", "ようこそ", "こんにちは"}

// danglers end a sentence that a list or a code block completes.
var danglers = []string{"are", "is", "be", "include", "includes", "use", "run", "type", "with", "by", "to", "of", "as", "like", "following", "follows", "this"}

func dangles(sentence string) bool {
	return strings.HasSuffix(sentence, ":") && slices.Contains(danglers, sentence[strings.LastIndexByte(sentence, ' ')+1:len(sentence)-1])
}
