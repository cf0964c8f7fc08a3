package openapi

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/llmspipe/llmspipe/internal/gfm"
)

// inlineValue writes a default, an example or a value of an enumeration as a code span.
func inlineValue(value *yaml.Node) string {
	if value.Kind == yaml.ScalarNode && value.Value != "" {
		return gfm.Code(value.Value)
	}
	return gfm.Code(asJSON(value))
}

// blockValue writes an example of a body. One that is a string is the body's own text.
func blockValue(value *yaml.Node, mediaType string) string {
	text, language := value.Value, ""
	if value.Kind != yaml.ScalarNode {
		var pretty bytes.Buffer
		_ = json.Indent(&pretty, []byte(asJSON(value)), "", "  ") // asJSON writes valid JSON
		text, language = pretty.String(), "json"
	}
	for _, name := range []string{"json", "xml", "yaml"} {
		if language == "" && strings.Contains(mediaType, name) {
			language = name
		}
	}
	return gfm.CodeBlock(strings.TrimRight(text, "\n"), language)
}

// asJSON keeps the order of keys and the spelling of numbers and dates, which decoding the value would lose.
func asJSON(value *yaml.Node) string {
	var out strings.Builder
	writeJSON(&out, value)
	return out.String()
}

// writeJSON ends, since the library has refused aliases that are circular or multiply a value.
func writeJSON(out *strings.Builder, value *yaml.Node) {
	switch value.Kind {
	case yaml.AliasNode:
		writeJSON(out, value.Alias)
	case yaml.MappingNode:
		out.WriteByte('{')
		for i := 0; i+1 < len(value.Content); i += 2 {
			if i > 0 {
				out.WriteString(", ")
			}
			out.WriteString(quoted(value.Content[i].Value) + ": ")
			writeJSON(out, value.Content[i+1])
		}
		out.WriteByte('}')
	case yaml.SequenceNode:
		out.WriteByte('[')
		for i, item := range value.Content {
			if i > 0 {
				out.WriteString(", ")
			}
			writeJSON(out, item)
		}
		out.WriteByte(']')
	default:
		switch tag := value.ShortTag(); {
		case tag == "!!null":
			out.WriteString("null")
		case tag != "!!str" && json.Valid([]byte(value.Value)):
			out.WriteString(value.Value)
		default:
			out.WriteString(quoted(value.Value))
		}
	}
}

func quoted(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
