package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

func useTempDir(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func TestTextComesBackAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	useTempDir(t, dir)
	f := Spool{Room: len("é") + len("last")} // so the second text and the last are held in memory
	texts := []string{
		"", "é", strings.Repeat("a", bufferSize+1), "after a flush", strings.Repeat("b", 3*bufferSize), "last",
	}
	handles := make([]Handle, len(texts))
	for i, text := range texts {
		var err error
		if handles[i], err = f.Put(text); err != nil {
			t.Fatal(err)
		}
	}
	for i, want := range texts {
		if got, err := f.Get(handles[i]); got != want || err != nil || handles[i].Len() != len(want) {
			t.Errorf("text %d: got %d bytes and %v, want %d bytes", i, len(got), err, len(want))
		}
	}
	if names, _ := os.ReadDir(dir); len(names) > 0 && runtime.GOOS != "windows" {
		t.Errorf("a kill would leave %v", names)
	}
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	if names, _ := os.ReadDir(dir); len(names) > 0 {
		t.Errorf("Close left %v", names)
	}
	if _, err := f.Get(handles[1]); !errors.Is(err, os.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func fill(f *Spool) error {
	_, _ = f.Put(strings.Repeat("a", bufferSize))
	_, err := f.Put("more")
	return err
}

func TestMissingFolderIsNamed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "gone")
	useTempDir(t, dir)
	if err := fill(&Spool{}); !errors.Is(err, fault.Output) || !strings.Contains(err.Error(), dir) {
		t.Errorf("got %v", err)
	}
}

func TestFullDiskIsNamed(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_RDWR, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	f := Spool{disk: full}
	defer f.Close()
	if err := fill(&f); !errors.Is(err, fault.Output) || !strings.Contains(err.Error(), "no space left") {
		t.Errorf("got %v", err)
	}
	if _, err := f.Get(Handle{size: 1}); err == nil {
		t.Error("Get succeeds after text was lost")
	}
}

func TestALargeSpoolHoldsNothingInMemory(t *testing.T) {
	f := Spool{Room: 100}
	defer f.Close()
	texts := []string{"first", strings.Repeat("a", largeSpool+1), "second", strings.Repeat("b", 200), "third"}
	var handles []Handle
	for _, text := range texts {
		handle, err := f.Put(text)
		if err != nil {
			t.Fatal(err)
		}
		handles = append(handles, handle)
	}
	for i, want := range texts {
		if got, err := f.Get(handles[i]); got != want || err != nil {
			t.Errorf("text %d: got %.20q and %v", i, got, err)
		}
	}
	if len(f.held) > 0 {
		t.Errorf("it still holds %q", f.held)
	}
}
