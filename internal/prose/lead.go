package prose

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// maxBlocks is how far into a page its subject is looked for.
const maxBlocks = 60

// A Line says what a page is about.
type Line struct {
	Text   string
	IsList bool  // of topics, for want of a sentence
	block  int32 // the last one that it was made from
}

// Lead returns one line of plain text that says what a page is about: a manual
// page's NAME line, else its first sentence that says something, else a list of
// what its headings or links name. It is empty where there is none. Unwanted
// turns down a line, such as the page's title.
func Lead(markdown string, unwanted func(string) bool) Line {
	var opening []block
	var weak Line
	for b := range blocks(markdown) {
		var above block
		if len(opening) > 0 {
			above = opening[len(opening)-1]
		}
		if opening = append(opening, b); len(opening) > maxBlocks {
			break
		}
		const nameWithin = 5 // blocks from the top
		if len(opening) <= nameWithin {
			if line := cmp.Or(nameLine(above, b), preformattedName(b), describingRow(b)); line != "" && !unwanted(line) {
				return Line{Text: Shorten(line), block: int32(len(opening))}
			}
		}
		// An answer says little without its question.
		if isAsideLabel(above) || above.kind == heading && len(opening) > 2 && strings.HasSuffix(above.text, "?") && !isDefinition(above) {
			continue
		}
		text, strong := bestSentence(b, unwanted)
		line := Line{Text: text, block: int32(len(opening))}
		if strong {
			if titles := teasedTitles(markdown, opening); titles != "" {
				return Line{titles, true, line.block}
			}
			return line
		}
		if weak.Text == "" {
			weak = line
		}
	}
	if weak.Text != "" {
		return weak
	}
	if topics := topicsOf(opening); topics != "" && !unwanted(topics) {
		return Line{topics, true, int32(len(opening))}
	}
	return Line{}
}

// teasedTitles lists a blog's posts, if the last of the opening blocks is the
// excerpt of one: it stands under a linked heading, and the next such heading is a link too.
func teasedTitles(markdown string, opening []block) string {
	var first block
	for _, b := range opening {
		if b.kind == heading {
			first = b
		}
	}
	if !isTeaser(first) {
		return ""
	}
	var titles []string
	for b := range blocks(markdown[first.start:]) {
		if b.kind != heading || b.level() > first.level() {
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
func isTeaser(b block) bool {
	text := strings.TrimLeft(b.text, "# ")
	_, target, _ := strings.Cut(text, "](")
	return b.kind == heading && strings.HasPrefix(text, "[") && strings.HasSuffix(target, ")") && !strings.ContainsAny(target, "#[")
}

func isDefinition(question block) bool {
	return strings.Contains(strings.ToLower(question.text), "# what")
}

const (
	minWords    = 3 // of a sentence: fewer are a greeting or a label
	minFragment = 4 // of a line with no full stop, where a page has nothing better
	minUnclosed = 8 // of such a line, to count as a sentence
)

// bestSentence returns the first sentence of a block that can stand alone, or
// else a weak one that will do if the page has no other.
func bestSentence(b block, unwanted func(string) bool) (line string, strong bool) {
	var opener string
	for _, sentence := range firstSentences(proseOf(b)) {
		short, words := Shorten(strings.TrimRight(sentence, ":： ")), countWords(sentence)
		stands := words >= minUnclosed && !dangles(sentence) || words >= minWords && endsSentence(sentence)
		switch {
		case isNoise(sentence) || unwanted(short):
		case b.kind == paragraph && stands && (opener != "" || !isOpener(sentence)):
			return short, true
		case b.kind == paragraph && stands:
			opener = short
		case line == "" && (stands || words >= minFragment):
			line = short
		}
	}
	if opener != "" {
		return opener, false
	}
	return line, false
}

// proseOf returns the text of a block that may hold a sentence, or "". A row of
// links, a signature and a term in bold hold none.
func proseOf(b block) string {
	text := b.text[:min(len(b.text), maxInline)]
	switch b.kind {
	case paragraph:
	case quote:
		text, _, _ = strings.Cut(strings.ReplaceAll(text[1:], "\n>", "\n"), "\n\n")
	case list:
		text, _, _ = strings.Cut(withoutMarks(text), "\n")
	default:
		return ""
	}
	text = strings.TrimSpace(text)
	inner, bold := strings.CutPrefix(text, "**")
	if bold && strings.Index(inner, "**") == len(inner)-len("**") && !strings.HasSuffix(inner, ".**") ||
		strings.HasPrefix(text, "[!") && b.kind == quote || text == "" || kindOf(text) == table {
		return ""
	}
	if in := inlineOf(text); in.unlinked > 1 && !in.isEntry {
		return in.plain()
	}
	return ""
}

// withoutMarks drops the bullets and numbers that start a list item.
func withoutMarks(item string) string {
	for item = strings.TrimLeft(item, " "); item != "" && kindOf(item) == list; item = strings.TrimLeft(item, " ") {
		_, item, _ = strings.Cut(item, " ")
	}
	return item
}

// topicsOf lists a page's subheadings, or else the links of its lists.
func topicsOf(opening []block) string {
	const enough = MaxLength / 2 // names, were each one letter long
	var headings, items []string
	for i, b := range opening {
		if b.kind == heading && i > 0 && utf8.RuneCountInString(b.words()) > 1 {
			headings = append(headings, b.words())
		}
		if b.kind != list && (b.kind != paragraph || b.text[0] != '[') {
			continue
		}
		for line := range strings.Lines(b.text) {
			if line[0] == ' ' || len(items) == enough {
				continue
			}
			if name := plain(inlineOf(line).link); countWords(name) > 0 && !isNoise(name) {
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
