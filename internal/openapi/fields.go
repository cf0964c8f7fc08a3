package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pb33f/libopenapi/datamodel/high/base"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// These keep the output in proportion to the description, whose schemas may each reach all the others.
// What does not fit on a page is on a schema's own.
const (
	maxFields = 200 // on an operation's page
	maxDepth  = 8   // of a list of fields
	maxValues = 40  // of an enumeration, beside its field
)

// A field is an item of a page's nested lists.
type field struct {
	label       string   // Markdown; "" for a whole body
	name        string   // for its schema's page, if the schema has none
	remarks     []string // such as "required"
	description string
	schema      *base.SchemaProxy
	examples    []example
	depth       int

	// Set by expand.
	arrays   []*shape // those around inner, outermost first
	inner    *shape
	children []*field
	link     string // to the page that has what is left out here
}

// expand gives the fields their children, level by level, so that the upper levels are complete first.
// On a schema's own page, own is that schema: other named ones are links, and there is no budget.
func (w *writer) expand(roots []*field, own *shape) {
	queue, room, shown := slices.Clone(roots), maxFields, map[*shape]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		f.arrays, f.inner = w.unwrap(f.schema)
		s, isRoot := f.inner, f.depth == 0
		fits := len(s.members) <= room && len(s.enum) <= maxValues
		if own != nil {
			fits = isRoot || s.name == ""
		}
		if hasMore := len(s.members) > 0 || len(s.enum) > maxValues; !hasMore {
			continue
		} else if !fits || shown[s] && !isRoot || f.depth == maxDepth {
			f.link = w.linkTo(s, f)
			continue
		}
		shown[s], room = true, room-len(s.members)
		for _, m := range s.members {
			child := &field{label: m.label, name: cmp.Or(m.property, f.name), schema: m.schema, depth: f.depth + 1}
			child.description = descriptionBeside(m.schema)
			if m.required {
				child.remarks = []string{"required"}
			}
			f.children, queue = append(f.children, child), append(queue, child)
		}
	}
}

// unwrap looks through arrays to their items. An array may hold itself.
func (w *writer) unwrap(schema *base.SchemaProxy) (arrays []*shape, inner *shape) {
	inner = w.shapes.of(schema)
	for inner.items != nil && len(inner.members) == 0 && len(arrays) < maxDepth && !slices.Contains(arrays, inner) {
		arrays, inner = append(arrays, inner), w.shapes.of(inner.items)
	}
	return arrays, inner
}

// descriptionBeside returns the description that stands beside a $ref, and so is about this use of the schema.
func descriptionBeside(schema *base.SchemaProxy) string {
	if schema == nil || !schema.IsReference() || schema.GetReferenceNode() == nil {
		return ""
	}
	for pair := range slices.Chunk(schema.GetReferenceNode().Content, 2) {
		if len(pair) == 2 && pair[0].Value == "description" {
			return pair[1].Value
		}
	}
	return ""
}

// kind returns a type such as "array of object `Job`".
func (f *field) kind() string {
	s := f.inner
	var words []string
	switch {
	case len(s.types) > 0:
		words = append(words, gfm.Inline(strings.Join(s.types, " or ")))
	case slices.ContainsFunc(s.members, func(m member) bool { return m.property != "" }):
		words = append(words, "object")
	case len(s.members) == 0 && s.name == "":
		words = append(words, "any")
	}
	if s.format != "" {
		words = append(words, gfm.Code(s.format))
	}
	if f.link != "" {
		words = append(words, f.link)
	} else if s.name != "" {
		words = append(words, gfm.Code(s.name))
	}
	return strings.TrimSuffix(strings.Repeat("array of ", len(f.arrays))+strings.Join(words, " "), " of ")
}

// facts returns what stands in brackets after the field's name.
func (f *field) facts() string {
	facts := append([]string{f.kind()}, f.remarks...)
	for _, s := range f.arrays {
		facts = append(facts, s.facts...)
	}
	facts = append(facts, f.inner.facts...)
	if len(f.inner.enum) > 0 && (f.link == "" || len(f.inner.enum) <= maxValues) {
		var values []string
		for _, value := range f.inner.enum {
			values = append(values, inlineValue(value))
		}
		facts = append(facts, "one of "+strings.Join(values, ", "))
	}
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), ", ")
}

// about returns the nearest description. That of a schema with a page of its own is there.
func (f *field) about() string {
	about := f.description
	for _, s := range f.arrays {
		about = cmp.Or(about, s.description)
	}
	if f.link == "" {
		about = cmp.Or(about, f.inner.description)
	}
	return about
}

// writeItem writes the field and those beneath it as a list's item.
func (f *field) writeItem(out *strings.Builder, indent string) {
	line := f.label
	if facts := f.facts(); facts != "" {
		line += " (" + facts + ")"
	}
	about := authored(f.about(), 0)
	for _, e := range f.shortExamples() {
		gap := " "
		if strings.Contains(about, "\n") {
			gap = "\n\n"
		}
		about = strings.TrimLeft(about+gap, " ") + "Example: " + inlineValue(e.value)
	}
	out.WriteString(item(line, about, indent) + "\n")
	for _, child := range f.children {
		child.writeItem(out, indent+"  ")
	}
}

// shortExamples leaves out that of a schema with fields, which have their own.
func (f *field) shortExamples() []example {
	if len(f.examples) > 0 {
		return f.examples
	}
	for _, s := range append(slices.Clone(f.arrays), f.inner) {
		if s.example != nil && len(f.inner.members) == 0 {
			return []example{{value: s.example}}
		}
	}
	return nil
}

func isParagraph(text string) bool {
	for block := range markdown.Blocks(text) {
		return block.Kind == markdown.Paragraph
	}
	return false
}

// indented indents every line but the first, and leaves blank ones blank.
func indented(text, indent string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = indent + line
		}
	}
	return strings.Join(lines, "\n")
}

// How many levels down the headings of an author's text go.
const (
	belowTitle    = 1
	belowSections = 3
)

// authored returns a description, which the format says is CommonMark, so that it ends
// where it should and its headings stay beneath ours.
func authored(text string, levels int) string {
	text = plaintext.TrimBlankLines(plaintext.Newlines(text))
	if levels == belowTitle && !markdown.HasH1(text) {
		levels = 0
	}
	return strings.TrimRight(markdown.DemoteHeadings(text, levels), "\n")
}
