package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"llms-lint": main}) }

// Each script's folder is served at $SITE.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			server := httptest.NewServer(http.FileServer(http.Dir(env.WorkDir)))
			env.Defer(server.Close)
			env.Setenv("SITE", server.URL)
			return nil
		},
		Cmds: sitetest.Commands,
	})
}

func TestIsURL(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("built.com", 0o755); err != nil {
		t.Fatal(err)
	}
	for arg, want := range map[string]bool{
		"http://localhost": true, "example.com": true, "docs.example.co.uk/v2/llms.txt": true, "me.github.io:443": true,
		"llms.txt": false, "README.md": false, "public/llms.txt": false, "./example.com": false, "/example.com": false,
		"built.com/llms.txt": false, `C:\example.com`: false, "-": false, "": false, "dev": false,
	} {
		if isURL(arg) != want {
			t.Errorf("isURL(%q) is not %v", arg, want)
		}
	}
}
