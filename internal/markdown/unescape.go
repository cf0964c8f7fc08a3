package markdown

import (
	"html"
	"strings"
)

// Unescape undoes backslash escapes and character references. Code spans and
// other markup stay as they were typed.
func Unescape(markdown string) string { return unescape(markdown, true) }

// UnescapeDestination is [Unescape] for a link's URL, which has no code spans.
func UnescapeDestination(markdown string) string { return unescape(markdown, false) }

func unescape(text string, hasCode bool) string {
	if !strings.ContainsAny(text, `\&`) {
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

// longestEntityName is the length of &CounterClockwiseContourIntegral;.
const longestEntityName = 33

// EntityAt returns the character reference that text starts with, or "".
func EntityAt(text string) string {
	end := strings.IndexByte(text[:min(len(text), longestEntityName)], ';')
	if end < len("&x") {
		return ""
	}
	entity, name := text[:end+1], text[1:end]
	digits := "0123456789"
	if number, ok := strings.CutPrefix(strings.ToLower(name), "#"); ok {
		if number, ok = strings.CutPrefix(number, "x"); ok {
			digits += "abcdef"
		}
		if number != "" && strings.Trim(number, digits) == "" {
			return entity
		}
		return ""
	}
	// HTML also reads the start of "&copyright;" as a reference; Markdown does not.
	if decoded := html.UnescapeString(entity); decoded == ";" || !strings.HasSuffix(decoded, ";") {
		return entity
	}
	return ""
}
