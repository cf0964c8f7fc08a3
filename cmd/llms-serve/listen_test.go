//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// launch runs the tool on a folder with one version of one project, and returns the URL that it prints.
func launch(t *testing.T, args ...string) (cmd *exec.Cmd, url string) {
	t.Helper()
	dir := t.TempDir()
	_ = os.MkdirAll(filepath.Join(dir, "tool", "1.0"), 0o777)
	const page = "<h1>Tool</h1><p>It does one thing well.</p>"
	_ = os.WriteFile(filepath.Join(dir, "tool", "1.0", "index.html"), []byte(page), 0o666)
	_ = os.WriteFile(filepath.Join(dir, "large.bin"), make([]byte, largeSize), 0o666)
	cmd = exec.CommandContext(t.Context(), "llms-serve", append(args, "--addr", "127.0.0.1:0", dir)...)
	messages, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	first, _ := bufio.NewReader(messages).ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(first), "llms-serve: listening on ")
	if !ok {
		t.Fatalf("the first message is %q", first)
	}
	return cmd, url
}

// largeSize is more than the sockets buffer, so that a download stays under way.
const largeSize = 32 << 20

func wantIn(t *testing.T, url, part string) {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), part) {
		t.Errorf("%s: no %q in:\n%s", url, part, body)
	}
}

func TestServesUnderTheSitesPathAndWithoutIt(t *testing.T) {
	_, url := launch(t, "--versions", "--site", "https://ex.test/docs/", "--name", "Host")
	for _, root := range []string{url, strings.TrimSuffix(url, "/docs")} {
		wantIn(t, root+"/llms.txt", "# Host\n")
		wantIn(t, root+"/static/projects/tool/latest/index.md", "Source: https://ex.test/docs/static/projects/tool/1.0/")
	}
}

func TestSignalLetsADownloadFinish(t *testing.T) {
	cmd, url := launch(t)
	wantIn(t, url+"/llms.txt", url+"/tool/1.0/index.md")
	response, err := http.Get(url + "/large.bin")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	_ = cmd.Process.Signal(syscall.SIGTERM)
	if size, err := io.Copy(io.Discard, response.Body); size != largeSize || err != nil {
		t.Errorf("the download ended at %d bytes: %v", size, err)
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestAddressInUse(t *testing.T) {
	_, url := launch(t)
	second := exec.Command("llms-serve", "--addr", strings.TrimPrefix(url, "http://"), t.TempDir())
	messages, _ := second.CombinedOutput()
	const hint = "hint: choose another address with --addr"
	if second.ProcessState.ExitCode() != 1 || !strings.Contains(string(messages), hint) {
		t.Errorf("%v: %s", second.ProcessState, messages)
	}
}
