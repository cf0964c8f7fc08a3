package endpoint

import (
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/lookup"
)

var resultsPage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Search: {{.Query}}</title>
<style>
body { max-width: 50rem; margin: 0 auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif }
h2 { font-size: 1.1rem }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
</style>
<h1>Search: {{.Query}}</h1>
{{with .Problem}}<p>{{.}}</p>{{end}}
{{range .Hits}}<h2><a href="{{.URL}}">{{.Title}}</a></h2>
<pre>{{.Markdown}}</pre>
{{end}}`))

func writePage(w http.ResponseWriter, query string, result lookup.Result, err error) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	var problem string
	if err != nil {
		problem = explain(err)
		w.WriteHeader(statusOf(err))
	} else if len(result.Hits) == 0 {
		problem = markdownOf(result)
	}
	for i, hit := range result.Hits {
		result.Hits[i].Title = strings.Join(slices.Compact(append([]string{hit.Title}, hit.Headings...)), " › ")
	}
	_ = resultsPage.Execute(w, struct { // an error means that the client has gone
		Query, Problem string
		Hits           []lookup.Hit
	}{query, problem, result.Hits})
}
