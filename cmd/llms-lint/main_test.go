package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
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
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand},
	})
}

// exits CODE COMMAND... runs a command that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if failed, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(failed.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// expand FILE puts the values of variables into a file.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o644))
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
