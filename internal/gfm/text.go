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
func Heading(text string) string {
	text = escape(plaintext.Line(text), textStyle{})
	// Hashes at the end, after a space, would be read as a closing sequence.
	if rest := strings.TrimRight(text, "#"); rest != text && (rest == "" || strings.HasSuffix(rest, " ")) {
		return rest + `\` + text[len(rest):]
	}
	return text
}

// Label returns text as one line that is safe between the brackets of a link.
func Label(text string) string { return escape(plaintext.Line(text), textStyle{brackets: true}) }

// Notes returns text as one line that is safe after other text. Balanced code
// spans and emphasis stay as they were typed; links and HTML do not.
func Notes(text string) string { return escape(plaintext.Line(text), textStyle{markup: true}) }

// Quote returns text as a blockquote, with no final newline. It keeps the
// lines of text, and the markup that [Notes] keeps.
func Quote(text string) string {
	if text = plaintext.Lines(text); text == "" {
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
	var out strings.Builder
	out.Grow(len(url))
	for i := 0; i < len(url); {
		r, size := utf8.DecodeRuneInString(url[i:])
		switch {
		case r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune("()<>\"`\\", r):
			for _, c := range []byte(url[i : i+size]) {
				fmt.Fprintf(&out, "%%%02X", c)
			}
		case r == '&' && markdown.EntityAt(url[i:]) != "":
			out.WriteString("&amp;")
		default:
			out.WriteRune(r)
		}
		i += size
	}
	return out.String()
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
		run = markdown.RunLength(line)
	}
	return strings.Repeat(`\`+line[:1], run) + line[run:]
}
