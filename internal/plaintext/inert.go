package plaintext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Inert takes out of Markdown the control characters that a terminal would obey,
// and out of its headings the changes of direction. Prose keeps those, since
// text in two scripts may need them. It takes text with line feeds.
func Inert(text string) string {
	if isInert(text) {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			line = without(line, isTurn)
		}
		out.WriteString(without(line, isCommand))
	}
	return out.String()
}

// isInert is true for most text, which then needs no copy.
func isInert(text string) bool {
	for i := range len(text) {
		if c := text[i]; ' ' <= c && c <= '~' || c == '\n' {
			continue
		}
		if r, _ := utf8.DecodeRuneInString(text[i:]); isCommand(r) || isTurn(r) {
			return false
		}
	}
	return true
}

func isCommand(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// isTurn is true of the characters that change the direction of the text after
// them, so that "gpj.exe" shows as "exe.jpg". The marks U+200E and U+200F do not.
func isTurn(r rune) bool { return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069' }

// WithoutControls takes out every control character, line feeds and tabs too.
func WithoutControls(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) { // several times quicker
		return text
	}
	return without(text, unicode.IsControl)
}

func without(text string, unwanted func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if unwanted(r) {
			return -1
		}
		return r
	}, text)
}
