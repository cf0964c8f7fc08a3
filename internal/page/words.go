package page

import (
	"bytes"
	"hash/crc64"
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Words are what a page shows, for telling whether two answers are the same page.
type Words struct {
	Heading string // of its <title> and its <h1>s
	All     []string
}

// ReadWords reads them with the tokenizer alone.
func ReadWords(body string) Words {
	var words Words
	var heading []string
	for isHeading, text := range shownTexts(body) {
		fields := strings.Fields(string(text))
		words.All = append(words.All, fields...)
		if isHeading {
			heading = append(heading, fields...)
		}
	}
	words.Heading = strings.Join(heading, " ")
	return words
}

var checksums = crc64.MakeTable(crc64.ECMA)

// Fingerprint is equal for two pages that show the same text, whatever their links and scripts.
func Fingerprint(body string) (sum uint64) {
	for _, text := range shownTexts(body) {
		sum = crc64.Update(sum, checksums, bytes.TrimSpace(text))
	}
	return sum
}

// shownTexts yields each run of text as it is written, and whether it is in a title or an H1.
// A frame stands for its text by its tag. The bytes are valid until the next run.
func shownTexts(body string) iter.Seq2[bool, []byte] {
	return func(yield func(bool, []byte) bool) {
		tokens := html.NewTokenizer(strings.NewReader(body))
		var inCode, inHeading bool
		for {
			kind, shown := tokens.Next(), false
			switch kind {
			case html.ErrorToken:
				return
			case html.TextToken:
				shown = !inCode
			case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
				name, _ := tokens.TagName()
				tag, opens := atom.Lookup(name), kind == html.StartTagToken
				if kind == html.SelfClosingTagToken {
					tokens.NextIsNotRawText()
				}
				inCode = opens && (tag == atom.Script || tag == atom.Style)
				if tag == atom.Title || tag == atom.H1 {
					inHeading = opens
				}
				shown = tag == atom.Frame || tag == atom.Iframe
			default:
			}
			if shown && !yield(inHeading, tokens.Raw()) {
				return
			}
		}
	}
}
