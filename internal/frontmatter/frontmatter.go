// Package frontmatter reads the block of YAML or TOML with which a Markdown file may begin.
package frontmatter

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"github.com/llmspipe/llmspipe/internal/page"
)

// MaxSize is the longest block, in bytes, that is read as front matter.
const MaxSize = 64 << 10

// Fields are the keys that have a single value, as text.
type Fields map[string]string

// Cut splits off a leading mapping: YAML between two lines of dashes, or TOML between two of plus signs.
// Anything else between such lines is text, and stays. The source's lines end in a line feed alone.
func Cut(source string) (Fields, string) {
	opening, rest, _ := strings.Cut(strings.TrimLeft(source, "\n"), "\n")
	opening = strings.TrimRight(opening, " \t")
	read := map[string]func(string) (Fields, bool){"---": readYAML, "+++": readTOML}[opening]
	if read == nil {
		return nil, source
	}
	length := 0
	for line := range strings.Lines(rest) {
		if mark := strings.TrimRight(line, " \t\n"); mark == opening || mark == "..." && opening == "---" {
			if fields, ok := read(rest[:length]); ok {
				return fields, rest[length+len(line):]
			}
			break
		}
		if length += len(line); length > MaxSize {
			break
		}
	}
	return nil, source
}

func readYAML(block string) (Fields, bool) {
	var values map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(block), &values); err != nil || len(values) == 0 && !page.IsBlank(block) {
		return nil, false
	}
	fields := Fields{}
	for key, value := range values {
		if value.Kind == yaml.ScalarNode && value.Tag != "!!null" {
			fields[key] = page.Squeeze(value.Value)
		}
	}
	return fields, true
}

func readTOML(block string) (Fields, bool) {
	var values map[string]tomlText
	if _, err := toml.Decode(block, &values); err != nil {
		return nil, false
	}
	fields := Fields{}
	for key, value := range values {
		fields[key] = string(value)
	}
	return fields, true
}

// tomlText is empty for a list, a table or a date.
type tomlText string

func (t *tomlText) UnmarshalTOML(value any) error {
	switch value.(type) {
	case string, bool, int64, float64:
		*t = tomlText(page.Squeeze(fmt.Sprint(value)))
	}
	return nil
}

// IsDraft goes by the keys of Hugo, Docusaurus, Astro and Jekyll.
func (f Fields) IsDraft() bool {
	return strings.EqualFold(f["draft"], "true") || strings.EqualFold(f["published"], "false")
}
