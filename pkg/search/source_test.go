package search_test

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/llmspipe/llmspipe/internal/origin"
	"github.com/llmspipe/llmspipe/internal/sitetest"
	"github.com/llmspipe/llmspipe/pkg/crawl"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/search"
)

func open(t testing.TB, source string, opts search.Options) *search.Index {
	t.Helper()
	index, err := search.Open(source, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { index.Close() })
	return index
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestEachStyleOfFullText(t *testing.T) {
	const code = "```\n# Fake\nSource: https://example.com/fake\n```\n\n"
	for name, start := range map[string]string{
		"ours":         "## NAME\n\nSource: https://example.com/NAME\n\n> A note.\n\n### NAME\n\n",
		"source":       "# NAME\nSource: https://example.com/NAME\n\n",
		"bold":         "# NAME\n\n**URL:** <https://example.com/NAME>\n\n",
		"parentheses":  "# NAME (https://example.com/NAME)\n\n",
		"link":         "# [NAME](https://example.com/NAME)\n\n",
		"front matter": "---\ntitle: NAME\nurl: 'https://example.com/NAME'\n---\n\n",
		"tag":          "<doc title=\"NAME\" url=\"https://example.com/NAME\">\n\n",
		"none":         "# NAME\n\n",
	} {
		text := strings.ReplaceAll(start, "NAME", "tides") + code + "The moon lifts the sea.\n\n" +
			strings.ReplaceAll(start, "NAME", "gauges") + "A float measures it.\n"
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), utf16} {
			file := filepath.Join(sitetest.Folder(t, map[string]string{"llms-full.txt": saved}), "llms-full.txt")
			index, root := open(t, file, search.Options{}), site
			if name == "none" {
				root = origin.FileURL(file) + "#/"
			}
			first, second := best(t, index, "moon"), best(t, index, "float")
			if first != root+"tides" || second != root+"gauges" {
				t.Errorf("%s: got %s and %s", name, first, second)
			}
			if page, err := index.Read(t.Context(), first, 0); !strings.HasSuffix(page, code+"The moon lifts the sea.\n") {
				t.Errorf("%s: got %q, %v", name, page, err)
			}
		}
	}
}

func TestEachKindOfFolder(t *testing.T) {
	const html = `<title>Tides</title><h1>Tides</h1><p>Twice a day.<h2 id="s2">Cause</h2><p>The moon lifts the sea.`
	const twin = "# Tides\n\n> Source: https://example.com/a.html\n>\n" +
		"> Site index: https://example.com/llms.txt\n\nThe moon."
	for _, c := range []struct{ file, text, want string }{
		{"a b.html", html, "/a%20b.html#s2"},
		{"docs/a.md", "---\ntitle: Tides\n---\n\n## Cause\n\nThe moon.\n\n## Effect\n\nWet feet.", "/docs/a.md#cause"},
		{"a.md", twin, site + "a.html"},
		{"llms-full.txt", "# Site\n\n## Tides\n\nSource: https://example.com/a\n\nThe moon.\n", site + "a"},
	} {
		dir := sitetest.Folder(t, map[string]string{c.file: c.text})
		index := open(t, dir, search.Options{})
		got := best(t, index, "moon")
		if strings.TrimPrefix(got, origin.FileURL(dir)) != c.want {
			t.Errorf("%s: got %s", c.file, got)
		}
		if text, err := index.Read(t.Context(), got, 0); !strings.Contains(text, "moon") || strings.Contains(text, "Source") {
			t.Errorf("%s: got %q, %v", c.file, text, err)
		}
	}
	if _, err := open(t, t.TempDir(), search.Options{}).Search(t.Context(), "moon", 0); !errors.Is(err, fault.NoPages) {
		t.Errorf("an empty folder gives %v", err)
	}
}

func TestASiteIsReadByItsOwnFilesFirst(t *testing.T) {
	other := sitetest.Serve(t, nil)
	full := sitetest.Text("# Moon\nSource: {origin}/from-full\n\nThe moon.")
	for want, routes := range map[string]sitetest.Routes{
		"/from-full": {"/llms-full.txt": full},
		"/from-twin": {
			"/llms.txt":   sitetest.Text("# A\n\n## B\n\n- [C](/c/llms.txt)\n- [D](" + other.URL + "/d.md)\n"),
			"/c/llms.txt": sitetest.Text("# C\n\n## E\n\n- [F](f.md)\n- [A](/llms.txt)\n"),
			"/c/f.md":     sitetest.Text("# Moon\n\n> Source: {origin}/from-twin\n>\n> Site index: x\n\nThe moon."),
		},
		"/moon":  {"/llms-full.txt": sitetest.Page("an application"), "/llms.txt": sitetest.Page("an application")},
		"/moon#": {"/llms-full.txt": full, "/robots.txt": sitetest.Text("User-agent: *\nDisallow: /llms")},
	} {
		server := sitetest.Serve(t, sitetest.Routes{"/": sitetest.Page("Home", "/moon"), "/moon": sitetest.Page("moon")})
		server.Add(routes)
		if got := best(t, open(t, server.URL, search.Options{}), "moon"); got != server.URL+strings.TrimSuffix(want, "#") {
			t.Errorf("got %s, want %s", got, want)
		}
		if hits := server.Hits(); (hits["/moon"] > 0) != strings.HasPrefix(want, "/moon") {
			t.Errorf("%s: asked for %v", want, hits)
		}
	}
	if hits := other.Hits(); len(hits) > 0 {
		t.Errorf("another host was asked for %v", hits)
	}
}

func TestASiteIsReadAgainOnlyOnRefresh(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{"/llms-full.txt": sitetest.Text("The moon.")})
	opts := search.Options{CacheDir: t.TempDir(), Crawl: crawl.Options{}}
	opts.Crawl.Fetch.Web.Retries, opts.Crawl.Sitemap.Web.Retries = -1, -1
	best(t, open(t, server.URL, opts), "moon")

	server.Add(sitetest.Routes{"/llms-full.txt": sitetest.Status(http.StatusNotFound)})
	if err := open(t, server.URL, opts).Refresh(t.Context()); err == nil {
		t.Error("a site with no pages was indexed")
	}
	server.Add(sitetest.Routes{"/llms-full.txt": sitetest.Text("The sun.")})
	index := open(t, server.URL, opts)
	if best(t, index, "moon") == "" {
		t.Error("the index is lost")
	}
	if err := index.Refresh(t.Context()); err != nil || best(t, index, "sun") == "" {
		t.Errorf("the index is old: %v", err)
	}
}

func TestTheCache(t *testing.T) {
	dir := sitetest.Folder(t, map[string]string{"a.md": "The moon."})
	var builds atomic.Int32
	opts := search.Options{CacheDir: t.TempDir(), OnBuild: func(string) { builds.Add(1) }}
	check := func(what, query string, want int32) {
		t.Helper()
		index := open(t, dir, opts)
		defer index.Close()
		if got := best(t, index, query); got == "" || builds.Load() != want {
			t.Errorf("%s: got %q after %d builds", what, got, builds.Load())
		}
	}
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() { check("at once", "moon", 1) })
	}
	runs.Wait()
	write(t, filepath.Join(dir, "b.md"), "The sun.")
	check("a new file", "sun", 2)

	files, _ := filepath.Glob(filepath.Join(opts.CacheDir, "search", "*.db"))
	for name, damage := range map[string]func([]byte) []byte{
		"empty":   func([]byte) []byte { return nil },
		"cut":     func(data []byte) []byte { return data[:len(data)/2] },
		"altered": func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("sun"), []byte("fog")) },
	} {
		data, _ := os.ReadFile(files[0])
		write(t, files[0], string(damage(data)))
		check(name, "sun", builds.Load()+1)
	}

	// A failing disk does not change the file's date.
	data, _ := os.ReadFile(files[0])
	info, _ := os.Stat(files[0])
	clear(data[len(data)/4:])
	write(t, files[0], string(data))
	_ = os.Chtimes(files[0], info.ModTime(), info.ModTime())
	check("zeroed", "sun", builds.Load()+1)
}

func TestAnOpenIndexFollowsItsFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.md")
	write(t, file, "The moon.")
	index := open(t, file, search.Options{})
	best(t, index, "moon")
	write(t, file, "The sun, now.")
	if best(t, index, "moon") != "" || best(t, index, "sun") == "" {
		t.Error("the index is old")
	}
}
