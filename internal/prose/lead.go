package prose

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/wording"
)

const (
	maxBlocks     = 60 // how far into a page its subject is looked for
	purposeWithin = 5  // how far a NAME line or a table of properties is
)

// A Line says what a page is about.
type Line struct {
	Text   string
	IsList bool // of topics, for want of a sentence
}

// Lead returns one line of plain text that says what a page is about: a manual
// page's NAME line, else its first sentence that says something, else a list of
// what its headings or links name. It is empty where there is none. Unwanted
// turns down a line, such as the page's title.
func Lead(page string, unwanted func(string) bool) Line {
	var opening []Block
	var above Block
	var weak Line
	for b := range blocks(page) {
		opening = append(opening, b)
		if len(opening) > maxBlocks {
			break
		}
		if len(opening) <= purposeWithin {
			if line := cmp.Or(nameLine(above, b), preformattedName(b), describingRow(b)); line != "" && !unwanted(line) {
				return Line{Text: Shorten(line)}
			}
		}
		// An answer says little without its question, unless that is the page's title.
		skip := isAsideLabel(above) || len(opening) > 2 && needsItsQuestion(above)
		above = b
		if skip {
			continue
		}
		text, strong := bestSentence(b, unwanted)
		if strong {
			titles := teasedTitles(page, opening)
			return Line{Text: cmp.Or(titles, text), IsList: titles != ""}
		}
		if weak.Text == "" {
			weak = Line{Text: text}
		}
	}
	if weak.Text != "" {
		return weak
	}
	if topics := topicsOf(opening); topics != "" && !unwanted(topics) {
		return Line{Text: topics, IsList: true}
	}
	return Line{}
}

// teasedTitles lists a blog's posts, if the last of the opening blocks is the
// excerpt of one: it stands under a linked heading, and the next such heading is a link too.
func teasedTitles(page string, opening []Block) string {
	var first Block
	for _, b := range opening {
		if b.IsHeading() {
			first = b
		}
	}
	if !isTeaser(first) {
		return ""
	}
	var titles []string
	for b := range blocks(page[first.Start:]) {
		if !b.IsHeading() || b.Level > first.Level {
			continue
		}
		if !isTeaser(b) || len(titles) == maxBlocks {
			break
		}
		titles = append(titles, b.words())
	}
	if len(titles) < 2 {
		return ""
	}
	return List(titles)
}

// isTeaser recognises a heading that is one link to another page.
func isTeaser(b Block) bool {
	runs := inlineOf(b.inner)
	return b.IsHeading() && len(runs) > 0 && len(runs.link(1)) == len(runs) && !strings.Contains(runs[0].Destination, "#")
}

// needsItsQuestion recognises a heading that asks something other than "What is …?".
func needsItsQuestion(b Block) bool {
	return b.IsHeading() && strings.HasSuffix(b.Text, "?") && !wording.DefiningQuestion.Matches(b.inner)
}

const (
	minWords    = 3 // of a sentence: fewer are a greeting or a label
	minFragment = 4 // of a line with no full stop, where a page has nothing better
	minUnclosed = 8 // of such a line, to count as a sentence
)

// bestSentence returns the first sentence of a block that can stand alone, or
// else a weak one that will do if the page has no other.
func bestSentence(b Block, unwanted func(string) bool) (line string, strong bool) {
	var opener string
	for i, sentence := range firstSentences(proseOf(b)) {
		short, words := Shorten(strings.TrimRight(sentence, ":： ")), countWords(sentence)
		stands := standsAlone(sentence, words)
		noise := isNoise(sentence)
		switch {
		case noise && i == 0:
			return "", false // the rest goes on with the notice
		case noise || unwanted(short):
		case b.Kind == markdown.Paragraph && stands && (opener != "" || !isOpener(sentence)):
			return short, true
		case b.Kind == markdown.Paragraph && stands:
			opener = short
		case line == "" && (stands || words >= minFragment):
			line = short
		}
	}
	return cmp.Or(opener, line), false
}

func standsAlone(sentence string, words int) bool {
	if endsSentence(sentence) {
		return words >= minWords
	}
	return words >= minUnclosed && !leadsIn(sentence)
}

// proseOf returns the text of a block that may hold a sentence, or "".
func proseOf(b Block) string {
	text := b.inner
	switch b.Kind {
	case markdown.Paragraph:
	case markdown.Quote:
		text = markdown.Unquote(text)
	case markdown.Item:
		text, _, _ = strings.Cut(text, "\n")
	default:
		return ""
	}
	isAlert := b.Kind == markdown.Quote && strings.HasPrefix(text, "[!")
	isFormula := strings.HasPrefix(text, "$$")
	if isAlert || isFormula || isBoldTerm(text) {
		return ""
	}
	if in := inlineOf(text); in.isProse() {
		return in.plain()
	}
	return ""
}

// isBoldTerm recognises a text that is all in bold and is no sentence.
func isBoldTerm(text string) bool {
	rest, opens := strings.CutPrefix(text, "**")
	term, after, closes := strings.Cut(rest, "**")
	return opens && closes && after == "" && !strings.HasSuffix(term, ".")
}

// topicsOf lists a page's subheadings, or else the links of its lists.
func topicsOf(opening []Block) string {
	const enough = MaxLength / 2 // names, were each one letter long
	var headings, items []string
	for i, b := range opening {
		if b.IsHeading() && i > 0 && utf8.RuneCountInString(b.words()) > 1 {
			headings = append(headings, b.words())
		}
		if b.Kind != markdown.Item && (b.Kind != markdown.Paragraph || b.Text[0] != '[') {
			continue
		}
		for line := range strings.Lines(b.Text) {
			if line[0] == ' ' || len(items) == enough {
				continue
			}
			if name := inlineOf(line).link(1).plain(); countWords(name) > 0 && !isNoise(name) {
				items = append(items, name)
			}
		}
	}
	if len(items) > len(headings) {
		headings = items
	}
	if len(headings) < 2 {
		return ""
	}
	return List(headings)
}
