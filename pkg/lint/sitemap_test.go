package lint_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/web"
)

func TestCheckSitemap(t *testing.T) {
	files := map[string]string{
		"/llms.txt": linksTo("index.md", "a.md", "b.html.md", "c/index.html.md", "d#part", "é", "gone", "openapi.json",
			"lost/llms.txt", "api/llms.txt", "llms.txt", "llms-full.txt", "https://other.test/x"),
		"/api/llms.txt": linksTo("one.md", "/outside"),
	}
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if files[r.URL.Path] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, files[r.URL.Path])
	})
	var pages []string
	for _, path := range []string{
		"", "a/", "b.html", "c/", "d", "%C3%A9", "lost", "lost/x/y", "lostness", "api/one", "api/two", "outside", "new",
		"new/", "a/?page=2",
	} {
		pages = append(pages, site.URL+"/"+path)
	}
	for index, want := range map[string][]string{
		"/llms.txt": {
			"not-in-sitemap 13 /gone", "missing-page 1 /lostness", "missing-page 1 /api/two",
			"missing-page 1 /new", "missing-page 1 /a/?page=2",
		},
		"/api/llms.txt": {"missing-page 1 /api/two"},
	} {
		report := must(lint.Fetch(t.Context(), site.URL+index, web.Options{})).Check(lint.Options{})
		var got []string
		for _, issue := range must(lint.CheckSitemap(t.Context(), report, pages, web.Options{})) {
			if strings.Contains(issue.Message, "/lost/llms.txt") != (index == "/llms.txt" && issue.Rule == "missing-page") {
				t.Errorf("%s: got %s", index, issue.Message)
			}
			got = append(got,
				fmt.Sprint(issue.Rule, " ", issue.Line, " ", strings.TrimPrefix(strings.Split(issue.Message, `"`)[1], site.URL)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", index, got, want)
		}
	}
}
