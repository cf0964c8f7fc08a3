package render_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func (f *folder) diff(opts render.Options, records ...stream.Record) (pages string, files int) {
	f.t.Helper()
	before := f.files()
	drift, _, err := render.Diff(f.t.Context(), f.dir, site(records...), opts)
	if err != nil || !maps.Equal(before, f.files()) {
		f.t.Fatalf("the folder changed, or: %v", err)
	}
	var out strings.Builder
	for _, c := range drift.Pages {
		fmt.Fprintf(&out, "%s %s %q %q %v\n", c.Change, strings.TrimPrefix(c.URL, root), c.OldTitle, c.Title, c.Parts)
	}
	return out.String(), len(drift.Files)
}

func TestDiffNamesEachPageOnce(t *testing.T) {
	const decoy = "```\n## Decoy\n\nSource: https://ex.test/decoy\n"
	same := slices.Concat(pages("f/", "Filler", 30),
		[]stream.Record{page("static", "Static", "S").WithText(stream.Link, root+"s/static")})
	old := slices.Concat(same, []stream.Record{
		page("gone.html", "Gone", "S"), page("title.html", "Old [1]", "S").WithText(stream.Markdown, "# T"),
		page("text.html", "Text", "S").WithText(stream.Markdown, decoy+"old"), page("moved.html", "Moved", "S"),
	})
	now := slices.Concat(same, []stream.Record{
		page("new.html", "New", "S"), page("title.html", "New [1]", "S").WithText(stream.Markdown, "# T"),
		page("text.html", "Text", "S").WithText(stream.Markdown, decoy+"new"), page("moved.html", "Moved", "T").
			WithText(stream.Notes, "n"),
	})
	for name, opts := range map[string]render.Options{
		"two files": {}, "nested": {MaxSize: new(1500)}, "twins alone": twins, "all": {MaxSize: new(1500), Markdown: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.build(opts, old...)
			for name, text := range f.files() { // as Git checks them out on Windows
				f.put(name, strings.ReplaceAll(text, "\n", "\r\n"))
			}
			if got, files := f.diff(opts, old...); got != "" || files > 0 {
				t.Errorf("%d files differ with no change:\n%s", files, got)
			}
			got, _ := f.diff(opts, now...)
			wantText(t, got, `added new.html "" "New" []
removed gone.html "" "Gone" []
retitled title.html "Old [1]" "New [1]" []
changed text.html "" "Text" [text]
changed moved.html "" "Moved" [section notes]
`)
		})
	}
}

func TestDiffSeesWhatNoPageExplains(t *testing.T) {
	f := newFolder(t)
	a, b := page("a", "A", "S"), page("b", "B", "S")
	f.build(render.Options{}, a, b)
	if got, files := f.diff(render.Options{}, b, a); got != "" || files != 2 {
		t.Errorf("a new order: %d files, and %q", files, got)
	}
	f.put("llms-full.txt", "stale")
	if _, files := f.diff(render.Options{SkipFull: true}, a, b); files != 0 {
		t.Error("a full text that is not built was compared")
	}
}

func TestDiffKnowsARemovedPageByItsLink(t *testing.T) {
	f := newFolder(t)
	f.build(render.Options{}, page("a", "A", "S"), page("b", "B", "S").WithText(stream.Link, root+"static/b"))
	got, _ := f.diff(render.Options{}, page("a", "A", "S"))
	wantText(t, got, "removed b \"\" \"B\" []\n")
}
