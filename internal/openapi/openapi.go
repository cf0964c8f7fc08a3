// Package openapi turns a description of an HTTP API, in Swagger 2 or OpenAPI 3,
// into pages of Markdown. [Find] finds the descriptions that a page names, [Read]
// reads one, and [API.Pages] writes it. The caller makes every request.
package openapi

import (
	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/datamodel/high/base"
	"github.com/llmspipe/llmspipe/internal/prose"
)

// An API is a description, in one form for both versions of the format. Its methods
// may be called by one goroutine at a time, but for Overview.
type API struct {
	Title, Version string

	description string
	moreDocs    *base.ExternalDoc
	servers     []server
	schemes     []scheme
	tags        []*base.Tag
	operations  []operation

	detour detour
	size   int // bytes of all its files
}

type server struct{ url, description string }

// A scheme is a way to authenticate.
type scheme struct {
	name, description string
	how               string // Markdown, such as "API key in the header `X-Key`"
	scopes            []scope
}

type scope struct{ name, description string }

type operation struct {
	method, path, id     string // the path of a webhook is its name
	summary, description string
	tag                  string
	deprecated, webhook  bool
	moreDocs             *base.ExternalDoc
	servers              []server
	security             []*base.SecurityRequirement // any one will do
	parameters           []parameter
	request              *message
	responses            []message
	callbacks            []operation
}

// A parameter may also be a header of a response.
type parameter struct {
	name, in, description string
	required, deprecated  bool
	schema                *base.SchemaProxy
	examples              []example
}

// A message is the body of a request, or a response.
type message struct {
	status, description string
	required            bool
	headers             []parameter
	contents            []content
}

type content struct {
	mediaType string
	schema    *base.SchemaProxy
	examples  []example
}

type example struct {
	title string
	value *yaml.Node
}

// withShared adds the parameters of an operation's path that it does not override.
func withShared(shared, own []parameter) []parameter {
	type key struct{ name, in string }
	isOwn := map[key]bool{}
	for _, p := range own {
		isOwn[key{p.name, p.in}] = true
	}
	var all []parameter
	for _, p := range shared {
		if !isOwn[key{p.name, p.in}] {
			all = append(all, p)
		}
	}
	return append(all, own...)
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

func firstOf(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[0]
}

// Summary returns the sentence of the description that says what the API is, or "".
func (a *API) Summary() string { return prose.Lead(a.description, prose.Subject{Title: a.Title}).Text }
