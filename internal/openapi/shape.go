package openapi

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/datamodel/high/base"

	"github.com/llmspipe/llmspipe/internal/gfm"
)

// A shape is a schema with the parts of its allOf merged. There is one for each schema, however often it is used.
type shape struct {
	name        string // of its component or file; "" if it is written in place
	types       []string
	format      string
	description string
	facts       []string // Markdown, such as "at most `5`"
	enum        []*yaml.Node
	example     *yaml.Node
	items       *base.SchemaProxy
	members     []member
}

// A member is a property of an object, or one of a schema's alternatives.
type member struct {
	label    string // Markdown
	property string // "" unless it is one
	required bool
	schema   *base.SchemaProxy
}

// shapes makes each shape once, by the node that its schema starts at.
type shapes struct {
	byNode map[*yaml.Node]*shape
	err    error // the first schema that could not be built
}

// schemaOf returns an empty schema for none, and for one that is broken.
func (all *shapes) schemaOf(proxy *base.SchemaProxy) (schema *base.Schema, node *yaml.Node) {
	if proxy == nil {
		return &base.Schema{}, nil
	}
	if schema = proxy.Schema(); schema == nil {
		all.err = cmp.Or(all.err, proxy.GetBuildError())
		return &base.Schema{}, nil
	}
	if low := schema.GoLow(); low != nil {
		node = low.RootNode
	}
	return schema, node
}

func (all *shapes) of(proxy *base.SchemaProxy) *shape {
	_, node := all.schemaOf(proxy)
	if known := all.byNode[node]; known != nil {
		return known
	}
	m := merger{shapes: all, merged: map[*yaml.Node]bool{}, at: map[string]int{}, required: map[string]bool{}}
	m.add(proxy)
	s := &m.shape
	for i := range s.members {
		s.members[i].required = m.required[s.members[i].property]
	}
	if proxy != nil && proxy.IsReference() {
		s.name = nameOf(proxy.GetReference())
	}
	if node != nil {
		all.byNode[node] = s
	}
	return s
}

// nameOf returns "Job" for #/components/schemas/Job and for schemas/Job.yaml.
func nameOf(ref string) string {
	file, pointer, _ := strings.Cut(ref, "#")
	if pointer == "" {
		pointer = strings.TrimSuffix(file, path.Ext(file))
	}
	name := strings.NewReplacer("~1", "/", "~0", "~").Replace(path.Base(pointer))
	if unescaped, err := url.PathUnescape(name); err == nil {
		return unescaped
	}
	return name
}

// A merger adds up a schema and the parts of its allOf.
type merger struct {
	*shapes
	shape    shape
	merged   map[*yaml.Node]bool // a part may include the whole
	at       map[string]int      // each property's place among the members
	required map[string]bool
}

func (m *merger) add(proxy *base.SchemaProxy) {
	schema, node := m.schemaOf(proxy)
	if node != nil && m.merged[node] {
		return
	}
	m.merged[node] = true
	s := &m.shape
	s.description = cmp.Or(s.description, schema.Description, schema.Title)
	s.format, s.example = cmp.Or(s.format, schema.Format), cmp.Or(s.example, schema.Example)
	if len(schema.Examples) > 0 {
		s.example = cmp.Or(s.example, schema.Examples[0])
	}
	if len(s.types) == 0 {
		s.types = schema.Type
	}
	if len(s.enum) == 0 {
		s.enum = schema.Enum
	}
	if schema.Items != nil && schema.Items.IsA() {
		s.items = cmp.Or(s.items, schema.Items.A)
	}
	for _, fact := range factsOf(schema) {
		if !slices.Contains(s.facts, fact) {
			s.facts = append(s.facts, fact)
		}
	}
	for _, part := range schema.AllOf {
		m.add(part)
	}
	m.addMembers(schema)
}

func (m *merger) addMembers(schema *base.Schema) {
	s := &m.shape
	for _, name := range schema.Required {
		m.required[name] = name != ""
	}
	for name, property := range schema.Properties.FromOldest() {
		if at, known := m.at[name]; known {
			s.members[at].schema = property
			continue
		}
		m.at[name] = len(s.members)
		s.members = append(s.members, member{label: gfm.Code(name), property: name, schema: property})
	}
	for pattern, property := range schema.PatternProperties.FromOldest() {
		s.members = append(s.members, member{label: "Any key that matches " + gfm.Code(pattern), schema: property})
	}
	if more := schema.AdditionalProperties; more != nil && more.IsA() && more.A != nil {
		s.members = append(s.members, member{label: "Any other key", schema: more.A})
	}
	for i, item := range schema.PrefixItems {
		s.members = append(s.members, member{label: fmt.Sprint("Item ", i+1), schema: item})
	}
	for _, alternative := range schema.OneOf {
		s.members = append(s.members, member{label: "One of", schema: alternative})
	}
	for _, alternative := range schema.AnyOf {
		s.members = append(s.members, member{label: "Any of", schema: alternative})
	}
}

func factsOf(schema *base.Schema) (facts []string) {
	flag := func(is *bool, fact string) {
		if isTrue(is) {
			facts = append(facts, fact)
		}
	}
	flag(schema.Nullable, "nullable")
	flag(schema.ReadOnly, "read-only")
	flag(schema.WriteOnly, "write-only")
	flag(schema.Deprecated, "deprecated")
	flag(schema.UniqueItems, "unique items")
	if schema.Default != nil {
		facts = append(facts, "default "+inlineValue(schema.Default))
	}
	if schema.Const != nil {
		facts = append(facts, "always "+inlineValue(schema.Const))
	}
	facts = appendBound(facts, "minimum", "above", schema.Minimum, schema.ExclusiveMinimum)
	facts = appendBound(facts, "maximum", "below", schema.Maximum, schema.ExclusiveMaximum)
	count := func(limit *int64, format string) {
		if limit != nil {
			facts = append(facts, fmt.Sprintf(format, *limit))
		}
	}
	count(schema.MinLength, "minimum length %d")
	count(schema.MaxLength, "maximum length %d")
	count(schema.MinItems, "minimum items %d")
	count(schema.MaxItems, "maximum items %d")
	if schema.MultipleOf != nil {
		facts = append(facts, "a multiple of "+number(*schema.MultipleOf))
	}
	if schema.Pattern != "" {
		facts = append(facts, "pattern "+gfm.Code(schema.Pattern))
	}
	if schema.Discriminator != nil {
		facts = append(facts, "told apart by "+gfm.Code(schema.Discriminator.PropertyName))
	}
	return facts
}

// appendBound takes both forms of an exclusive bound: a flag beside the bound, as in 3.0, or a number, as in 3.1.
func appendBound(
	facts []string,
	word, exclusiveWord string,
	bound *float64,
	exclusive *base.DynamicValue[bool, float64],
) []string {
	switch {
	case exclusive != nil && exclusive.IsB():
		return append(facts, exclusiveWord+" "+number(exclusive.B))
	case bound == nil:
		return facts
	case exclusive != nil && exclusive.A:
		return append(facts, exclusiveWord+" "+number(*bound))
	}
	return append(facts, word+" "+number(*bound))
}

func number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
