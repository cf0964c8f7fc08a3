//go:build unix

package serve_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/serve"
)

func TestAChangeThatKeepsTheSizeAndTheDateIsSeen(t *testing.T) {
	s := start(t, serve.Dir, withSearch, map[string]string{"index.html": page("Home", "")})
	publish := func(port string) {
		s.put("ports.html", page("Ports", "It listens on port "+port+"."))
		if err := os.Chtimes(filepath.Join(s.dir, "ports.html"), time.Unix(1, 0), time.Unix(1, 0)); err != nil {
			t.Fatal(err)
		}
	}
	publish("8080")
	s.await("/-/search?q=port", "8080", true)
	old := s.get("/ports.html").header
	publish("9090")
	for _, path := range []string{"/ports.md", "/llms-full.txt", "/-/search?q=port"} {
		s.await(path, "port 9090", true)
	}
	s.get("/ports.html", "If-None-Match", old.Get("Etag")).is(200, "9090")
	s.get("/ports.html", "If-Modified-Since", old.Get("Last-Modified")).is(200, "9090")
}

func TestAFolderThatWasEditedIsServedAsANewOneIs(t *testing.T) {
	link := `<h2 id="x9">Depth</h2><a href="b.html#y7">There</a>`
	files := map[string]string{
		"index.html": page("Home", ""), "a.html": page("Alpha", ""), "b.html": page("Beta", `<p id="y7">Here.`),
	}
	opts := serve.Options{Config: config.Config{Site: "https://docs.example"}}
	edited := start(t, serve.Dir, opts, files)
	edited.get("/b.md").is(200)
	files["a.html"] = page("Alpha", link)
	edited.put("a.html", files["a.html"])
	edited.await("/a.md", "Depth", true)
	fresh := start(t, serve.Dir, opts, files)
	for _, path := range []string{"/llms.txt", "/llms-full.txt", "/a.md", "/b.md"} {
		if got, want := edited.get(path).body, fresh.get(path).body; got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", path, got, want)
		}
	}
}

func TestRequestsForAnUnlistedTwinShareOneConversion(t *testing.T) {
	list := strings.Repeat(`<li><a href="index.html">An entry</a> <em>of the list</em></li>`, 5000)
	s := start(t, serve.Dir, serve.Options{}, map[string]string{
		"index.html": page("Home", ""), "all.html": `<meta name="robots" content="noindex"><h1>All</h1><ul>` + list,
	})
	s.get("/all.md").is(200, "An entry")
	if allocations := testing.AllocsPerRun(3, func() { s.get("/all.md") }); allocations > 5000 {
		t.Errorf("a later request makes %.0f allocations", allocations)
	}
}

func TestAnIdleServerSeesEachKindOfChange(t *testing.T) {
	s := start(t, serve.Dir, serve.Options{}, map[string]string{"index.html": page("Home", "")})
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(filepath.Join(s.dir, "empty", "deep"), 0o755))
	s.get("/llms-full.txt").is(200, "Home")
	s.put("empty/deep/new.html", page("New", "In a folder that was empty."))
	s.await("/llms-full.txt", "that was empty", true)
	must(os.Rename(filepath.Join(s.dir, "empty"), filepath.Join(s.dir, "moved")))
	s.await("/llms-full.txt", "moved/deep/new", true)
	s.put("moved/deep/new.html", page("New", "In a folder that has moved."))
	s.await("/llms-full.txt", "that has moved", true)

	elsewhere := filepath.Join(t.TempDir(), "shared.html")
	must(os.WriteFile(elsewhere, []byte(page("Shared", "Under two names.")), 0o644))
	must(os.Link(elsewhere, filepath.Join(s.dir, "shared.html")))
	s.await("/llms-full.txt", "two names", true)
	must(os.WriteFile(elsewhere, []byte(page("Shared", "Written by the other name.")), 0o644))
	s.await("/llms-full.txt", "other name", true)
	must(os.Remove(filepath.Join(s.dir, "shared.html")))

	s.put("..data/linked.html", page("Linked", "The first text."))
	must(os.Symlink("..data/linked.html", filepath.Join(s.dir, "linked.html")))
	s.await("/llms-full.txt", "first text", true)
	s.put("..data/linked.html", page("Linked", "The second text."))
	s.await("/llms-full.txt", "second text", true)
}

func TestFilesThatCouldNotBeLaidOutAreTriedAgain(t *testing.T) {
	// The text of the site fits in memory. Together with the drafts of its twins, it needs a temporary file.
	files := map[string]string{}
	for i := range 20 {
		files[fmt.Sprintf("p%d.html", i)] = page(fmt.Sprint("Topic ", i), strings.Repeat(fmt.Sprint("Word", i, " "), 4500))
	}
	temporary := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", temporary)
	s := start(t, serve.Dir, serve.Options{}, files)
	s.get("/llms.txt").is(500)
	if s.conversions.Load() == 0 {
		t.Fatal("the conversion itself failed")
	}
	if err := os.Mkdir(temporary, 0o755); err != nil {
		t.Fatal(err)
	}
	s.await("/llms.txt", "Topic 7", true)
}
