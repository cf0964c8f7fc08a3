package openapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

type example struct {
	title string
	value *node
}

// examplesOf returns the examples of a parameter or a media type. One that cannot be found is only a warning,
// since a call can be written without it.
func examplesOf(n *node) (all []example) {
	all = []example{{value: exampleValue(cmp.Or(n.get("example"), n.get("x-example")))}}
	for _, e := range n.get("examples").all() {
		if err := e.scope.files.try(func() {
			value := cmp.Or(e.get("value"), e.get("serializedValue"), e.get("dataValue"))
			if !e.isWithheld() {
				all = append(all, example{cmp.Or(e.get("summary").text(), e.key), exampleValue(value)})
			}
		}); err != nil {
			e.scope.files.warn("an example is left out: %v", err)
		}
	}
	return slices.DeleteFunc(all, func(e example) bool { return e.value == nil || e.value.kind == nullNode })
}

// exampleRef matches a $ref to a component that is an example, or to a file beside the description.
// Any other $ref in an example is data, as in an API about schemas.
var exampleRef = regexp.MustCompile(`^#/components/examples/|^[^:#]+\.(?:json|ya?ml)(?:#|$)`)

// exampleValue follows an example that is only such a $ref.
func exampleValue(value *node) *node {
	if ref := value.ref(); ref != nil && exampleRef.MatchString(ref.value) {
		_ = value.scope.files.try(func() { // else the $ref is shown
			if value = unaliased(value); value.isWithheld() {
				value = nil
			}
		})
	}
	return value
}

// fingerprint is equal for parts of one file that are written alike, so that copies can be found.
func fingerprint(nodes ...*node) string {
	var text []byte
	for _, n := range nodes {
		if text = append(text, 0); n != nil && n.scope.files.err == nil {
			text = appendJSON(append(text, n.scope.file.Path...), n)
			n.scope.files.spend(len(text) / 32)
		}
	}
	return string(text)
}

// inlineValue writes a default, an example or a value of an enumeration as a code span.
// A string is quoted only if the span would not show it as it is.
func inlineValue(value *node) string {
	if value.value != "" && value.value == plaintext.Line(value.value) {
		return gfm.Code(value.value)
	}
	return gfm.Code(asJSON(value))
}

func inlineValues(values []*node, separator string) string {
	var spans []string
	for _, value := range values {
		spans = append(spans, inlineValue(value))
	}
	return strings.Join(spans, separator)
}

// blockValue writes an example of a body. One that is a string is the body's own text.
func blockValue(value *node, mediaType string) string {
	text, language := value.value, ""
	if value.kind == objectNode || value.kind == arrayNode {
		var pretty bytes.Buffer
		_ = json.Indent(&pretty, appendJSON(nil, value), "", "  ") // appendJSON writes valid JSON
		text, language = pretty.String(), "json"
	}
	for _, name := range []string{"json", "xml", "yaml"} {
		if language == "" && strings.Contains(mediaType, name) {
			language = name
		}
	}
	return gfm.CodeBlock(strings.TrimRight(text, "\n"), language)
}

func asJSON(value *node) string { return string(appendJSON(nil, value)) }

func appendJSON(out []byte, value *node) []byte {
	switch value.kind {
	case nullNode:
		return append(out, "null"...)
	case literalNode:
		return append(out, value.value...)
	case stringNode:
		return append(out, plaintext.JSON(value.value)...)
	}
	brackets := "[]"
	if value.kind == objectNode {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, child := range value.children {
		if i > 0 {
			out = append(out, ", "...)
		}
		if value.kind == objectNode {
			out = append(append(out, plaintext.JSON(child.key)...), ": "...)
		}
		out = appendJSON(out, child)
	}
	return append(out, brackets[1])
}
