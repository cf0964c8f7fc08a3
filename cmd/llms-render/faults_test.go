//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// edition returns a stream whose every file says which build it is from.
func edition(name string) string {
	var out strings.Builder
	fmt.Fprintf(&out, `{"type":"site","url":"https://ex.test/","name":%q}`+"\n", name)
	for i := range 40 {
		fmt.Fprintf(&out, `{"url":"https://ex.test/d/%d","section":"S","markdown":%q}`+"\n",
			i, strings.Repeat(name+" ", 2000))
	}
	return out.String() + `{"type":"end","url":""}`
}

// build prepares a run under a shell prelude, such as a limit.
func build(dir, name, prelude string) (*exec.Cmd, *bytes.Buffer) {
	cmd := exec.Command("sh", "-c", prelude+`exec llms-render --markdown --out-dir "$0"`, dir)
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0") // or each run takes a second under -race
	var messages bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(edition(name)), &messages
	return cmd, &messages
}

func built(t *testing.T, name string) (dir string, files map[string]string) {
	t.Helper()
	dir = t.TempDir()
	if cmd, messages := build(dir, name, ""); cmd.Run() != nil {
		t.Fatal(messages)
	}
	return dir, snapshot(dir)
}

func snapshot(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return nil
	})
	return files
}

func wantFailure(t *testing.T, cmd *exec.Cmd, messages *bytes.Buffer, cause string) {
	t.Helper()
	_ = cmd.Run()
	if code := cmd.ProcessState.ExitCode(); code != 1 || !strings.Contains(messages.String(), cause) {
		t.Errorf("exit %d with %q, want exit 1 with %q", code, messages, cause)
	}
}

func TestWriteThatRunsOutOfRoom(t *testing.T) {
	dir, old := built(t, "old")
	cmd, messages := build(dir, "new", "ulimit -f 100; ")
	wantFailure(t, cmd, messages, "llms-full.txt: file too large")
	if !maps.Equal(snapshot(dir), old) {
		t.Error("the folder changed")
	}
}

func TestReadOnlyFolder(t *testing.T) {
	for _, locked := range []string{".", "d"} {
		dir, old := built(t, "old")
		prelude := ""
		if os.Geteuid() == 0 {
			if exec.Command("setpriv", "--bounding-set", "-dac_override", "true").Run() != nil {
				t.Skip("root may write anywhere")
			}
			prelude = `exec setpriv --bounding-set -dac_override llms-render --markdown --out-dir "$0"; `
		}
		_ = os.Chmod(filepath.Join(dir, locked), 0o555)
		cmd, messages := build(dir, "new", prelude)
		wantFailure(t, cmd, messages, "permission denied")
		_ = os.Chmod(filepath.Join(dir, locked), 0o755)
		if !maps.Equal(snapshot(dir), old) {
			t.Errorf("the folder changed while %s was read-only", locked)
		}
	}
}

func TestTwoBuildsAtOnce(t *testing.T) {
	_, first := built(t, "one")
	_, second := built(t, "two")
	for range 5 {
		dir := t.TempDir()
		a, messages := build(dir, "one", "")
		b, _ := build(dir, "two", "")
		if a.Start() != nil || b.Run() != nil || a.Wait() != nil {
			t.Fatalf("a build failed: %s", messages)
		}
		if got := snapshot(dir); !maps.Equal(got, first) && !maps.Equal(got, second) {
			t.Fatal("the folder holds neither build")
		}
	}
}

// The signals are spread over the time that a build takes. Whichever moment one
// lands at, the result must be the same.
func TestSignalAtAnyMoment(t *testing.T) {
	start := time.Now()
	_, fresh := built(t, "new")
	took := time.Since(start)
	const moments = 12
	for moment := range moments {
		signal := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL}[moment%3]
		dir, old := built(t, "old")
		cmd, _ := build(dir, "new", "")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(took * time.Duration(moment) / moments)
		_ = cmd.Process.Signal(signal)
		want := old
		if cmd.Wait() == nil {
			want = fresh
		}
		got := snapshot(dir)
		if signal != syscall.SIGKILL && !maps.Equal(got, want) {
			t.Fatalf("after %v (%v) the folder is not one whole build", signal, cmd.ProcessState)
		}
		for name := range old {
			if name[0] != '.' && got[name] != old[name] && got[name] != fresh[name] {
				t.Fatalf("%v damaged %s", signal, name)
			}
		}
		if next, messages := build(dir, "new", ""); next.Run() != nil || !maps.Equal(snapshot(dir), fresh) {
			t.Fatalf("the build after %v left other files than a first build: %s", signal, messages)
		}
	}
}
