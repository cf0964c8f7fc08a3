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
	const hint = "--ignore-robots reads them, see --include"
	if got := withConfigKeys(hint); got != hint+"; for --ignore-robots, configure crawl.respectRobots: false" {
		t.Errorf("got %q", got)
	}
}
