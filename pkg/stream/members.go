package stream

import (
	"encoding/json"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

const jsonSpace = " \t\r\n"

// members splits a JSON object into its fields, and reports whether it is valid.
//
// gjson cannot be given the whole line. Its ForEach unescapes every string on
// the way, which for a page's body costs more than all the rest of a stage that
// only passes it on, and its Valid overflows the stack on deep nesting.
func members(object string) ([]field, bool) {
	fields := make([]field, 0, 12)
	rest, ok := after(object, "{")
	if end, empty := after(rest, "}"); ok && empty {
		return fields, end == ""
	}
	for ok {
		name := leadingValue(rest)
		if rest, ok = after(rest[len(name):], ":"); !ok || !strings.HasPrefix(name, `"`) {
			break
		}
		value := leadingValue(rest)
		if value == "" {
			break
		}
		fields, rest = append(fields, field{unquote(name), value}), rest[len(value):]
		if end, closed := after(rest, "}"); closed {
			return fields, end == ""
		}
		rest, ok = after(rest, ",")
	}
	return nil, false
}

// after returns what follows a punctuation mark that text starts with, less the space around it.
func after(text, mark string) (string, bool) {
	rest, found := strings.CutPrefix(strings.TrimLeft(text, jsonSpace), mark)
	return strings.TrimLeft(rest, jsonSpace), found
}

// leadingValue returns the valid JSON value that text starts with, or "".
func leadingValue(text string) string {
	var value string
	switch {
	case strings.HasPrefix(text, `"`):
		value = text[:stringEnd(text)]
	case strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["):
		var nested json.RawMessage
		if json.NewDecoder(strings.NewReader(text)).Decode(&nested) != nil {
			return ""
		}
		return text[:len(nested)]
	default:
		value = text[:max(strings.IndexAny(text, ",}"+jsonSpace), 0)]
	}
	if !gjson.Valid(value) {
		return ""
	}
	return value
}

// stringEnd returns the length of the string that text starts with, or 0 if it is not closed.
func stringEnd(text string) int {
	for end := 1; ; end++ {
		quote := strings.IndexByte(text[end:], '"')
		if quote < 0 {
			return 0
		}
		end += quote
		escaped := false
		for at := end - 1; text[at] == '\\'; at-- {
			escaped = !escaped
		}
		if !escaped {
			return end + 1
		}
	}
}

// unquote decodes a valid JSON string, at over twice gjson's speed. Any other value is "".
func unquote(raw string) string {
	if !strings.HasPrefix(raw, `"`) {
		return ""
	}
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	// The one error left is half a surrogate pair, which becomes U+FFFD.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(raw)), raw)
	return string(text)
}
