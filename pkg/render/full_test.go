package render_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// sourcesIn returns the paths of the pages of a full text.
func sourcesIn(full string) string {
	var paths []string
	for _, match := range regexp.MustCompile(`(?m)^Source: `+root+`(.*)`).FindAllStringSubmatch(full, -1) {
		paths = append(paths, match[1])
	}
	return strings.Join(paths, " ")
}

func collectInto(messages *string) fault.WarnFunc {
	return func(w fault.Warning) { *messages += w.Message + "\n" }
}

func TestSkipOptional(t *testing.T) {
	result := texts(t, site(page("a", "A", "S"), page("b", "B", "Optional")), render.Options{SkipOptional: true})
	wantText(t, sourcesIn(result.Full), "a")
	wantIn(t, result.Index, "[B]")
}

func TestTheReferenceIsLeftOutLast(t *testing.T) {
	long := func(path, section, kind string, depth int) stream.Record {
		return page(path, "T", section).WithText(stream.Kind, kind).WithInt(stream.Depth, depth).
			WithText(stream.Markdown, strings.Repeat("word ", 200))
	}
	result := texts(t, site(
		long("news", "S", stream.KindReleaseNotes, 0), long("source", "S", stream.KindGenerated, 0),
		long("team", "S", stream.KindProject, 0), long("reference", "S", "", 3), long("extra", "Optional", "", 0),
	), render.Options{MaxTokens: 400})
	wantText(t, strings.ReplaceAll(strings.Join(result.Summary.LeftOut, " "), root, ""), "extra source news team")
	wantText(t, sourcesIn(result.Full), "reference")
}

func TestASourceViewIsLeftOutBeforeOtherOptionalPages(t *testing.T) {
	text := strings.Repeat("word ", 200)
	result := texts(t, site(
		page("source", "T", "Optional").WithText(stream.Kind, stream.KindGenerated).WithText(stream.Markdown, text),
		page("extra", "T", "Optional").WithInt(stream.Depth, 2).WithText(stream.Markdown, text),
	), render.Options{MaxTokens: 400})
	wantText(t, sourcesIn(result.Full), "extra")
}

func TestEachNestedIndexMayHaveAFullText(t *testing.T) {
	records := slices.Concat(pages("start/", "Start", 1), pages("api/", "API", 2), pages("old/", "Optional", 24))
	f := newFolder(t)
	opts := render.Options{MaxSize: new(2000), NestedFull: true, SkipOptional: true}
	f.build(opts, records...)
	files := f.files()
	const second = "llms-optional/optional-12/"
	wantIn(t, files[second+"llms.txt"], "\n\nTheir full text is "+root+second+"llms-full.txt\n\n## ")
	both := files["llms-optional/optional-0/llms-full.txt"] + files[second+"llms-full.txt"]
	wantText(t, sourcesIn(both), sourcesIn(texts(t, site(records[3:]...), render.Options{}).Full))
	walk(t, files, "llms.txt", 2000)

	opts.AllowShrink = true
	f.build(opts, records[:3]...)
	f.wantNames(manifest, "llms.txt", "llms-full.txt")
	wantIn(t, strings.Join(f.warnings, "\n"), "the index is not split")
}

func TestAnEntityInALinkBecomesNoControlCharacter(t *testing.T) {
	text := "# A\n\n![x](#a&#27;&#1;b) <a href=\"#c&#27;&#10;d\">y</a> [r]\n\n[r]: #e&#27;&#9;f"
	f := newFolder(t)
	f.build(render.Options{Markdown: true}, page("a", "A", "S").WithText(stream.Markdown, text))
	wantIn(t, f.files()["llms-full.txt"], "![x]("+root+"a#ab)", `href="`+root+`a#cd"`, "[r]: "+root+"a#ef")
	wantIn(t, f.files()["a.md"], "![x](#a&#27;&#1;b)")
}
