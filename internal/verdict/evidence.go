package verdict

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/wording"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Evidence carries to [Tally.Judge] what the group stage knows, and its output would not show:
// which URLs gave one text before the copies were dropped, and what the user has said.
// Give it each page of that stage's input, and then each record of its output.
type Evidence struct {
	Rules // of which MaxFailed, NameGiven and SummaryGiven count

	texts map[string]Fingerprint // by URL
	urls  map[uint64][]string    // by any part of a Fingerprint; no more than it takes to make a wall
}

// A Fingerprint tells whether two pages gave one text. It is zero for a page with none.
type Fingerprint struct {
	Page    uint64 // of the title and the text, less what a wall says of one request
	Body    uint64 // of a short text alone
	Failure uint64 // of its first paragraph, if that is an error message
}

// FingerprintOf may be called on many pages at once. Its result is the same in every run, and so can be cached.
func FingerprintOf(page stream.Record) Fingerprint {
	raw := page.Raw(string(stream.Markdown))
	if raw == "" {
		return Fingerprint{}
	}
	found, text := Fingerprint{}, raw
	if len(raw) <= maxShortText {
		found.Body, text = xxhash.Sum64String(raw), withoutParticulars(page.Text(stream.Markdown), page.URL())
	}
	found.Page = xxhash.Sum64String(fmt.Sprintf("%q %q %x",
		page.Text(stream.Title), page.Text(stream.Heading), xxhash.Sum64String(text)))
	if opening := openingOf(raw); wording.Outage.Matches(opening) {
		found.Failure = xxhash.Sum64String("failure " + withoutParticulars(opening, page.URL()))
	}
	return found
}

// openingOf returns the first line of a page that is no heading, if that is as short as a notice.
// It takes the text as JSON has it, which spares decoding all of it.
func openingOf(raw string) string {
	for line := range strings.SplitSeq(strings.Trim(raw, `"`), `\n`) {
		if len(line) > maxNotice {
			break
		}
		if line != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}

// AddPage notes a page of the stage's input.
func (e *Evidence) AddPage(url string, text Fingerprint) {
	if e.texts == nil {
		e.texts, e.urls = map[string]Fingerprint{}, map[uint64][]string{}
	}
	if _, isRepeat := e.texts[url]; isRepeat {
		return
	}
	e.texts[url] = text
	for _, sum := range []uint64{text.Page, text.Body, text.Failure} {
		if sum != 0 && len(e.urls[sum]) < minWall {
			e.urls[sum] = append(e.urls[sum], url)
		}
	}
}

// AddTo puts the evidence into a record of the stage's output.
func (e *Evidence) AddTo(record stream.Record) stream.Record {
	switch record.Type() {
	case stream.TypePage, stream.TypeSkip:
		text := e.texts[record.URL()]
		if same := e.urls[text.Page]; len(same) == minWall {
			record = record.WithText(stream.SameText, same[0])
		} else if same := e.urls[text.Body]; len(same) == minWall {
			record = record.WithText(stream.SameBody, same[0])
		}
		record = record.WithBool(stream.SameError, len(e.urls[text.Failure]) == minWall)
	case stream.TypeEnd:
		if e.MaxFailed != nil {
			record = record.WithJSON(stream.MaxFailed, *e.MaxFailed)
		}
		record = record.WithBool(stream.NameGiven, e.NameGiven || record.Bool(stream.NameGiven))
		record = record.WithBool(stream.SummaryGiven, e.SummaryGiven || record.Bool(stream.SummaryGiven))
	}
	return record
}

// withoutParticulars takes out what an error page says of one request: its address, a
// query, an id or a time. The targets of links stay, since a gallery's pages differ in no more.
func withoutParticulars(text, url string) string {
	text = strings.ReplaceAll(text, url, "")
	if u, err := address.Parse(url); err == nil && len(u.Path) > 1 {
		text = strings.ReplaceAll(text, " "+u.Path, " ")
	}
	var kept strings.Builder
	for word := range strings.FieldsSeq(text) {
		word, target, _ := strings.Cut(word, "](")
		word, _, _ = strings.Cut(word, "?")
		target, _, _ = strings.Cut(target, "?")
		if strings.ContainsAny(word, "0123456789") { // in a script with no spaces, the word may be a whole sentence
			word = strings.Join(strings.FieldsFunc(word, func(r rune) bool { return r <= unicode.MaxASCII }), "")
		}
		kept.WriteString(word + target + " ")
	}
	return kept.String()
}
