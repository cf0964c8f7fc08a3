package serve_test

import (
	"testing"

	"github.com/llmspipe/llmspipe/pkg/serve"
)

func TestWhatIsUnknownIsNamed(t *testing.T) {
	s := start(t, serve.Versions, hostOptions, hostFiles())
	for path, want := range map[string][]string{
		"/nope/1/":                                {"There is no project “nope”", `href="/core/latest/"`},
		"/core/7/only-new.html":                   {"has no version “7”", `href="/core/1.10/only-new.html"`},
		"/core/1.9/%22%3E%3Cb%3E":                 {"has no page “&#34;&gt;&lt;b&gt;”", `href="/core/1.9/"`},
		"/static/projects/core/1.9/only-new.html": {"This page in 1.10"},
	} {
		s.get(path, "Accept", "text/html").is(404, want...)
	}
	s.get("/core/7/").is(404, "has no version", "\n/core/1.9/\n")
}

func TestARootRelativeAddressStaysInItsVersion(t *testing.T) {
	s := start(t, serve.Versions, hostOptions, hostFiles())
	from := s.url + "/static/projects/core/1.9/index.html"
	s.get("/guide/setup.html", "Referer", from).is(307).has("Location", "/static/projects/core/1.9/guide/setup.html")
	s.get("/api/1/", "Referer", from).is(200)
	s.get("/guide/setup.html").is(404)
}
