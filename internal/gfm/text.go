package gfm

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// Inline returns text as one line that is safe anywhere in a paragraph or a
// blockquote, also at the start of a line.
func Inline(text string) string { return guardLine(escape(plaintext.Line(text), textStyle{})) }

// Heading returns text as one line that is safe after "# ".
func Heading(text string) string { return guardHeading(escape(plaintext.Line(text), textStyle{})) }

// Label returns text as one line that is safe between the brackets of a link. Its own brackets
// are character references, since the parser of llmstxt.org ends a name at any "]".
func Label(text string) string {
	label := escape(plaintext.Line(text), textStyle{brackets: true})
	return strings.ReplaceAll(strings.ReplaceAll(label, `\[`, "&#91;"), `\]`, "&#93;")
}

// Notes returns text as one line that is safe after other text. Balanced code
// spans and emphasis stay as they were typed; links and HTML do not.
func Notes(text string) string { return escape(plaintext.Line(text), textStyle{markup: true}) }

// Quote returns text as a blockquote, with no final newline. It keeps the
// lines of text, and the markup that [Notes] keeps.
func Quote(text string) string {
	text = plaintext.Lines(text)
	if text == "" {
		return ""
	}
	lines := strings.Split(escape(text, textStyle{markup: true}), "\n")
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
	if !strings.ContainsFunc(url, func(r rune) bool { return r > '~' || r == '"' || !plainInTarget[r] }) {
		return url
	}
	var out strings.Builder
	out.Grow(len(url))
	for i := 0; i < len(url); {
		r, size := utf8.DecodeRuneInString(url[i:])
		switch {
		case r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune("()<>\"`\\", r):
			for _, c := range []byte(url[i : i+size]) {
				fmt.Fprintf(&out, "%%%02X", c)
			}
		case startsEntity(url[i:]):
			out.WriteString("&amp;")
		default:
			out.WriteRune(r)
		}
		i += size
	}
	return out.String()
}

// definitionStart matches a line that is a link definition, or may start one.
var definitionStart = regexp.MustCompile(`^\[(?:.*\]:|[^\]]*$)`)

// guardLine keeps a line of escaped text from opening a block.
func guardLine(line string) string {
	if line == "" || line[0] == '`' { // a backtick that is not escaped opens a code span
		return line
	}
	at := blockOpener([]byte(line))
	switch {
	case definitionStart.MatchString(line):
		return `\` + line
	case at < 0:
		return line
	case isDelimiter(line[0]): // what is left of the run could pair up where the whole could not
		run := markdown.RunLength(line)
		return strings.Repeat(`\`+line[:1], run) + line[run:]
	}
	return line[:at] + `\` + line[at:]
}
