package main

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"llms-robots": main}) }

// Each script's folder is served at $SITE, and at $LOCKED to me:secret alone. $BROKEN answers 500.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: serve, Cmds: sitetest.Commands})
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
