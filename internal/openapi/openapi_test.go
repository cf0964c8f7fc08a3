package openapi_test

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/openapi"
)

const start = `{"openapi": "3.0.3", "info": {"title": "T", "version": "1"},
	"paths": {"/a": {"get": {"responses": {"200": {
	"description": "Fine.", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/S0"}}}}}}}},
	"components": {"schemas": {`

func textOf(t *testing.T, schemas ...string) string {
	t.Helper()
	noFile := func(*url.URL) (string, error) { return "", errors.New("no file") }
	at := &url.URL{Scheme: "https", Host: "example.com", Path: "/api.json"}
	api, err := openapi.Read(start+strings.Join(schemas, ",")+"}}}", at, noFile)
	if err != nil {
		t.Fatal(err)
	}
	pages, err := api.Pages("")
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, page := range pages {
		text.WriteString(page.Markdown)
	}
	return text.String()
}

// Written out in full, 40 schemas that each use the next one twice would have 2^40 fields.
func TestSharedAndRecursiveSchemasGrowInProportion(t *testing.T) {
	sizeOf := func(count int) int {
		var schemas []string
		for i := range count {
			next := fmt.Sprintf(`{"$ref": "#/components/schemas/S%d"}`, (i+1)%count)
			schemas = append(schemas, fmt.Sprintf(`"S%d": {"properties": {"left%d": %s, "right": %s}}`, i, i, next, next))
		}
		text := textOf(t, schemas...)
		if last := fmt.Sprintf("`left%d`", count-1); !strings.Contains(text, last) {
			t.Errorf("%s is missing", last)
		}
		return len(text)
	}
	if small, large := sizeOf(40), sizeOf(160); large > 5*small {
		t.Errorf("four times the schemas gave %d bytes for %d", large, small)
	}
}

func TestFields(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type": "array", "items": {"type": "string"}}`:                                  "`f` (array of string)",
		`{"type": "array", "items": {"oneOf": [{"type": "string"}, {"type": "number"}]}}`: "`f` (array)",
		`{"type": "string", "enum": ["on", "off"], "default": "on"}`:                      "`off`",
		`{"allOf": [{"properties": {"a": {}}}, {"properties": {"b": {}}}]}`:               "`b`",
	} {
		if got := textOf(t, `"S0": {"properties": {"f": `+schema+`}}`); !strings.Contains(got, want) {
			t.Errorf("%s: no %q in\n%s", schema, want, got)
		}
	}
}

func TestEachViewerIsFoundByItsOwnMarkupAlone(t *testing.T) {
	for _, body := range []string{
		`<redoc spec-url="a.json"></redoc>`,
		`<rapi-doc-mini spec-url="a.json"></rapi-doc-mini>`,
		`<elements-api apiDescriptionUrl="a.json"></elements-api>`,
		`<link rel="service-desc" href="a.json">`,
		`<script id="api-reference" data-url="a.json"></script>`,
		`<script id='api-reference' data-url="a.json"></script>`,
		`<script id=api-reference data-url="a.json"></script>`,
		`<script>Redoc.init("a.json")</script>`,
		`<script>SwaggerUIBundle({url: "a.json"})</script>`,
		`<script>Scalar.createApiReference("#app", {url: "a.json"})</script>`,
	} {
		found := openapi.Find("<p>--a-b-</p>" + body)
		if !slices.Equal(append(found.Shown, found.Linked...), []string{"a.json"}) {
			t.Errorf("%s: found %+v", body, found)
		}
	}
}

func TestAnEscapedSampleNamesNothing(t *testing.T) {
	found := openapi.Find(`<pre>&lt;redoc spec-url="a.json"&gt; SwaggerUIBundle({url: "b.json"})</pre>`)
	if len(found.Shown) > 0 {
		t.Errorf("found %v", found.Shown)
	}
}
