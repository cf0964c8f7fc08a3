package render_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const (
	root     = "https://ex.test/demo/"
	manifest = ".llms-manifest.json"
)

func page(path, title, section string) stream.Record {
	return stream.Page(root+path).WithText(stream.Title, title).WithText(stream.Section, section).
		WithText(stream.Markdown, "# "+title+"\n\nText of "+path+".")
}

func site(records ...stream.Record) stream.Seq {
	head := stream.Site{URL: root, Name: "Ex", Summary: "About."}
	return stream.Of(slices.Concat([]stream.Record{head.Record()}, records, []stream.Record{head.End()})...)
}

func lines(text string) stream.Seq { return stream.Read(strings.NewReader(text), "test") }

// pages returns count pages in a folder, with notes of ordinary length.
func pages(folder, section string, count int) []stream.Record {
	var records []stream.Record
	for i := range count {
		records = append(records, page(fmt.Sprintf("%sp%d.html", folder, i), fmt.Sprintf("%s %d", section, i), section).
			WithText(stream.Notes, "What the page is about, in a few wörds"))
	}
	return records
}

type folder struct {
	t        *testing.T
	dir      string
	warnings []string
}

func newFolder(t *testing.T) *folder { return &folder{t: t, dir: t.TempDir()} }

func (f *folder) build(opts render.Options, records ...stream.Record) render.Summary {
	f.t.Helper()
	f.warnings = nil
	opts.Warn = func(w fault.Warning) { f.warnings = append(f.warnings, w.Message) }
	summary, err := render.WriteDir(f.t.Context(), f.dir, site(records...), opts)
	if err != nil {
		f.t.Fatal(err)
	}
	return summary
}

func (f *folder) files() map[string]string {
	f.t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			text, _ := os.ReadFile(filepath.Join(f.dir, name))
			found[name] = string(text)
		}
		return err
	})
	if err != nil {
		f.t.Fatal(err)
	}
	return found
}

func (f *folder) put(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		f.t.Fatal(err)
	}
}

func (f *folder) wantNames(want ...string) {
	f.t.Helper()
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(f.files())); !slices.Equal(got, want) {
		f.t.Errorf("the folder has %q, want %q", got, want)
	}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
