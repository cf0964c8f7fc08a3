package store

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

// works opens a cache as a new run would, and reports whether a page has to be worked on.
func works(t *testing.T, dir string, memory *Memory, inputs ...string) (hasWorked bool) {
	t.Helper()
	cache, err := OpenCache(dir, "stage", memory)
	if err != nil {
		t.Fatal(err)
	}
	got := Recall(cache.Entry([]string{"page"}, inputs...), func() []string {
		hasWorked = true
		return inputs
	})
	if !slices.Equal(got, inputs) {
		t.Errorf("%q gave the result of %q", inputs, got)
	}
	return hasWorked
}

func onlyEntry(t *testing.T, dir string) string {
	t.Helper()
	entries, err := filepath.Glob(filepath.Join(dir, "stage", "*"))
	if err != nil || len(entries) != 1 {
		t.Fatalf("entries %q, error %v", entries, err)
	}
	return entries[0]
}

func TestOnlyAChangeIsWorkedOnAgain(t *testing.T) {
	dir := t.TempDir()
	for _, place := range []struct {
		dir    string
		memory *Memory
	}{{dir: dir}, {memory: new(Memory)}} {
		for i, run := range []struct {
			inputs []string
			works  bool
		}{
			{[]string{"a\n", "b"}, true},
			{[]string{"a\n", "b"}, false},
			{[]string{"a\n", "b"}, false},
			{[]string{"a", "\nb"}, true},
			{[]string{"a\n", "b"}, true},
		} {
			if got := works(t, place.dir, place.memory, run.inputs...); got != run.works {
				t.Errorf("run %d in %q: worked is %t", i, place.dir, got)
			}
		}
	}
	onlyEntry(t, dir)
}

func TestNoCacheKeepsNothing(t *testing.T) {
	for range 2 {
		if !works(t, "", nil, "text") {
			t.Error("a result was kept")
		}
	}
}

func TestADamagedEntryIsAMiss(t *testing.T) {
	dir := t.TempDir()
	works(t, dir, nil, "text")
	whole, err := os.ReadFile(onlyEntry(t, dir))
	if err != nil {
		t.Fatal(err)
	}
	for at := range whole {
		changed := slices.Clone(whole)
		changed[at]++
		for _, damaged := range [][]byte{whole[:at], changed} {
			if err := os.WriteFile(onlyEntry(t, dir), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if !works(t, dir, nil, "text") {
				t.Errorf("%q was taken for whole", damaged)
			}
		}
	}
}

func TestAFolderThatIsDeletedCostsOneWarning(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	cache, err := OpenCache(dir, "stage", nil)
	if err == nil {
		err = os.RemoveAll(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range []string{"a", "b"} {
		if got := Recall(cache.Entry([]string{page}), func() string { return page }); got != page {
			t.Errorf("got %q for %q", got, page)
		}
	}
	var warnings []string
	cache.WarnIfUnwritten(func(w fault.Warning) { warnings = append(warnings, w.Message) })
	if len(warnings) != 1 || !strings.Contains(warnings[0], dir) {
		t.Errorf("warnings %q", warnings)
	}
}

func TestEntriesThatAreOutOfDateDoNotPileUpInAMemory(t *testing.T) {
	var memory Memory
	text := strings.Repeat("word ", 200)
	for edit := range 50 {
		cache, _ := OpenCache("", "", &memory)
		Recall(cache.Entry([]string{"edited"}, strconv.Itoa(edit)), func() string { return text })
		Recall(cache.Entry([]string{"same"}), func() string {
			if edit > 0 {
				t.Fatalf("after %d edits of another page, the unchanged one is lost", edit)
			}
			return text
		})
	}
	if inUse := int64(2 * len(text)); memory.spool.Len() > 3*inUse {
		t.Errorf("%d bytes are kept for entries of %d", memory.spool.Len(), inUse)
	}
}
