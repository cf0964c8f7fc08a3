//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

// bareTools leaves on PATH only what a small container image has.
const bareTools = `mkdir bare
	for name in bash env tr cat rm mktemp dirname readlink sed llms-build; do ln -s "$(command -v $name)" bare; done
	export PATH=$PWD/bare
`

func TestACancelledBuildStopsWithNoProcps(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT, syscall.SIGKILL} {
		for _, flags := range []string{"", "--filter 'cat | cat'", "--explain"} {
			t.Run(signal.String()+" "+flags, func(t *testing.T) {
				server := serveSample(t)
				handler, asked := stall(nil)
				server.Add(sitetest.Routes{"/privacy.html": handler})
				build := published(t, server).start(bareTools +
					`TMPDIR=$PWD exec llms-build "$URL" --timeout 10m --max-failed 100 ` + flags)
				<-asked
				if err := syscall.Kill(build.Process.Pid, signal); err != nil {
					t.Fatal(err)
				}
				if status := build.wait(); status != 128+int(signal) { // which waits for every stage too
					t.Errorf("exit %d\n%s", status, &build.stderr)
				}
			})
		}
	}
}

func TestSignalsAmongTheMovesLeaveOnlyNewFiles(t *testing.T) {
	for name, signals := range map[string][]syscall.Signal{
		"Ctrl-C":            {syscall.SIGINT},
		"a closed terminal": {syscall.SIGHUP},
		"a cancelled job":   {syscall.SIGTERM},
		"one after another": {syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM},
	} {
		t.Run(name, func(t *testing.T) { signalAmongTheMoves(t, signals) })
	}
}

// signalAmongTheMoves signals a build's process group once the first file has been replaced.
func signalAmongTheMoves(t *testing.T, signals []syscall.Signal) {
	t.Helper()
	const pages = 400
	sh := newShell(t, "LLMS_OUT_DIR=out", "LLMS_MARKDOWN=true", "LLMS_MAX_SIZE=0")
	for i := range pages {
		sh.write(fmt.Sprintf("site/p%d.html", i), sitetest.Markup(fmt.Sprint("Topic ", i)))
	}
	sh.run("llms-build site --site old.example", 0)
	manifest := filepath.Join(sh.dir, "out", ".llms-manifest.json") // the first file to be moved
	old, err := os.Stat(manifest)
	if err != nil {
		t.Fatal(err)
	}
	build := sh.start("exec llms-build site --site new.example")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Microsecond) {
		if now, err := os.Stat(manifest); err == nil && !os.SameFile(old, now) {
			break
		}
	}
	for _, signal := range signals {
		_ = syscall.Kill(-build.Process.Pid, signal) // it may have ended
	}
	_, _ = build.Process.Wait() // the script alone: a container ends with it
	files := sh.files("out")
	for name, text := range files {
		if strings.Contains(text, "old.example") || strings.HasPrefix(name, ".llms-tmp") {
			t.Fatalf("%s was left", name)
		}
	}
	if len(files) != pages+3 {
		t.Errorf("%d files", len(files))
	}
}
