package theme

import (
	"encoding/binary"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A fingerprint is equal for two lines that start with the same words, whatever
// their links, markup and numbers. An excerpt so has that of its article's first paragraph.
type fingerprint key

// Sizes of a line, in bytes of its letters outside links.
const (
	comparedLetters = 60
	minSentence     = 20 // with a full stop
	minProse        = 40 // without one
)

// A line is a paragraph, an item or a row of Markdown, or a line of code.
type line struct {
	fingerprint fingerprint // zero if it has no letters
	isProse     bool
}

func (m masker) lineOf(text string) line {
	var own, linked []byte
	for piece := range pieces(text) {
		if piece.isLink {
			linked = appendLetters(linked, piece.text)
			continue
		}
		own = appendLetters(own, m.withoutOwnTitle(piece.text))
		if len(own) >= comparedLetters {
			break
		}
	}
	if len(own) >= minSentence {
		return line{fingerprint(keyOf(string(own))), len(own) >= minProse || endsSentence(text)}
	}
	if len(own)+len(linked) == 0 {
		return line{}
	}
	return line{fingerprint: fingerprint(keyOf(string(own) + string(linked)))}
}

func appendLetters(letters []byte, text string) []byte {
	for _, r := range text {
		if len(letters) >= comparedLetters {
			break
		}
		if unicode.IsLetter(r) {
			letters = utf8.AppendRune(letters, unicode.ToLower(r))
		}
	}
	return letters
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, " \n*_)\"”»"))
	return unicode.Is(unicode.Sentence_Terminal, last)
}

// packFingerprints returns those of a page's prose, as one text to be stored.
func (m masker) packFingerprints(markdown string) string {
	var packed []byte
	for text := range strings.Lines(markdown) {
		if len(text) < minSentence {
			continue
		}
		if l := m.lineOf(text); l.isProse {
			packed = binary.LittleEndian.AppendUint64(packed, uint64(l.fingerprint))
		}
	}
	return string(packed)
}

func unpackFingerprints(packed string) iter.Seq[fingerprint] {
	const size = 8
	return func(yield func(fingerprint) bool) {
		for at := 0; at+size <= len(packed); at += size {
			if !yield(fingerprint(binary.LittleEndian.Uint64([]byte(packed[at : at+size])))) {
				return
			}
		}
	}
}
