// Package mdtext writes text into Markdown so that it stays text, and reads it
// back. Models read the raw file, so it escapes only what a CommonMark or GFM
// reader would take for markup: "Plans (2025) v1.2!" and snake_case stay as they are.
package mdtext

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Inline returns text as one line that is safe anywhere in a paragraph or a
// blockquote, also at the start of a line.
func Inline(text string) string { return guardLine(escape(Line(text), style{})) }

// Heading returns text as one line that is safe after "# ".
func Heading(text string) string {
	text = escape(Line(text), style{})
	// Hashes at the end, after a space, would be read as a closing sequence.
	if rest := strings.TrimRight(text, "#"); rest != text && (rest == "" || strings.HasSuffix(rest, " ")) {
		return rest + `\` + text[len(rest):]
	}
	return text
}

// Label returns text as one line that is safe between the brackets of a link.
func Label(text string) string { return escape(Line(text), style{brackets: true}) }

// Notes returns text as one line that is safe after other text. Balanced code
// spans and emphasis stay as they were typed; links and HTML do not.
func Notes(text string) string { return escape(Line(text), style{markup: true}) }

// Quote returns text as a blockquote, with no final newline. It keeps the
// lines of text, and the markup that [Notes] keeps.
func Quote(text string) string {
	if text = Lines(text); text == "" {
		return ""
	}
	lines := strings.Split(escape(text, style{markup: true}), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSuffix("> "+guardLine(line), " ")
	}
	return strings.Join(lines, "\n")
}

// Destination returns a URL that is safe between the parentheses of a link.
// It percent-encodes rather than escapes, and parentheses even where they are
// balanced, since most readers of llms.txt take everything up to the first ")".
func Destination(url string) string {
	url = strings.TrimSpace(url)
	var out strings.Builder
	out.Grow(len(url))
	for i := 0; i < len(url); {
		r, size := utf8.DecodeRuneInString(url[i:])
		switch {
		case r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune("()<>\"`\\", r):
			for _, c := range []byte(url[i : i+size]) {
				fmt.Fprintf(&out, "%%%02X", c)
			}
		case r == '&' && entityAt(url[i:]) != "":
			out.WriteString("&amp;")
		default:
			out.WriteRune(r)
		}
		i += size
	}
	return out.String()
}

// Line puts text on one line: each run of spaces, line breaks and control
// characters becomes one space, and there is none at either end.
func Line(text string) string {
	if !isLine(text) {
		text = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), isGap), " ")
	}
	return strings.TrimSpace(text)
}

// isLine is true for most text, which then needs no copy.
func isLine(text string) bool {
	for _, r := range text {
		if r == utf8.RuneError || r != ' ' && isGap(r) {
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

var (
	// A heading, quote, bullet, fence, link definition, rule, setext underline or table rule.
	blockStart = regexp.MustCompile(`^(?:#{1,6}(?: |$)|>|[-+*](?: |$)|~~~|\[.*\]:|\[[^\]]*$|[-:| ]*-[-:| ]*$|=+$|[* ]+$|[_ ]+$)`)
	numbered   = regexp.MustCompile(`^(\d{1,9})([.)](?: |$))`)
)

// guardLine keeps a line of escaped text from opening a block.
func guardLine(line string) string {
	if !blockStart.MatchString(line) {
		return numbered.ReplaceAllString(line, `$1\$2`)
	}
	// What is left of a run of delimiters could pair up where the whole could not.
	run := 1
	if isDelimiter(line[0]) {
		run = runLength(line)
	}
	return strings.Repeat(`\`+line[:1], run) + line[run:]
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
