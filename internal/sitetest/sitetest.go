// Package sitetest serves small sites on loopback, for tests.
package sitetest

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Routes maps a path, with its query if it has one, to its answer. Any other is 404.
type Routes map[string]http.HandlerFunc

// A Server counts the requests that it gets.
type Server struct {
	URL string

	mu     sync.Mutex
	routes Routes
	hits   map[string]int
}

// Serve starts a server that ends with the test.
func Serve(t testing.TB, routes Routes) *Server {
	t.Helper()
	s := &Server{routes: Routes{}, hits: map[string]int{}}
	s.Add(routes)
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Add adds or replaces routes.
func (s *Server) Add(routes Routes) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(s.routes, routes)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.hits[r.URL.RequestURI()]++
	handler := s.routes[r.URL.RequestURI()]
	if handler == nil {
		handler = s.routes["*"]
	}
	s.mu.Unlock()
	if handler == nil {
		handler = http.NotFound
	}
	handler(w, r)
}

// Hits returns how often each path has been asked for.
func (s *Server) Hits() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.hits)
}

// File answers with a body, in which {origin} stands for the server's own, and
// with headers given as name, value, name, value.
func File(contentType, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		for i := 0; i < len(headers); i += 2 {
			w.Header().Add(headers[i], headers[i+1])
		}
		fmt.Fprint(w, strings.ReplaceAll(body, "{origin}", "http://"+r.Host))
	}
}

// Text answers with plain text.
func Text(body string) http.HandlerFunc { return File("text/plain", body) }

// HTML answers with markup.
func HTML(body string, headers ...string) http.HandlerFunc {
	return File("text/html", body, headers...)
}

// Markup is a page with a title, a sentence of its own, and links.
func Markup(title string, links ...string) string {
	var body strings.Builder
	fmt.Fprintf(&body, "<title>%[1]s</title><main><h1>%[1]s</h1><p>This page is about %[1]s and nothing else.</p>", title)
	for _, link := range links {
		fmt.Fprintf(&body, `<a href="%s">more</a> `, html.EscapeString(link))
	}
	return body.String() + "</main>"
}

// Page answers with Markup.
func Page(title string, links ...string) http.HandlerFunc { return HTML(Markup(title, links...)) }

// Redirect answers 301.
func Redirect(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusMovedPermanently).ServeHTTP
}

// Status answers with an error page.
func Status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(code)
		fmt.Fprint(w, Markup(fmt.Sprint(code, " ", http.StatusText(code))))
	}
}

// Sitemap answers with a urlset. A location that starts with / is on the server itself.
func Sitemap(locations ...string) http.HandlerFunc { return list("urlset", "url", locations) }

// Index answers with a sitemap index.
func Index(locations ...string) http.HandlerFunc { return list("sitemapindex", "sitemap", locations) }

func list(root, item string, locations []string) http.HandlerFunc {
	var body strings.Builder
	for _, location := range locations {
		if strings.HasPrefix(location, "/") {
			location = "{origin}" + location
		}
		fmt.Fprintf(&body, "<%[1]s><loc>%[2]s</loc></%[1]s>\n", item, html.EscapeString(location))
	}
	return File("application/xml", fmt.Sprintf("<?xml version=\"1.0\"?>\n<%[1]s>\n%[2]s</%[1]s>\n", root, &body))
}

// Folder writes files, by their slash-separated names, into a new folder.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Need skips the test where a program is not installed. With LLMSPIPE_TEST_ALL
// set, as in CI, it fails the test instead.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("LLMSPIPE_TEST_ALL") != "" {
			t.Fatalf("%s is not installed", program)
		} else if err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
}
