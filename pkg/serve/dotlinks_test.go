package serve_test

import (
	"net/http"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/serve"
)

func TestNoLinkLeadsToADotFile(t *testing.T) {
	s := start(t, serve.Dir, serve.Options{}, map[string]string{
		"index.html": page("Home", ""), "guide.html": page("Guide", ""), "..data/mounted.txt": "a volume",
		".env": "secret", ".git/config": "secret", ".draft.html": page("secret", ""),
	})
	s.link(".env", "env.txt")
	s.link("env.txt", "twice.txt")
	s.link(".git", "repo")
	s.link(".draft.html", "draft.html")
	s.link("guide.html", "latest.html")
	s.link("..data/mounted.txt", "mounted.txt")
	s.put("new.html", page("New", ""))
	for _, path := range []string{"/env.txt", "/twice.txt", "/repo/config", "/draft.html", "/draft.md"} {
		s.get(path).is(http.StatusNotFound).lacks("secret")
	}
	s.await("/llms-full.txt", "tells of New", true)
	s.get("/llms-full.txt").lacks("secret")
	s.get("/latest.html").is(http.StatusOK, "Guide")
	s.get("/mounted.txt").is(http.StatusOK, "a volume")
}
