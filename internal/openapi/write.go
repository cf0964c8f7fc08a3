package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pb33f/libopenapi/datamodel/high/base"

	"github.com/llmspipe/llmspipe/internal/gfm"
)

// A text is a page's blocks. Lists of fields are written last, when it is known how much of each fits.
type text struct {
	blocks []func() string
	roots  []*field
}

func (t *text) add(blocks ...string) {
	for _, block := range blocks {
		t.blocks = append(t.blocks, func() string { return block })
	}
}

func (t *text) addList(fields []*field) {
	t.roots = append(t.roots, fields...)
	t.blocks = append(t.blocks, func() string { return listOf(fields) })
}

// addBody writes a body's type after its label, and then its fields.
func (t *text) addBody(label string, root *field) {
	t.roots = append(t.roots, root)
	t.blocks = append(t.blocks,
		func() string { return authored(root.about(), belowSections) },
		func() string { return cmp.Or(label, "Type") + ": " + cmp.Or(root.facts(), "one of these") },
		func() string { return listOf(root.children) })
}

func listOf(fields []*field) string {
	var out strings.Builder
	for _, f := range fields {
		f.writeItem(&out, "")
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (t *text) String() string {
	var written []string
	for _, block := range t.blocks {
		if text := block(); text != "" {
			written = append(written, text)
		}
	}
	return strings.Join(written, "\n\n")
}

func (w *writer) finish(t *text, own *shape) string {
	w.expand(t.roots, own)
	return t.String()
}

// writeOperation writes all but the title. Heading is the marks of its sections' headings.
func (w *writer) writeOperation(t *text, o operation, heading string) {
	t.add(gfm.Inline(o.summary))
	if o.deprecated {
		t.add("> [!WARNING]\n> This operation is deprecated.")
	}
	t.add(authored(o.description, belowTitle), moreDocs(o.moreDocs), w.basicsOf(o))
	if o.security != nil || len(w.api.schemes) > 0 && heading == "##" && !o.webhook {
		t.add(heading+" Authentication", w.api.authentication(o.security))
	}
	if len(o.parameters) > 0 {
		t.add(heading + " Parameters")
		t.addList(fieldsOf(o.parameters))
	}
	name := cmp.Or(o.id, o.method+" "+o.path)
	if o.request != nil {
		t.add(heading + " Request body")
		if o.request.required {
			t.add("Required.")
		}
		w.writeMessage(t, *o.request, name+" request")
	}
	if len(o.responses) > 0 {
		t.add(heading + " Responses")
	}
	for _, response := range o.responses {
		t.add(heading + "# " + gfm.Heading(response.status))
		w.writeMessage(t, response, name+" "+response.status)
	}
	for _, callback := range o.callbacks {
		t.add(heading + " Callback: " + gfm.Code(callback.method+" "+callback.path))
		w.writeOperation(t, callback, heading+"#")
	}
}

// basicsOf gives what a request needs, so that the page stands alone.
func (w *writer) basicsOf(o operation) string {
	var lines []string
	servers := slices.Concat(o.servers, w.api.servers)
	switch {
	case o.webhook:
		lines = append(lines, "- Sent to you as "+gfm.Code(o.method))
	case len(servers) > 0 && strings.HasPrefix(o.path, "/"):
		lines = append(lines, "- URL: "+gfm.Code(strings.TrimSuffix(servers[0].url, "/")+o.path))
	}
	if o.id != "" {
		lines = append(lines, "- Operation: "+gfm.Code(o.id))
	}
	return strings.Join(lines, "\n")
}

func moreDocs(docs *base.ExternalDoc) string {
	if docs == nil || !strings.HasPrefix(docs.URL, "http") {
		return ""
	}
	return "[" + gfm.Label(cmp.Or(docs.Description, "More about it")) + "](" + gfm.Destination(docs.URL) + ")"
}

func (a *API) authentication(alternatives []*base.SecurityRequirement) string {
	var lines []string
	for _, alternative := range alternatives {
		var needs []string
		for name, scopes := range alternative.Requirements.FromOldest() {
			need := gfm.Code(name)
			if at := slices.IndexFunc(a.schemes, func(s scheme) bool { return s.name == name }); at >= 0 {
				need += " (" + a.schemes[at].how + ")"
			}
			if len(scopes) > 0 {
				need += ", with the scopes " + gfm.Code(strings.Join(scopes, " "))
			}
			needs = append(needs, need)
		}
		lines = append(lines, cmp.Or(strings.Join(needs, " and "), "None"))
	}
	switch len(lines) {
	case 0:
		return "None."
	case 1:
		return lines[0] + "."
	}
	return "One of:\n\n- " + strings.Join(lines, "\n- ")
}

func fieldsOf(parameters []parameter) (fields []*field) {
	for _, p := range parameters {
		f := &field{
			label: gfm.Code(p.name), name: p.name, description: p.description, schema: p.schema, examples: p.examples,
			remarks: []string{"in " + gfm.Inline(p.in)},
		}
		if p.required {
			f.remarks = append(f.remarks, "required")
		}
		if p.deprecated {
			f.remarks = append(f.remarks, "deprecated")
		}
		fields = append(fields, f)
	}
	return fields
}

// writeMessage writes a schema once for all the media types that have it.
func (w *writer) writeMessage(t *text, m message, name string) {
	t.add(authored(m.description, belowSections))
	if len(m.headers) > 0 {
		t.add("Headers:")
		t.addList(fieldsOf(m.headers))
	}
	mediaTypes := map[*shape][]string{}
	for _, c := range m.contents {
		if s, label := w.shapes.of(c.schema), gfm.Code(c.mediaType); !slices.Contains(mediaTypes[s], label) {
			mediaTypes[s] = append(mediaTypes[s], label)
		}
	}
	for _, c := range m.contents {
		s, examples := w.shapes.of(c.schema), c.examples
		if c.schema == nil {
			t.add(gfm.Code(c.mediaType))
		} else if labels := mediaTypes[s]; labels != nil {
			t.addBody(strings.Join(labels, ", "), &field{name: name, schema: c.schema})
			if len(examples) == 0 && s.example != nil {
				examples = []example{{value: s.example}}
			}
			delete(mediaTypes, s)
		}
		for _, e := range examples {
			label := "Example"
			if e.title != "" && e.title != "default" {
				label += ", " + gfm.Notes(e.title)
			}
			t.add(label+":", blockValue(e.value, c.mediaType))
		}
	}
}

// Overview returns the Markdown of all that is about the whole API.
// Address is where the description is published, or "".
func (a *API) Overview(address string) string {
	var t text
	t.add("# "+gfm.Heading(a.Title), authored(a.description, belowTitle), moreDocs(a.moreDocs))
	var facts []string
	if a.Version != "" {
		facts = append(facts, "- Version: "+gfm.Inline(a.Version))
	}
	for _, s := range a.servers {
		facts = append(facts, item("Server: "+gfm.Code(s.url), s.description, ""))
	}
	if address != "" {
		facts = append(facts, "- [OpenAPI description]("+gfm.Destination(address)+")")
	}
	t.add(strings.Join(facts, "\n"))
	var schemes []string
	for _, s := range a.schemes {
		schemes = append(schemes, item(gfm.Code(s.name)+" ("+s.how+")", s.description, ""))
		for _, scope := range s.scopes {
			schemes = append(schemes, item("Scope "+gfm.Code(scope.name), scope.description, "  "))
		}
	}
	if len(schemes) > 0 {
		t.add("## Authentication", strings.Join(schemes, "\n"))
	}
	for _, tag := range a.tags {
		if tag.Description != "" || tag.ExternalDocs != nil {
			t.add("## "+gfm.Heading(a.displayName(tag.Name)), authored(tag.Description, 2), moreDocs(tag.ExternalDocs))
		}
	}
	return t.String()
}

// item returns a list's item: a line of ours, and then the author's description.
func item(line, description, indent string) string {
	about := authored(description, belowSections)
	if first, _, _ := strings.Cut(about, "\n\n"); isParagraph(first) {
		line += ": " + about
	} else if about != "" {
		line += "\n\n" + about
	}
	return indent + "- " + indented(line, indent+"  ")
}
