// Package plaintext tidies text from a site or a user: it puts it on one line,
// compares it by its letters, and makes it safe to show in a terminal.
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
		if r == utf8.RuneError || r != ' ' && isGap(r) || isTurn(r) {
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
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
