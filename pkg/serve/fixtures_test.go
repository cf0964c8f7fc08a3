package serve_test

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/pkg/serve"
)

// A server is a folder and a real HTTP server for it.
type server struct {
	t           testing.TB
	dir, url    string
	conversions atomic.Int32
}

func page(title, body string) string {
	return fmt.Sprintf(`<!doctype html><html><head><title>%[1]s</title>`+
		`<meta name="description" content="All about %[1]s."></head>`+
		`<body><main><h1>%[1]s</h1><p>This page tells of %[1]s. %[2]s</p></main></body></html>`, title, body)
}

type opener func(string, serve.Options) (*serve.Server, error)

func start(t testing.TB, open opener, opts serve.Options, files map[string]string) *server {
	t.Helper()
	s := &server{t: t, dir: filepath.Join(t.TempDir(), "site")}
	_ = os.Mkdir(s.dir, 0o777)
	for name, text := range files {
		s.put(name, text)
	}
	opts.Converted = func(string, int) { s.conversions.Add(1) }
	handler, err := open(s.dir, opts)
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(http.StripPrefix(strings.TrimSuffix(handler.BasePath(), "/"), handler))
	t.Cleanup(func() {
		web.Close()
		handler.Close()
	})
	s.url = web.URL
	return s
}

func (s *server) put(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}
}

func (s *server) link(target, name string) {
	if err := os.Symlink(target, filepath.Join(s.dir, name)); err != nil {
		s.t.Skip("no symbolic links here:", err)
	}
}

type reply struct {
	t      testing.TB
	path   string
	status int
	header http.Header
	body   string
}

var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// get takes a path or one of the server's URLs, and headers as name and value.
func (s *server) get(path string, headers ...string) reply {
	s.t.Helper()
	return s.do(http.MethodGet, path, headers...)
}

func (s *server) do(method, path string, headers ...string) reply {
	s.t.Helper()
	path = strings.TrimPrefix(path, s.url)
	if !strings.HasPrefix(path, "/") {
		s.t.Fatalf("%s is not on this server", path)
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := client.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return reply{s.t, path, response.StatusCode, response.Header, string(body)}
}

func (r reply) is(status int, parts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Errorf("%s: status %d, want %d", r.path, r.status, status)
	}
	for _, part := range parts {
		if !strings.Contains(r.body, part) {
			r.t.Errorf("%s: no %q in:\n%s", r.path, part, r.body)
		}
	}
	return r
}

func (r reply) lacks(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(r.body, part) {
			r.t.Errorf("%s: %q is in:\n%s", r.path, part, r.body)
		}
	}
	return r
}

func (r reply) has(header, value string) reply {
	r.t.Helper()
	if got := strings.Join(r.header.Values(header), ", "); got != value {
		r.t.Errorf("%s: %s is %q, want %q", r.path, header, got, value)
	}
	return r
}

// await allows for a busy machine, on which the server looks at the disk less often.
func (s *server) await(path, part string, present bool) {
	s.t.Helper()
	for deadline := time.Now().
		Add(20 * time.Second); strings.Contains(s.get(path).body, part) != present; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("%s: %q is present: %v\n%s", path, part, !present, s.get(path).body)
		}
	}
}

var linkOrLoc = regexp.MustCompile(`\]\(([^)]+)\)|<loc>([^<]+)</loc>`)

// checkLinks wants 200 from every link of an index or a sitemap, and from those
// of the indexes that it leads to. It returns how many there were.
func (s *server) checkLinks(path string) (count int) {
	s.t.Helper()
	for _, found := range linkOrLoc.FindAllStringSubmatch(s.get(path).is(200).body, -1) {
		link := found[1] + html.UnescapeString(found[2])
		if count++; strings.HasSuffix(link, "/llms.txt") {
			count += s.checkLinks(link)
		} else {
			s.get(link).is(200)
		}
	}
	return count
}
