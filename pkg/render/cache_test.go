package render_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func TestTheCacheGivesTheSameFilesAsNone(t *testing.T) {
	withText := func(path, text string) stream.Record { return page(path, "T", "S").WithText(stream.Markdown, text) }
	kilns, noted := longPage(t, "k.html"), withText("n", "# N\n\nA.[^1]\n\n[^1]: B.")
	// Each site differs from the one before it in something that a page's rewritten text depends on.
	sites := [][]stream.Record{
		{kilns, noted, withText("a", "# A\n\nFirst.")},
		{kilns, noted, withText("a", "# A\n\nSee [cooling]("+root+"k.html#c3).")},
		{kilns, withText("a", "# A\n\nA.[^1]\n\n[^1]: C."), noted},
		{kilns.WithText(stream.Title, "Ovens"), noted},
	}
	for _, opts := range []render.Options{{}, {Markdown: true}, {Markdown: true, MaxSize: new(longBudget)}} {
		withCache := opts
		withCache.CacheDir = t.TempDir()
		for i, records := range append(sites, sites[len(sites)-1]) {
			fresh, cached := newFolder(t), newFolder(t)
			fresh.build(opts, records...)
			cached.build(withCache, records...)
			if !maps.Equal(cached.files(), fresh.files()) {
				t.Errorf("site %d with %+v: got %q, want %q", i, opts, cached.files(), fresh.files())
			}
		}
	}
}

func TestAnUnchangedPageIsNotParsedAgain(t *testing.T) {
	text := "# A\n\n" + strings.Repeat("A kiln fires clay.\n\n", 500)
	record := page("a", "A", "S").WithText(stream.Markdown, text)
	for _, hasTwins := range []bool{false, true} {
		opts := render.Options{Markdown: hasTwins, CacheDir: t.TempDir()}
		passesOfBuild := func() int64 {
			before := plaintext.Passed()
			newFolder(t).build(opts, record)
			return (plaintext.Passed() - before) / int64(len(text))
		}
		if first, second := passesOfBuild(), passesOfBuild(); second != first-1 {
			t.Errorf("with twins %t: %d passes over the text, and then %d", hasTwins, first, second)
		}
	}
}

func TestACacheThatCannotBeMadeCostsOneWarning(t *testing.T) {
	dir, f := t.TempDir(), newFolder(t)
	if err := os.WriteFile(filepath.Join(dir, "render"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	f.build(render.Options{CacheDir: dir}, page("a", "A", "S"))
	f.wantNames(manifest, "llms.txt", "llms-full.txt")
	if len(f.warnings) != 1 || !strings.Contains(f.warnings[0], "every page is rewritten again") {
		t.Errorf("warnings: %q", f.warnings)
	}
}
