package openapi

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi"
	"github.com/pb33f/libopenapi/datamodel/high/base"
	v3 "github.com/pb33f/libopenapi/datamodel/high/v3"
	"github.com/pb33f/libopenapi/orderedmap"

	"github.com/llmspipe/llmspipe/internal/gfm"
)

func readV3(document libopenapi.Document) (*API, error) {
	built, err := document.BuildV3Model()
	if err != nil {
		return nil, err
	}
	model := built.Model
	api := newAPI(model.Info, model.Tags, model.ExternalDocs)
	api.servers = serversOf(model.Servers)
	if model.Components != nil {
		for name, s := range model.Components.SecuritySchemes.FromOldest() {
			api.schemes = append(api.schemes, schemeV3(name, s))
		}
	}
	if model.Paths != nil {
		for path, item := range model.Paths.PathItems.FromOldest() {
			api.operations = append(api.operations, operationsV3(path, item, model.Security, true)...)
		}
	}
	for name, item := range model.Webhooks.FromOldest() {
		for _, webhook := range operationsV3(name, item, nil, false) {
			webhook.webhook = true
			api.operations = append(api.operations, webhook)
		}
	}
	return api, nil
}

func newAPI(info *base.Info, tags []*base.Tag, moreDocs *base.ExternalDoc) *API {
	info = cmp.Or(info, &base.Info{})
	return &API{
		Title: cmp.Or(strings.TrimSpace(info.Title), "API"), Version: info.Version,
		description: strings.TrimSpace(info.Summary + "\n\n" + info.Description), tags: tags, moreDocs: moreDocs,
	}
}

func serversOf(servers []*v3.Server) (all []server) {
	for _, s := range servers {
		about := []string{s.Description}
		for name, variable := range s.Variables.FromOldest() {
			about = append(about, fmt.Sprintf("(%s is %s by default)", gfm.Code(name), gfm.Code(variable.Default)))
		}
		all = append(all, server{s.URL, strings.TrimSpace(strings.Join(about, " "))})
	}
	return all
}

// operationsV3 leaves out the callbacks of a callback, which may be itself.
func operationsV3(path string, item *v3.PathItem, security []*base.SecurityRequirement, isTop bool) (all []operation) {
	for method, op := range item.GetOperations().FromOldest() {
		o := operation{
			method: strings.ToUpper(method), path: path, id: op.OperationId, tag: firstOf(op.Tags),
			summary: cmp.Or(op.Summary, item.Summary), description: cmp.Or(op.Description, item.Description),
			deprecated: isTrue(op.Deprecated), moreDocs: op.ExternalDocs, security: security,
			servers:    append(serversOf(op.Servers), serversOf(item.Servers)...),
			parameters: withShared(parametersV3(item.Parameters), parametersV3(op.Parameters)),
		}
		if op.Security != nil {
			o.security = op.Security
		}
		if body := op.RequestBody; body != nil {
			o.request = &message{
				description: body.Description, required: isTrue(body.Required), contents: contentsV3(body.Content),
			}
		}
		if op.Responses != nil {
			for status, response := range op.Responses.Codes.FromOldest() {
				o.responses = append(o.responses, responseV3(status, response))
			}
			if op.Responses.Default != nil {
				o.responses = append(o.responses, responseV3("default", op.Responses.Default))
			}
		}
		if isTop {
			o.callbacks = callbacksV3(op)
		}
		all = append(all, o)
	}
	return all
}

func callbacksV3(op *v3.Operation) (all []operation) {
	for callback := range op.Callbacks.ValuesFromOldest() {
		for expression, item := range callback.Expression.FromOldest() {
			all = append(all, operationsV3(expression, item, nil, false)...)
		}
	}
	return all
}

func parametersV3(parameters []*v3.Parameter) (all []parameter) {
	for _, p := range parameters {
		all = append(all, parameter{
			p.Name, p.In, p.Description, isTrue(p.Required), p.Deprecated,
			schemaV3(p.Schema, p.Content), examplesV3(p.Example, p.Examples),
		})
	}
	return all
}

// schemaV3 takes a parameter's own schema, or else that of its one media type.
func schemaV3(own *base.SchemaProxy, contents *orderedmap.Map[string, *v3.MediaType]) *base.SchemaProxy {
	for media := range contents.ValuesFromOldest() {
		own = cmp.Or(own, media.Schema)
	}
	return own
}

func responseV3(status string, response *v3.Response) message {
	m := message{status: status, description: response.Description, contents: contentsV3(response.Content)}
	for name, h := range response.Headers.FromOldest() {
		m.headers = append(m.headers, parameter{
			name, "header", h.Description, h.Required, h.Deprecated,
			schemaV3(h.Schema, h.Content), examplesV3(h.Example, h.Examples),
		})
	}
	return m
}

func contentsV3(contents *orderedmap.Map[string, *v3.MediaType]) (all []content) {
	for mediaType, media := range contents.FromOldest() {
		all = append(all, content{mediaType, media.Schema, examplesV3(media.Example, media.Examples)})
	}
	return all
}

func examplesV3(one *yaml.Node, named *orderedmap.Map[string, *base.Example]) (all []example) {
	if one != nil {
		all = append(all, example{value: one})
	}
	for name, e := range named.FromOldest() {
		if value := cmp.Or(e.Value, e.DataValue); value != nil {
			all = append(all, example{cmp.Or(e.Summary, name), value})
		}
	}
	return all
}

func schemeV3(name string, s *v3.SecurityScheme) scheme {
	found := scheme{name: name, description: s.Description, how: gfm.Inline(s.Type)}
	switch s.Type {
	case "apiKey":
		found.how = apiKey(s.In, s.Name)
	case "http":
		found.how = "HTTP " + gfm.Inline(strings.TrimSpace(s.Scheme+" "+s.BearerFormat))
	case "openIdConnect":
		found.how = "OpenID Connect, at " + gfm.Code(s.OpenIdConnectUrl)
	case "oauth2":
		found.how = "OAuth 2"
		flows := cmp.Or(s.Flows, &v3.OAuthFlows{})
		names := []string{"authorization code", "client credentials", "implicit", "password"}
		for i, flow := range []*v3.OAuthFlow{
			flows.AuthorizationCode, flows.ClientCredentials, flows.Implicit, flows.Password,
		} {
			if flow != nil {
				found.addFlow(names[i], flow.AuthorizationUrl, flow.TokenUrl, flow.Scopes)
			}
		}
	}
	return found
}

func apiKey(in, name string) string { return "API key in the " + gfm.Inline(in) + " " + gfm.Code(name) }

func (s *scheme) addFlow(name, authorizationURL, tokenURL string, scopes *orderedmap.Map[string, string]) {
	s.how += "; " + gfm.Inline(name) + " flow"
	if authorizationURL != "" {
		s.how += ", authorization at " + gfm.Code(authorizationURL)
	}
	if tokenURL != "" {
		s.how += ", tokens at " + gfm.Code(tokenURL)
	}
	known := map[string]bool{}
	for _, scope := range s.scopes {
		known[scope.name] = true
	}
	for name, description := range scopes.FromOldest() {
		if !known[name] {
			s.scopes = append(s.scopes, scope{name, description})
		}
	}
}
