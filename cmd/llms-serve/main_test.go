package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"llms-serve": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true})
}

func TestHintsNameKeys(t *testing.T) {
	if got, want := asKeys.Replace("--ignore-robots reads them, see --include"), "crawl.respectRobots: false reads them, see --include"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
