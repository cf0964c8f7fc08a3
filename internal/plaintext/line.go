// Package plaintext tidies text from a site or a user: it puts it on one line,
// compares it by its letters, and makes it safe to show in a terminal.
// It also reads and writes sizes, durations and counts.
package plaintext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line puts text on one line: each run of spaces, line breaks and control
// characters becomes one space, and there is none at either end. Changes of
// direction go, since they would reach the text beside it.
func Line(text string) string {
	if !isLine(text) {
		text = strings.Join(strings.FieldsFunc(without(strings.ToValidUTF8(text, "\uFFFD"), isTurn), isGap), " ")
	}
	return strings.TrimSpace(text)
}

// isLine is true for most text, which then needs no copy.
func isLine(text string) bool {
	for _, r := range text {
		isPrintableASCII := ' ' <= r && r <= '~'
		if !isPrintableASCII && (r == utf8.RuneError || isGap(r) || isTurn(r)) {
			return false
		}
	}
	return !strings.Contains(text, "  ")
}

func isGap(r rune) bool { return r == ' ' || unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }

// Lines applies [Line] to each line, and drops blank lines at either end.
func Lines(text string) string {
	lines := strings.Split(Newlines(text), "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Newlines turns each of Markdown's three line ends into a line feed.
func Newlines(text string) string {
	if !strings.Contains(text, "\r") { // the replacer would copy it all the same
		return text
	}
	return lineEnds.Replace(text)
}

// TrimBlankLines takes text with line feeds. It keeps the indentation of the
// first line, which may make it code.
func TrimBlankLines(text string) string {
	text = strings.TrimRight(text, " \t\n")
	indent := len(text) - len(strings.TrimLeft(text, " \t\n"))
	return text[strings.LastIndexByte(text[:indent], '\n')+1:]
}

// Letters keeps only the letters and digits, in lower case, so that two
// spellings of a title compare equal.
func Letters(text string) string { return strings.Map(Letter, text) }

// Letter returns a letter or a digit in lower case, and -1 for any other character.
func Letter(r rune) rune {
	switch {
	case 'a' <= r && r <= 'z':
		return r
	case r < '0': // a space, or the commonest punctuation
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return unicode.ToLower(r)
	}
	return -1
}

// SameLetters reports whether two texts have the same [Letters]. It reads only as far as they agree.
func SameLetters(a, b string) bool {
	for {
		var ofA, ofB rune
		ofA, a = cutLetter(a)
		ofB, b = cutLetter(b)
		if ofA != ofB || ofA < 0 {
			return ofA == ofB
		}
	}
}

// cutLetter returns a text's first [Letter] and what follows it, or -1.
func cutLetter(text string) (letter rune, rest string) {
	for at, r := range text {
		if letter := Letter(r); letter >= 0 {
			return letter, text[at+utf8.RuneLen(r):]
		}
	}
	return -1, ""
}
