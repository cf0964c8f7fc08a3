package serve_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/serve"
)

func mount(t *testing.T, handler http.Handler) *server {
	web := httptest.NewServer(handler)
	t.Cleanup(web.Close)
	return &server{t: t, url: web.URL}
}

func TestAnnounce(t *testing.T) {
	const shell = `<!doctype html><body><div id="app"></div></body>`
	s := mount(t, serve.Announce(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, ".json"):
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusCreated)
			w.(http.Flusher).Flush()
			_, _ = io.WriteString(w, `"<body>"`)
		case strings.HasPrefix(r.URL.Path, "/gone/"):
			http.NotFound(w, r)
		default:
			w.Header().Set("Etag", `"1"`)
			http.ServeContent(w, r, "index.html", time.Time{}, strings.NewReader(shell))
		}
	})))
	const link = `</static/projects/p/latest/a%20%22b%3E.html>; rel="alternate"; type="text/html"`
	const path = "/p/latest/a%20%22b%3E.html"
	s.get(path).is(200, "<body><noscript>", `href="/llms.txt"`, `</noscript><div id="app"></div></body>`).
		has("Link", link)
	s.do("HEAD", path).is(200).has("Link", link)
	s.get(path, "If-None-Match", `"1"`).is(304).has("Link", link)
	s.get("/").is(200, "<noscript>").has("Link", "")
	s.get("/p/1.0/data.json").is(201, `"<body>"`).lacks("noscript").has("Link", "")
	s.get("/gone/1.0/").is(404).has("Link", "")
	for _, other := range []string{"/settings/profile", "/static/projects/p/1.0/a.html"} {
		s.get(other).is(200, shell).has("Link", "")
	}
}

func TestDocument(t *testing.T) {
	causes := make(chan error, 1)
	s := mount(t, serve.Document{
		Site: "https://ex.test/docs",
		Build: func(r *http.Request) (llmstxt.Document, error) {
			links := []llmstxt.Link{{Title: "A", URL: "a"}}
			return llmstxt.Document{
				Title: r.URL.Query().Get("name"), Sections: []llmstxt.Section{{Title: "S", Links: links}},
			}, nil
		},
		OnError: func(_ *http.Request, err error) { causes <- err },
	})
	etag := s.get("/?name=One").is(200, "# One\n", "(https://ex.test/docs/a)").header.Get("Etag")
	s.get("/?name=One", "If-None-Match", etag).is(304)
	s.get("/?name=Two", "If-None-Match", etag).is(200)
	s.do("PUT", "/").is(405)
	s.get("/").is(500)
	if err := <-causes; !errors.Is(err, fault.Config) {
		t.Errorf("the cause is %v", err)
	}
}
