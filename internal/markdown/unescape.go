package markdown

import (
	"html"
	"regexp"
	"strings"
)

// Unescape undoes backslash escapes and character references. Code spans and
// other markup stay as they were typed.
func Unescape(markdown string) string { return unescape(markdown, true) }

// UnescapeDestination is [Unescape] for a link's URL, which has no code spans.
func UnescapeDestination(markdown string) string { return unescape(markdown, false) }

func unescape(text string, hasCode bool) string {
	if !strings.Contains(text, `\`) && !strings.Contains(text, "&") { // several times quicker than ContainsAny
		return text
	}
	spans := CodeSpans(text)
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		part := text[i : i+1]
		end := i + 1
		switch c := text[i]; {
		case c == '\\' && end < len(text) && IsPunct(text[end]):
			part, end = text[end:end+1], end+1
		case c == '`' && hasCode:
			end = spans.Skip(text, i)
			part = text[i:end]
		case c == '&':
			if entity := EntityAt(text[i:]); entity != "" {
				part, end = html.UnescapeString(entity), i+len(entity)
			}
		}
		out, i = append(out, part...), end
	}
	return string(out)
}

// entityShape is CommonMark's. The longest name is that of &CounterClockwiseContourIntegral;.
var entityShape = regexp.MustCompile(`^&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});`)

// EntityAt returns the character reference that text starts with, or "".
func EntityAt(text string) string {
	if !strings.HasPrefix(text, "&") {
		return ""
	}
	entity := entityShape.FindString(text)
	// HTML also reads the start of "&copyright;" as a reference; Markdown does not.
	if decoded := html.UnescapeString(entity); decoded != ";" && strings.HasSuffix(decoded, ";") {
		return ""
	}
	return entity
}
