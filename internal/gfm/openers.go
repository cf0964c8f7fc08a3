package gfm

import (
	"bytes"
	"slices"
	"strings"
)

// maxDigits is the length of the largest number that Markdown allows before an item.
const maxDigits = 9

// blockOpener returns the offset of the character that makes a line a heading,
// a quote, an item, a fence, a rule or the underline of a heading or table, or -1.
func blockOpener(line []byte) int {
	endsMarker := func(at int) bool { return at == len(line) || line[at] == ' ' }
	holdsOnly := func(set string) bool { return len(bytes.Trim(line, set)) == 0 }
	opens := false
	switch c := line[0]; c {
	case '>':
		opens = true
	case '#':
		level := len(line) - len(bytes.TrimLeft(line, "#"))
		opens = level <= 6 && endsMarker(level)
	case '+':
		opens = endsMarker(1)
	case '-':
		opens = endsMarker(1) || holdsOnly("-:| ")
	case ':', '|':
		opens = holdsOnly("-:| ") && slices.Contains(line, '-')
	case '*':
		opens = endsMarker(1) || holdsOnly("* ")
	case '_', '=':
		opens = holdsOnly(string(c) + " ")
	case '`', '~':
		opens = bytes.HasPrefix(line, []byte{c, c, c})
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		rest := bytes.TrimLeft(line, "0123456789")
		digits := len(line) - len(rest)
		if digits <= maxDigits && strings.ContainsRune(".)", firstRune(rest)) && endsMarker(digits+1) {
			return digits
		}
	}
	if opens {
		return 0
	}
	return -1
}

// guardHeading escapes hashes at the end of a heading's text, after a space,
// which would be read as a closing sequence.
func guardHeading(text string) string {
	rest := strings.TrimRight(text, "#")
	if rest != text && (rest == "" || strings.HasSuffix(rest, " ")) {
		return rest + `\` + text[len(rest):]
	}
	return text
}
