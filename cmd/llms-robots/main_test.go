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

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"llms-robots": main}) }

// Each script's folder is served at $SITE, and at $LOCKED to me:secret alone. $BROKEN answers 500.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: serve, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// exits CODE COMMAND... runs a command that must end with that code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			failed, _ := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...))
			if failed == nil || strconv.Itoa(failed.ExitCode()) != args[0] {
				ts.Fatalf("did not exit %s: %v", args[0], failed)
			}
		},
		// expand FILE puts the values of variables into a file.
		"expand": func(ts *testscript.TestScript, _ bool, args []string) {
			text := os.Expand(ts.ReadFile(args[0]), ts.Getenv)
			ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
		},
	}})
}

func serve(env *testscript.Env) error {
	files := http.FileServer(http.Dir(env.WorkDir))
	for name, handler := range map[string]http.HandlerFunc{
		"SITE": files.ServeHTTP,
		"BROKEN": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<h1>Oops</h1>", http.StatusInternalServerError)
		},
		"LOCKED": func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password != "secret" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			files.ServeHTTP(w, r)
		},
	} {
		server := httptest.NewServer(handler)
		env.Defer(server.Close)
		env.Setenv(name, server.URL)
	}
	return nil
}
