package prose

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A Remark is what a list or a table says beside its link to a page.
type Remark struct{ URL, Text string }

// Remarks returns those about the wanted addresses: "[Kilns](…) — how to choose one", with the
// remark after a dash or a colon, in the next cell, or indented beneath the link.
func Remarks(page string, wanted func(url string) bool) []Remark {
	if !startsLineWithLink(page, wanted) {
		return nil
	}
	var remarks []Remark
	add := func(url, text string) {
		if text = firstRemark(text); text != "" {
			remarks = append(remarks, Remark{url, text})
		}
	}
	alone := "" // the address of a link that has its line to itself
	for b := range blocks(page) {
		if b.Kind != markdown.Item && b.Kind != markdown.Table {
			alone = ""
			continue
		}
		for line := range strings.Lines(b.Text) {
			entry := withoutMarker(line)
			if alone != "" && line[0] == ' ' && entry == strings.TrimLeft(line, " ") {
				add(alone, entry)
			}
			alone = ""
			url, rest := cutLink(entry)
			if url == "" || !wanted(url) {
				continue
			}
			if b.Kind == markdown.Table {
				cells := markdown.Cells(line)
				add(url, cells[len(cells)-1])
			} else if text := strings.TrimLeft(rest, "* "); strings.TrimSpace(text) == "" {
				alone = url
			} else if gloss := strings.TrimLeft(text, ":-–— "); gloss != text {
				add(url, gloss)
			}
		}
	}
	return remarks
}

// cutLink returns the address of the link that starts a text, and what follows the link.
func cutLink(text string) (url, rest string) {
	text = strings.TrimLeft(text, "*")
	if !strings.HasPrefix(text, "[") {
		return "", ""
	}
	_, destination, _ := strings.Cut(text, "](")
	destination, rest, _ = strings.Cut(destination, ")")
	url, _, _ = strings.Cut(destination, " ")
	return url, rest
}

// firstRemark returns the first sentence of inline Markdown, if it can stand alone.
func firstRemark(text string) string {
	in := inlineOf(text)
	if !in.isProse() {
		return ""
	}
	sentences := firstSentences(in.plain())
	if len(sentences) == 0 || countWords(sentences[0]) < minWords || isNoise(sentences[0]) || isOpener(sentences[0]) {
		return ""
	}
	return Shorten(withoutAsides(sentences[0]))
}

// startsLineWithLink spares most pages the parse of their blocks.
func startsLineWithLink(page string, wanted func(url string) bool) bool {
	for line := range strings.Lines(page) {
		if url, _ := cutLink(withoutMarker(line)); url != "" && wanted(url) {
			return true
		}
	}
	return false
}
