package theme

import (
	"encoding/json"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Extracted describes a page's Markdown as the extract stage wrote it, so that the group stage can tell what a
// user's stage took out of it. A word that was taken out must not return in the title, the description or a label.
type Extracted struct {
	Size   int      `json:"size"`
	Sum    uint32   `json:"sum"`
	Echoes []string `json:"echoes,omitempty"` // the phrases and words that both the Markdown and one of those fields have
}

// NewExtracted takes a page's Markdown, its navigation, and its title, heading and description.
func NewExtracted(markdown string, signals nav.Signals, fields ...string) Extracted {
	e := Extracted{Size: len(markdown), Sum: checksum(markdown)}
	for _, link := range labelsOf(&signals) {
		fields = append(fields, link.Label)
	}
	const mostPhrases = 64 // each costs a search of the text
	tried := map[string]bool{"": true}
	isEcho := func(phrase string) bool {
		if !tried[phrase] && hasPhrase(markdown, phrase) {
			e.Echoes = append(e.Echoes, phrase)
		}
		tried[phrase] = true
		return phrase == "" || slices.Contains(e.Echoes, phrase)
	}
	var missed []string
	for _, field := range fields {
		if len(tried) < mostPhrases && !isEcho(field) {
			for word := range strings.FieldsFuncSeq(field, isBetweenWords) {
				if !isEcho(word) && len(missed) < mostPhrases {
					missed = append(missed, word)
				}
			}
		}
	}
	e.addOtherCases(markdown, missed)
	return e
}

// addOtherCases adds the words of the Markdown that differ in case alone from one of at most 64 missed words.
func (e *Extracted) addOtherCases(markdown string, missed []string) {
	if len(missed) == 0 {
		return
	}
	// A missed word sets one bit for its first byte and the same bit for its second, in either case.
	var first, second [256]uint64
	var oneLetter uint64 // the bits of the words that have no second byte
	for i, word := range missed {
		for _, spelled := range []string{strings.ToLower(word), strings.ToUpper(word)} {
			first[spelled[0]] |= 1 << i
			if len(spelled) > 1 {
				second[spelled[1]] |= 1 << i
			} else {
				oneLetter |= 1 << i
			}
		}
	}
	for at := range len(markdown) {
		next := markdown[min(at+1, len(markdown)-1)]
		if first[markdown[at]]&(second[next]|oneLetter) == 0 || at > 0 && 'a' <= markdown[at-1] && markdown[at-1] <= 'z' {
			continue
		}
		for _, other := range missed {
			word := markdown[at:min(at+len(other), len(markdown))]
			if strings.EqualFold(word, other) && isWholeWords(markdown, at, at+len(word)) && !slices.Contains(e.Echoes, word) {
				e.Echoes = append(e.Echoes, word)
			}
		}
	}
}

func checksum(text string) uint32 {
	return crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(text), len(text))) // it only reads, so no copy is made
}

// labelsOf returns the entries of a page's navigation whose labels may name it or a section.
func labelsOf(signals *nav.Signals) []*nav.Link {
	labels := []*nav.Link{&signals.Up}
	for _, links := range [][]nav.Link{signals.Trail, signals.Crumbs} {
		for i := range links {
			labels = append(labels, &links[i])
		}
	}
	for i, link := range signals.Contents {
		if link.URL == "" {
			labels = append(labels, &signals.Contents[i])
		}
	}
	return labels
}

func isBetweenWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// isWholeWords reports whether a stretch of a text is no part of a longer word.
func isWholeWords(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return isBetweenWords(before) && isBetweenWords(after)
}

// hasPhrase reports whether a text has a phrase, and not just as a part of a longer word.
func hasPhrase(text, phrase string) bool {
	for start := 0; phrase != ""; start++ {
		at := strings.Index(text[start:], phrase)
		if at < 0 {
			break
		}
		start += at
		if isWholeWords(text, start, start+len(phrase)) {
			return true
		}
	}
	return false
}

// An Edit is what a user's stage has done to a page's Markdown.
type Edit struct {
	takenOut []string // those of its Echoes that it no longer has
}

// EditOf returns nil if the Markdown is as it was extracted, has only been added to, or is of unknown origin.
func EditOf(record stream.Record, markdown string) *Edit {
	var was Extracted
	if json.Unmarshal([]byte(record.Raw(stream.Extracted)), &was) != nil || was.Size <= 0 ||
		was.Size <= len(markdown) && checksum(markdown[:was.Size]) == was.Sum {
		return nil
	}
	if prose.FirstHeading(markdown) == "" { // a stage that takes off the heading has no wish to hide the title
		markdown = record.Text(stream.Title) + "\n" + record.Text(stream.Heading) + "\n" + markdown
	}
	return &Edit{slices.DeleteFunc(was.Echoes, func(phrase string) bool { return hasPhrase(markdown, phrase) })}
}

// Clear returns "" for a text that has something which the stage took out, in upper or lower case, and else the text.
func (e *Edit) Clear(text string) string {
	lower := strings.ToLower(text)
	if slices.ContainsFunc(e.takenOut, func(phrase string) bool { return hasPhrase(lower, strings.ToLower(phrase)) }) {
		return ""
	}
	return text
}

// ApplyTo makes the same edit to the other fields of the page's record.
func (e *Edit) ApplyTo(record stream.Record, edited string) stream.Record {
	description := e.Clear(record.Text(stream.Description))
	// One that was cut from the text may end in a part of a word, which no echo shows.
	if strings.HasSuffix(description, "…") || strings.HasSuffix(description, "...") {
		description = ""
	}
	record = record.WithText(stream.Description, description)
	for _, field := range []stream.TextField{stream.Title, stream.Heading} {
		if text := record.Text(field); e.Clear(text) != text {
			record = record.WithText(field, prose.FirstHeading(edited))
		}
	}
	var signals nav.Signals
	if len(e.takenOut) > 0 && json.Unmarshal([]byte(record.Raw(stream.Nav)), &signals) == nil {
		for _, link := range labelsOf(&signals) {
			link.Label = e.Clear(link.Label)
		}
		record = record.WithJSON(stream.Nav, signals)
	}
	if symbols := markdown.Symbols(record); len(symbols) > 0 {
		record = record.WithJSON(stream.Symbols, e.stillDefined(symbols, edited))
	}
	return record
}

// stillDefined returns the symbols whose names the text still has. What qualifies a name need never have been there.
func (e *Edit) stillDefined(symbols []markdown.Symbol, text string) []markdown.Symbol {
	inText := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, isBetweenWords) {
		inText[word] = true
	}
	return slices.DeleteFunc(symbols, func(symbol markdown.Symbol) bool {
		name, _, _ := strings.Cut(symbol.Name, "(")
		words := strings.FieldsFunc(name[strings.LastIndexAny(name, ".:#")+1:], isBetweenWords)
		return e.Clear(symbol.Name) == "" || slices.ContainsFunc(words, func(word string) bool { return !inText[word] })
	})
}
