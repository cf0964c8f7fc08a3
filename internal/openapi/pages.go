package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A Page is an operation, or a schema that did not fit on the pages that use it.
type Page struct {
	Route                 string // its fragment, such as /jobs/listJobs: Swagger UI's own for an operation
	Title, Section, Notes string
	Symbols               []string
	Markdown              string
}

// The pages may be this many times as long as the description, plus a little for a small one.
const (
	maxGrowth = 40
	allowance = 4 << 20
)

// ErrTooLarge is for a description that repeats a large part of itself on page after page.
var ErrTooLarge = errors.New("its pages would be over 40 times as long as the description")

// Pages returns the operations, tag by tag, and then the schemas that they link to.
// Each route starts with prefix, which is empty or starts with a slash.
func (a *API) Pages(prefix string) (pages []Page, err error) {
	defer func() { // the library builds schemas only now
		if cause := recover(); cause != nil {
			pages, err = nil, fmt.Errorf("the description cannot be read: %v", cause)
		}
	}()
	w := &writer{api: a, prefix: prefix, uses: map[string]int{}, linked: map[*shape]*schemaPage{}}
	w.shapes.byNode = map[*yaml.Node]*shape{}
	room := maxGrowth*a.size + allowance
	for _, o := range a.byTag() {
		pages = append(pages, w.operationPage(o))
		if room -= len(pages[len(pages)-1].Markdown); room < 0 {
			return nil, ErrTooLarge
		}
	}
	firstSchema := len(pages)
	for i := 0; i < len(w.schemas); i++ { // a schema's page may link to more
		pages = append(pages, w.schemaPage(w.schemas[i]))
		if room -= len(pages[len(pages)-1].Markdown); room < 0 {
			return nil, ErrTooLarge
		}
	}
	slices.SortStableFunc(pages[firstSchema:], func(a, b Page) int {
		return cmp.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title))
	})
	for i := range pages { // an example may hold a $ref
		pages[i].Markdown = a.detour.undo(pages[i].Markdown)
	}
	return pages, w.shapes.err
}

// byTag puts the tags that the description declares first, in its order.
func (a *API) byTag() []operation {
	rank := map[string]int{}
	add := func(tag string) {
		if _, known := rank[tag]; !known {
			rank[tag] = len(rank)
		}
	}
	for _, tag := range a.tags {
		add(tag.Name)
	}
	for _, o := range a.operations {
		add(o.tag)
	}
	return slices.SortedStableFunc(slices.Values(a.operations), func(a, b operation) int {
		return rank[a.tag] - rank[b.tag]
	})
}

// A writer writes the pages of one API.
type writer struct {
	api     *API
	prefix  string
	shapes  shapes
	uses    map[string]int // of each route, in lower case
	linked  map[*shape]*schemaPage
	schemas []*schemaPage // in the order of their first links
}

var notInRoutes = regexp.MustCompile(`[^\pL\pN_.~-]+`)

// route returns one that no other page has.
func (w *writer) route(folder, name string) string {
	clean := func(segment string) string { return cmp.Or(notInRoutes.ReplaceAllString(segment, "_"), "_") }
	stem := w.prefix + "/" + clean(folder) + "/" + clean(name)
	route := stem
	for key := strings.ToLower(stem); w.uses[strings.ToLower(route)] > 0; {
		w.uses[key]++
		route = fmt.Sprintf("%s_%d", stem, w.uses[key])
	}
	w.uses[strings.ToLower(route)]++
	return route
}

func (w *writer) operationPage(o operation) Page {
	title := plaintext.Line(o.method + " " + o.path)
	if o.webhook {
		title = plaintext.Line("Webhook " + o.path)
	}
	page := Page{
		Route: w.route(cmp.Or(o.tag, "default"), cmp.Or(o.id, strings.ToLower(o.method)+o.path)),
		Title: title, Section: w.api.sectionOf(o), Notes: plaintext.Line(o.summary), Symbols: []string{title},
	}
	if o.deprecated && page.Notes != "" {
		page.Notes = "Deprecated. " + page.Notes
	}
	if o.id != "" {
		page.Symbols = append(page.Symbols, o.id)
	}
	var text text
	text.add("# " + gfm.Heading(title))
	w.writeOperation(&text, o, "##")
	page.Markdown = w.finish(&text, nil)
	return page
}

func (a *API) sectionOf(o operation) string {
	switch {
	case o.tag == "" && o.webhook:
		return "Webhooks"
	case o.tag == "":
		return a.Title
	}
	return a.displayName(o.tag)
}

// displayName takes the name that Redoc would show. A tag that is all in lower case gets a capital.
func (a *API) displayName(name string) string {
	for _, tag := range a.tags {
		if tag.Name != name || tag.Extensions == nil {
			continue
		}
		if shown := tag.Extensions.GetOrZero("x-displayName"); shown != nil && shown.Value != "" {
			return shown.Value
		}
	}
	if letters := []rune(name); len(letters) > 0 && name == strings.ToLower(name) {
		return strings.ToUpper(string(letters[0])) + string(letters[1:])
	}
	return name
}

// A schemaPage is one that another page has linked to.
type schemaPage struct {
	name, route string
	root        field
	shape       *shape
}

// linkTo returns a link to the page of a field's schema, and has that page written.
func (w *writer) linkTo(s *shape, f *field) string {
	page := w.linked[s]
	if page == nil {
		name := plaintext.Line(cmp.Or(s.name, f.name))
		page = &schemaPage{name, w.route("schemas", name), field{name: name, schema: f.schema}, s}
		if len(f.arrays) > 0 {
			page.root.schema = f.arrays[len(f.arrays)-1].items
		}
		w.linked[s], w.schemas = page, append(w.schemas, page)
	}
	return "[" + gfm.Code(page.name) + "](" + gfm.Destination((&url.URL{Fragment: page.route}).String()) + ")"
}

func (w *writer) schemaPage(p *schemaPage) Page {
	var text text
	text.add("# " + gfm.Heading(p.name))
	text.addBody("", &p.root)
	if p.shape.example != nil {
		text.add("Example:", blockValue(p.shape.example, ""))
	}
	page := Page{Route: p.route, Title: p.name, Section: "Schemas", Markdown: w.finish(&text, p.shape)}
	if p.shape.name != "" {
		page.Symbols = []string{p.name}
	}
	return page
}
