package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi"
	"github.com/pb33f/libopenapi/datamodel/high/base"
	v2 "github.com/pb33f/libopenapi/datamodel/high/v2"
)

func readV2(document libopenapi.Document) (*API, error) {
	built, err := document.BuildV2Model()
	if err != nil {
		return nil, err
	}
	model := &built.Model
	api := newAPI(model.Info, model.Tags, model.ExternalDocs)
	if model.Host != "" {
		api.servers = []server{{url: preferredScheme(model.Schemes) + "://" + model.Host + model.BasePath}}
	} else if model.BasePath != "" {
		api.servers = []server{{url: model.BasePath}}
	}
	if model.SecurityDefinitions != nil {
		for name, s := range model.SecurityDefinitions.Definitions.FromOldest() {
			api.schemes = append(api.schemes, schemeV2(name, s))
		}
	}
	if model.Paths != nil {
		for path, item := range model.Paths.PathItems.FromOldest() {
			for method, op := range item.GetOperations().FromOldest() {
				api.operations = append(api.operations, operationV2(model, method, path, item, op))
			}
		}
	}
	return api, nil
}

func preferredScheme(schemes []string) string {
	if len(schemes) == 0 || slices.Contains(schemes, "https") {
		return "https"
	}
	return schemes[0]
}

func operationV2(model *v2.Swagger, method, path string, item *v2.PathItem, op *v2.Operation) operation {
	o := operation{
		method: strings.ToUpper(method), path: path, id: op.OperationId, tag: firstOf(op.Tags),
		summary: op.Summary, description: op.Description, deprecated: op.Deprecated, moreDocs: op.ExternalDocs,
		security: model.Security,
	}
	if !op.GoLow().Security.IsEmpty() { // an empty list lifts the description's own
		o.security = append([]*base.SecurityRequirement{}, op.Security...)
	}
	for _, p := range withShared(parametersV2(item.Parameters), parametersV2(op.Parameters)) {
		if p.in != "body" {
			o.parameters = append(o.parameters, p)
			continue
		}
		o.request = &message{description: p.description, required: p.required}
		for _, mediaType := range mediaTypes(op.Consumes, model.Consumes) {
			o.request.contents = append(o.request.contents, content{mediaType: mediaType, schema: p.schema})
		}
	}
	if op.Responses == nil {
		return o
	}
	produces := mediaTypes(op.Produces, model.Produces)
	for status, response := range op.Responses.Codes.FromOldest() {
		o.responses = append(o.responses, responseV2(status, response, produces))
	}
	if op.Responses.Default != nil {
		o.responses = append(o.responses, responseV2("default", op.Responses.Default, produces))
	}
	return o
}

func mediaTypes(own, shared []string) []string {
	switch {
	case len(own) > 0:
		return own
	case len(shared) > 0:
		return shared
	}
	return []string{"application/json"}
}

func parametersV2(parameters []*v2.Parameter) (all []parameter) {
	for _, p := range parameters {
		schema := p.Schema
		if schema == nil {
			plain := plainSchema(p.Type, p.Format, p.Default, p.Enum, p.Items)
			plain.Pattern, plain.Minimum, plain.Maximum = p.Pattern, asFloat(p.Minimum), asFloat(p.Maximum)
			schema = base.CreateSchemaProxy(plain)
		}
		all = append(all, parameter{
			name: p.Name, in: p.In, description: p.Description, required: isTrue(p.Required), schema: schema,
		})
	}
	return all
}

func asFloat(number *int) *float64 {
	if number == nil {
		return nil
	}
	return new(float64(*number))
}

// plainSchema holds what Swagger 2 says of a value that is not a body.
func plainSchema(kind, format string, fallback *yaml.Node, enum []*yaml.Node, items *v2.Items) *base.Schema {
	schema := &base.Schema{Type: strings.Fields(kind), Format: format, Default: fallback, Enum: enum}
	if items != nil {
		inner := plainSchema(items.Type, items.Format, items.Default, items.Enum, items.Items)
		schema.Items = &base.DynamicValue[*base.SchemaProxy, bool]{A: base.CreateSchemaProxy(inner)}
	}
	return schema
}

func responseV2(status string, response *v2.Response, produces []string) message {
	m := message{status: status, description: response.Description}
	for name, h := range response.Headers.FromOldest() {
		schema := base.CreateSchemaProxy(plainSchema(h.Type, h.Format, nil, nil, h.Items))
		m.headers = append(m.headers, parameter{name: name, in: "header", description: h.Description, schema: schema})
	}
	if response.Schema != nil {
		for _, mediaType := range produces {
			m.contents = append(m.contents, content{mediaType: mediaType, schema: response.Schema})
		}
	}
	for mediaType, value := range cmp.Or(response.Examples, &v2.Example{}).Values.FromOldest() {
		m.contents = append(m.contents, content{mediaType, response.Schema, []example{{value: value}}})
	}
	return m
}

func schemeV2(name string, s *v2.SecurityScheme) scheme {
	found := scheme{name: name, description: s.Description, how: "HTTP basic"}
	switch s.Type {
	case "apiKey":
		found.how = apiKey(s.In, s.Name)
	case "oauth2":
		found.how = "OAuth 2"
		found.addFlow(s.Flow, s.AuthorizationUrl, s.TokenUrl, cmp.Or(s.Scopes, &v2.Scopes{}).Values)
	}
	return found
}
