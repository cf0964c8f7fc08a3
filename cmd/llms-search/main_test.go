package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"llms-search": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true, Cmds: sitetest.Commands})
}
