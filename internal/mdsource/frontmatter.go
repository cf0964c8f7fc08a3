package mdsource

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// Fields are the values of front matter or of a configuration. A key is in lower case, with a dot between
// levels, as in sidebar.order. A list, or a key that is repeated, has several values.
type Fields map[string][]string

// Get returns, on one line, the value of the first of the keys that has one.
func (f Fields) Get(keys ...string) string {
	for _, key := range keys {
		if values := f[key]; len(values) > 0 {
			return plaintext.Line(values[0])
		}
	}
	return ""
}

// inherit adds the keys that the fields do not have themselves.
func (f Fields) inherit(from Fields) {
	for key, values := range from {
		if f[key] == nil {
			f[key] = values
		}
	}
}

var (
	// fenced matches front matter between two lines of --- or +++. The first may name a language, as ---js does.
	fenced = regexp.MustCompile(`\A\s*(?:` +
		`---\w*[ \t]*\n((?s:.*?))(?m:^(?:---+|\.\.\.)[ \t]*$)|` +
		`\+\+\+[ \t]*\n((?s:.*?))(?m:^\+\+\+[ \t]*$))`)
	// unfenced matches front matter that nothing closes, for as long as a key follows each blank line.
	// It also matches Pelican's, which is only lines such as "Title: A" and "Date: B".
	unfenced = regexp.MustCompile(`\A\s*(?:` +
		`(?:---|\+\+\+)[ \t]*\n([\w-]+ *[:=].*(?:\n.+|\n+[a-z][\w-]*:(?: .*|(?m:$)))*)|` +
		`((?i:title): .*(?:\n\w+:.*)+))`)
	// hasKeys tells front matter from prose between two rules, where a line may start with "Note:".
	// Front matter is empty, or starts with a key, or has a line that starts with a key in lower case.
	hasKeys = regexp.MustCompile(`\A\s*(?:#.*\n\s*)*(?:\z|\{|["']?[\w.$-]+["']? *[:=])|(?m)^[a-z][\w-]* *[:=][^/]`)
	// keyValue matches a line such as `draft: true` or `"draft" = true, # for now`.
	keyValue = regexp.MustCompile(`(?m)^[ \t{-]*["']?([\w.-]+)["']?[ \t]*[:=][ \t]*(.*?)(?:[ \t]+#.*)?[ \t,]*$`)
)

// CutFrontMatter splits off the YAML, TOML or JSON with which a text begins. Lines end in a line feed alone.
func CutFrontMatter(source string) (Fields, string) {
	frontMatter, text := splitFrontMatter(source)
	return readFields(frontMatter), text
}

func splitFrontMatter(source string) (frontMatter, text string) {
	var object json.RawMessage
	start := strings.TrimSpace(source)
	if strings.HasPrefix(start, "{") && json.NewDecoder(strings.NewReader(start)).Decode(&object) == nil {
		// An object with no text after it may be a plain file of JSON.
		if len(object) < len(start) || readFields(string(object)).Get("title", "draft") != "" {
			return string(object), start[len(object):]
		}
	}
	for _, form := range []*regexp.Regexp{fenced, unfenced} {
		if found := form.FindStringSubmatch(source); found != nil && hasKeys.MatchString(found[1]+found[2]) {
			return strings.Clone(found[1] + found[2]), source[len(found[0]):]
		}
	}
	return "", source
}

// parseData reads TOML, YAML or JSON. The node has no kind if the text is none of those.
func parseData(text string) *yaml.Node {
	var node yaml.Node
	var table map[string]any
	const mostLevels = 2000 // the memory of TOML's parser grows with the square of a key's depth
	if strings.Count(text, ".")+strings.Count(text, "{") <= mostLevels && toml.Unmarshal([]byte(text), &table) == nil {
		_ = node.Encode(table) // YAML has all of TOML's types
	} else if yaml.Unmarshal([]byte(text), &node) == nil && len(node.Content) > 0 {
		return node.Content[0]
	}
	return &node
}

// fieldsOf takes no more values than a text of that size can hold, since aliases may multiply them, or form a cycle.
func fieldsOf(node *yaml.Node, size int) Fields {
	fields, room := Fields{}, 2*size
	if node != nil {
		fields.add("", node, &room)
	}
	return fields
}

func (f Fields) add(key string, node *yaml.Node, room *int) {
	const longestKey = 200
	if *room--; *room < 0 || len(key) > longestKey {
		return
	}
	switch {
	case node.Kind == yaml.AliasNode:
		f.add(key, node.Alias, room)
	case node.Tag == "!ENV": // MkDocs's: names of variables, and then the default
		if last := len(node.Content) - 1; last > 0 {
			f.add(key, node.Content[last], room)
		}
	case node.Kind == yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			inner := strings.TrimSuffix(key+"."+strings.ToLower(node.Content[i].Value), ".<<")
			f.add(strings.TrimPrefix(inner, "."), node.Content[i+1], room)
		}
	case node.Kind == yaml.ScalarNode && node.Tag != "!!null":
		f[key] = append(f[key], node.Value)
	default:
		for _, item := range node.Content {
			f.add(key, item, room)
		}
	}
}

// entry matches a line, and the lines below it that are indented or items of a list.
var entry = regexp.MustCompile(`(?m)^.+(?:\n+[ \t-].*)*`)

// readFields reads a mapping in TOML, YAML or JSON. If that is not well-formed, it reads each key, with the indented
// lines below it, on its own, so that one mistake costs no other key. Where that fails too, the value is the rest of
// its line. A key on an indented line then counts both with and without its parent, since it may be a "draft" that
// was only indented by mistake.
func readFields(text string) Fields {
	if node := parseData(text); node.Kind == yaml.MappingNode {
		return fieldsOf(node, len(text))
	}
	fields, indented, room := Fields{}, Fields{}, 2*len(text)
	for _, lines := range entry.FindAllString(text, -1) {
		if node := parseData(lines); node.Kind == yaml.MappingNode {
			fields.add("", node, &room)
			continue
		}
		parent := "" // the entry's own key and a dot, once its first line has been read
		for _, found := range keyValue.FindAllStringSubmatch(lines, -1) {
			key, value := strings.ToLower(found[1]), strings.Trim(found[2], `"'`)
			fields[parent+key] = append(fields[parent+key], value)
			if parent == "" {
				parent = key + "."
			} else {
				indented[key] = append(indented[key], value)
			}
		}
	}
	for key, values := range indented {
		fields[key] = append(fields[key], values...)
	}
	return fields
}
