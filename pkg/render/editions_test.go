package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func inEdition(name string, records ...stream.Record) []stream.Record {
	for i := range records {
		records[i] = records[i].WithText(stream.Edition, name)
	}
	return records
}

func TestEachEditionHasItsOwnFiles(t *testing.T) {
	german, _ := stream.Parse(`{"type":"edition","edition":"de","name":"Öfen","summary":"Über Öfen."}`)
	records := slices.Concat(
		[]stream.Record{page("docs/a", "A", "S"), page("docs/b", "B", "Optional"), german},
		inEdition("de", page("de/docs/a", "Ofen", "S"), page("de/docs/b", "Ton", "Optional")),
		inEdition("1.2", page("docs/1.2/a", "Old", "S")),
		inEdition("fr", page("docs/a.fr", "Four", "S")))
	f := newFolder(t)
	f.build(render.Options{Markdown: true}, records...)
	files := f.files()
	wantText(t, strings.ReplaceAll(files["llms.txt"]+files["de/llms.txt"], root, "@"), `# Ex

> About.

## S

- [A](@docs/a.md)

## Other languages and versions

- [Öfen](@de/llms.txt): Index of 2 pages: the edition “de”
- [Ex (1.2)](@docs/1.2/llms.txt): Index of 1 page: the edition “1.2”
- [Ex (fr)](@llms-fr/llms.txt): Index of 1 page: the edition “fr”

## Optional

- [B](@docs/b.md)
# Öfen

> Über Öfen.

The site's main index is @llms.txt

## S

- [Ofen](@de/docs/a.md)

## Optional

- [Ton](@de/docs/b.md)
`)
	wantIn(t, files["de/docs/a.md"], "Site index: "+root+"de/llms.txt")
	wantText(t, sourcesIn(files["llms-full.txt"]), "docs/a docs/b")
	wantText(t, sourcesIn(files["de/llms-full.txt"]), "de/docs/a de/docs/b")

	var warnings string
	printed := texts(t, site(records...), render.Options{Warn: collectInto(&warnings)})
	wantIn(t, warnings, "only the main language and version")
	wantText(t, sourcesIn(printed.Full), "docs/a docs/b")
}

func TestALargeEditionIsSplitInItsFolder(t *testing.T) {
	f := newFolder(t)
	other := inEdition("de", slices.Concat(pages("de/api/", "API", 16), pages("de/", "Hilfe", 16))...)
	f.put("de/llms-full.txt", "by hand")
	f.build(render.Options{MaxSize: new(1550)}, append(other, page("a", "A", "S"))...)
	f.wantNames(manifest, "llms.txt", "llms-full.txt", "de/llms.txt", "de/llms-full.txt", "de/api/llms.txt",
		"de/llms-hilfe/llms.txt")
	wantIn(t, f.files()["de/api/llms.txt"], "main index is "+root+"de/llms.txt")
	wantIn(t, strings.Join(f.warnings, "\n"), "de/llms-full.txt is left as it is")
}
