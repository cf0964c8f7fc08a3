//go:build unix

// Package e2e tests the installed tools and scripts together, as a user runs them.
package e2e

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

var (
	checkout   string // the project's root
	bin        string // where the tools are installed
	sampleSite string
)

// restoreSignals lets the tools get the signals that tests send them. Under nohup or in a background job they
// would inherit one as ignored, while a signal that is caught here has its default action there.
func restoreSignals() {
	for _, ignorable := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(ignorable) {
			signal.Notify(make(chan os.Signal, 1), ignorable)
		}
	}
}

func TestMain(m *testing.M) {
	restoreSignals()
	os.Exit(func() int {
		var err error
		if checkout, err = filepath.Abs(".."); err == nil {
			bin, err = os.MkdirTemp("", "llmspipe e2e ")
		}
		if err != nil {
			fmt.Println(err)
			return 1
		}
		defer os.RemoveAll(bin)
		sampleSite = filepath.Join(checkout, "testdata", "site")
		if out, err := exec.Command(filepath.Join(checkout, "scripts", "install"), bin).CombinedOutput(); err != nil {
			fmt.Printf("scripts/install: %v\n%s", err, out)
			return 1
		}
		return m.Run()
	}())
}

// A shell runs commands in a folder of its own, with the tools on PATH and $SITE set to the sample site.
type shell struct {
	t         *testing.T
	dir, temp string
	env       []string
}

func newShell(t *testing.T, env ...string) *shell {
	t.Helper()
	temp, err := os.MkdirTemp("", "") //nolint:usetesting // the browser's socket needs a short path
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("temporary files were left: %v", left)
		}
		os.RemoveAll(temp)
	})
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "LLMS_") })
	own := []string{
		"PATH=" + bin + ":" + os.Getenv("PATH"), "TMPDIR=" + temp, "SITE=" + sampleSite, "CHECKOUT=" + checkout,
	}
	return &shell{t: t, dir: t.TempDir(), temp: temp, env: slices.Concat(inherited, own, env)}
}

// A process is a script in a process group of its own, as a terminal would start it.
type process struct {
	*exec.Cmd
	stdout, stderr strings.Builder
}

func (s *shell) start(script string) *process {
	s.t.Helper()
	p := &process{Cmd: exec.Command("bash", "-e", "-o", "pipefail", "-c", script)}
	p.Dir, p.Env, p.Stdout, p.Stderr = s.dir, s.env, &p.stdout, &p.stderr
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := p.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = syscall.Kill(-p.Process.Pid, syscall.SIGKILL) })
	return p
}

// wait returns the exit status as a shell reports it. It returns only when
// every process that shares the script's output has ended.
func (p *process) wait() int {
	failure, failed := errors.AsType[*exec.ExitError](p.Wait())
	if !failed {
		return 0
	}
	if status := failure.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal())
	}
	return failure.ExitCode()
}

// run checks a script's exit status, and that its stderr has each of the messages.
func (s *shell) run(script string, status int, messages ...string) (stdout, stderr string) {
	s.t.Helper()
	p := s.start(script)
	got := p.wait()
	isMissing := func(message string) bool { return !strings.Contains(p.stderr.String(), message) }
	if got != status || slices.ContainsFunc(messages, isMissing) {
		s.t.Errorf("%s\nexit %d, want %d with %q\n%.2000s%.4000s", script, got, status, messages, &p.stdout, &p.stderr)
	}
	return p.stdout.String(), p.stderr.String()
}

func (s *shell) output(script string) string {
	s.t.Helper()
	stdout, _ := s.run(script, 0)
	return stdout
}

func (s *shell) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o755)); err != nil {
		s.t.Fatal(err)
	}
}

// files returns the content of every file in a folder, hidden ones too.
func (s *shell) files(dir string) map[string]string {
	s.t.Helper()
	found := map[string]string{}
	root := os.DirFS(filepath.Join(s.dir, dir))
	if err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(root, name)
			found[name] = string(data)
		}
		return err
	}); err != nil {
		s.t.Fatal(err)
	}
	return found
}

func projectFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(checkout, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
