package wording_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/llmspipe/llmspipe/internal/wording"
	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Each language has a small site, testdata/TAG.txtar. Its files are HTML pages,
// named by their paths, and the text above them is what must become of each.
func TestEachLanguageOnItsSite(t *testing.T) {
	for tag := range wording.Languages {
		t.Run(tag, func(t *testing.T) {
			archive, err := txtar.ParseFile(filepath.Join("testdata", tag+".txtar"))
			if err != nil {
				t.Fatalf("the language needs a test site: %v", err)
			}
			if got := describe(t, archive.Files); got == "" || got != string(archive.Comment) {
				t.Errorf("got:\n%swant:\n%s", got, archive.Comment)
			}
		})
	}
}

// describe gives each page's section, notes and text, or the reason why it is left out.
func describe(t *testing.T, pages []txtar.File) string {
	t.Helper()
	const origin = "https://ex.test"
	var records []stream.Record
	for _, page := range pages {
		records = append(records, stream.Page(origin+page.Name).
			WithText(stream.ContentType, "text/html").WithText(stream.Body, string(page.Data)))
	}
	extracted := extract.Run(t.Context(), stream.Of(records...), extract.Options{})
	var out strings.Builder
	for record, err := range group.Run(t.Context(), extracted, group.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		path := strings.TrimPrefix(record.URL(), origin)
		switch record.Type() {
		case stream.TypePage:
			fmt.Fprintf(&out, "%s in %s: %s\n", path, record.Text(stream.Section), record.Text(stream.Notes))
			fmt.Fprintf(&out, "  %s\n", strings.Join(strings.Fields(record.Text(stream.Markdown)), " "))
		case stream.TypeSkip:
			fmt.Fprintf(&out, "%s left out: %s\n", path, record.Text(stream.SkipDetail))
		}
	}
	return out.String()
}
