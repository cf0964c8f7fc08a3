package plaintext

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Printable writes each character that a terminal would obey (a control, a line
// break or a change of direction) as Go does, such as \n or \x1b.
func Printable(text string) string {
	return replace(text, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

func replace(text string, spell func(rune) string) string {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] <= '~' {
		plain++
	}
	if plain == len(text) {
		return text
	}
	var out strings.Builder
	out.WriteString(text[:plain])
	for _, r := range text[plain:] {
		if isObeyed(r) {
			out.WriteString(spell(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isObeyed(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

var userInfo = regexp.MustCompile(`://[^/?#\s]*@`)

// WithoutPasswords takes the user and password out of every URL in a text.
func WithoutPasswords(text string) string { return userInfo.ReplaceAllString(text, "://") }
