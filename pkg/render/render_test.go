package render_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func texts(t *testing.T, in stream.Seq, opts render.Options) render.Result {
	t.Helper()
	result, err := render.Texts(t.Context(), in, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestBothFilesFollowTheIndexOrder(t *testing.T) {
	result := texts(t, lines(`
{"type":"site","url":"https://ex.test/","name":"Ex","summary":"One.\nTwo.","details":"More."}
{"url":"https://ex.test/hidden","title":"Hidden","unlisted":true,"markdown":"h"}
{"url":"https://ex.test/legal","title":"Legal","section":"Optional","markdown":""}
{"url":"https://other.test/","title":"Configured","section":"Install"}
{"url":"https://ex.test/d","title":"D","section":"Dashboard","link":"https://ex.test/d.md",`+
		`"markdown":"\r\n# D\r\n~~~\r\n# open"}
{"url":"https://ex.test/i","title":"I","section":"install","notes":"Note","description":"Described","markdown":"i\n"}
{"type":"comment","url":"x"}
{"type":"end","url":"https://ex.test/"}`), render.Options{})
	const head = "# Ex\n\n> One.\n> Two.\n\nMore.\n"
	wantText(t, result.Index, head+`
## Install

- [Configured](https://other.test/)
- [I](https://ex.test/i): Note

## Dashboard

- [D](https://ex.test/d.md)

## Optional

- [Legal](https://ex.test/legal)
`)
	wantText(t, result.Full, head+`
## I

Source: https://ex.test/i

> Described

i

## D

Source: https://ex.test/d

### D
~~~
# open
~~~

## Legal

Source: https://ex.test/legal

## Hidden

Source: https://ex.test/hidden

h
`)
	if s := result.Summary; s.Pages != 4 || s.Links != 1 || s.Files[1].Size != int64(len(result.Full)) {
		t.Errorf("summary: %+v", s)
	}
}

func TestPageTextAddsNothingToTheIndex(t *testing.T) {
	const title, notes = "# a] b](https://evil.test/)\n## C", "x\n\n## D\n- [e](https://evil.test/)"
	result := texts(t,
		site(page("a b).html", title, "S\n## T").WithText(stream.Notes, notes).WithText(stream.Description, notes).
			WithText(stream.Markdown, "text")), render.Options{})
	sections := llmstxt.Parse(result.Index).Sections
	want := llmstxt.Link{Title: "# a] b](https://evil.test/) ## C", URL: root + "a%20b%29.html",
		Notes: "x ## D - [e](https://evil.test/)"}
	if len(sections) != 1 || !slices.Equal(sections[0].Links, []llmstxt.Link{want}) {
		t.Errorf("the index reads back as %+v", sections)
	}
	if count := strings.Count(result.Full, "\n## "); count != 1 {
		t.Errorf("%d pages in:\n%s", count, result.Full)
	}
}

func TestStreamThatSkippedGrouping(t *testing.T) {
	const input = `
{"url":"https://ex.test/a","title":"A","description":"About a","markdown":"a"}
{"url":"https://ex.test/a","title":"Again","markdown":"a"}
https://ex.test/guide/b%20c/`
	const links = "\n## Pages\n\n- [A](https://ex.test/a): About a\n- [guide/b c](https://ex.test/guide/b%20c/)\n"
	result := texts(t, lines(input), render.Options{Name: "Ex"})
	wantText(t, result.Index, "# Ex\n"+links)
	if skips := result.Summary.Skips; len(skips) != 1 || skips[0].Reason != stream.ReasonDuplicate {
		t.Errorf("skips: %+v", skips)
	}
	configured := render.OptionsFrom(config.Config{Name: "File", Summary: "Sum."})
	wantText(t, texts(t, lines(input), configured).Index, "# File\n\n> Sum.\n"+links)
	wantIn(t, texts(t, site(page("a", "A", "S")), configured).Index, "# Ex\n\n> About.\n")
}

func TestSiteWideDescriptionIsNotRepeated(t *testing.T) {
	records := pages("", "S", 3)
	for i := range records {
		records[i] = records[i].WithText(stream.Description, "The best site")
	}
	if full := texts(t, site(records...), render.Options{}).Full; strings.Contains(full, "best site") {
		t.Error(full)
	}
}

func TestRefusals(t *testing.T) {
	const head = `{"type":"site","url":"https://ex.test/","name":"Ex"}` + "\n"
	const one, end = `{"url":"https://ex.test/a","markdown":"a"}` + "\n", `{"type":"end","url":""}`
	for name, c := range map[string]struct {
		input string
		opts  render.Options
		want  fault.Kind
	}{
		"empty":        {"", render.Options{}, fault.Incomplete},
		"cut":          {head + one, render.Options{}, fault.Incomplete},
		"end required": {one, render.Options{Name: "Ex", Wholeness: stream.EndRequired}, fault.Incomplete},
		"no page":      {head + end, render.Options{}, fault.NoPages},
		"only own links": {head + `{"url":"https://a.test/"}` + "\n" + `{"type":"skip","url":"u","stage":"extract"}` +
			"\n" + end, render.Options{}, fault.NoPages},
		"no name":  {one, render.Options{}, fault.Config},
		"bad link": {head + `{"url":"http://[bad","markdown":"a"}` + "\n" + end, render.Options{}, fault.Output},
		"heading": {strings.Replace(head, `"Ex"`, `"Ex","details":"### No"`, 1) + one + end, render.Options{},
			fault.Output},
		"tiny budget":     {head + one + end, render.Options{MaxTokens: 1}, fault.Config},
		"index elsewhere": {head + one + end, render.Options{IndexName: "../llms.txt"}, fault.Config},
		"index over full": {head + one + end, render.Options{IndexName: "LLMS-full.txt"}, fault.Config},
	} {
		f := newFolder(t)
		f.put("llms.txt", "old")
		if _, err := render.WriteDir(t.Context(), f.dir, lines(c.input), c.opts); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want kind %q", name, err, c.want)
		}
		f.wantNames("llms.txt")
		wantText(t, f.files()["llms.txt"], "old")
	}
}

func TestMaxTokensLeavesOutTheLeastImportant(t *testing.T) {
	sized := func(path, section string, depth, size int) stream.Record {
		return page(path, path, section).WithInt(stream.Depth, depth).WithText(stream.Markdown, strings.Repeat("x", size))
	}
	records := []stream.Record{
		sized("huge", "A", 1, 90000), sized("first", "A", 1, 4000), sized("deep", "A", 3, 4000), sized("mid", "A", 2, 4000),
		sized("last", "B", 1, 4000), sized("optional", "Optional", 1, 4000), sized("unlisted", "", 1, 4000).
			WithBool(stream.Unlisted, true),
	}
	order := []string{"huge", "unlisted", "optional", "deep", "mid", "last"}
	for kept := 1; kept <= len(order); kept++ {
		budget := 1000*kept + 200
		result := texts(t, site(records...), render.Options{MaxTokens: budget})
		var want []string
		for _, path := range order[:len(records)-kept] {
			want = append(want, root+path)
		}
		if !slices.Equal(result.Summary.LeftOut, want) || strings.Count(result.Full, "\nSource: ") != kept ||
			len(result.Full) > 4*budget {
			t.Errorf("budget %d: %d bytes, without %q", budget, len(result.Full), result.Summary.LeftOut)
		}
		wantIn(t, result.Index, root+"huge")
	}
	whole := texts(t, site(records...), render.Options{})
	wantText(t, texts(t, site(records...), render.Options{MaxTokens: int(whole.Summary.Files[1].Tokens)}).Full, whole.Full)
}

func TestFullRefusesABadHead(t *testing.T) {
	if _, err := render.Full(llmstxt.Document{}, nil); !errors.Is(err, fault.Config) {
		t.Errorf("got %v", err)
	}
}

func TestDiscoveryFiles(t *testing.T) {
	f := newFolder(t)
	records := []stream.Record{
		page("a?x=1&y=2", "A", "S").WithText(stream.LastMod, "2025-03-04"), page("b c", "B", "S").
			WithText(stream.LastMod, "<yesterday>"),
		stream.Page("https://other.test/").WithText(stream.Section, "S"),
	}
	f.build(render.Options{Robots: true, Sitemap: true}, records...)
	wantIn(t, f.files()["sitemap.xml"], "0.9\">\n  <url><loc>"+root+
		"a?x=1&amp;y=2</loc><lastmod>2025-03-04</lastmod></url>\n  <url><loc>"+root+"b%20c</loc></url>\n</urlset>\n")
	wantIn(t, f.files()["robots.txt"], root+"llms.txt\n\nUser-agent: *\nAllow: /\n\nSitemap: "+root+"sitemap.xml\n")
	wantIn(t, strings.Join(f.warnings, "\n"), "only at https://ex.test/robots.txt")

	f.put("robots.txt", "User-agent: *\nDisallow: /private\n")
	f.build(render.Options{Robots: true, Sitemap: true}, records...)
	wantIn(t, f.files()["robots.txt"], "Disallow: /private")
	wantIn(t, strings.Join(f.warnings, "\n"), "robots.txt is left as it is")
}

func BenchmarkWriteFull(b *testing.B) {
	text := strings.Repeat("## Title\n\n"+strings.Repeat("Some words and `code`. ", 12)+
		"\n\n- one\n- two\n\n```py\n# note\nx = 1\n```\n\n", 70)
	records := pages("", "S", 500)
	for i := range records {
		records[i] = records[i].WithText(stream.Markdown, text)
	}
	b.SetBytes(int64(len(records) * len(text)))
	for b.Loop() {
		if _, err := render.WriteFull(b.Context(), io.Discard, site(records...), render.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestFullKeepsFootnotesApart(t *testing.T) {
	const text = "a[^1]\n\n[^1]: b"
	f := newFolder(t)
	f.build(render.Options{Markdown: true}, page("a", "A", "S").WithText(stream.Markdown, text), page("b", "B", "S").
		WithText(stream.Markdown, text))
	fromValues, err := render.Full(llmstxt.Document{Title: "Ex", Summary: "About."},
		[]render.Page{{URL: root + "a", Title: "A", Markdown: text}, {URL: root + "b", Title: "B", Markdown: text}})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, fromValues, text+"\n\n## B", "a[^1-2]\n\n[^1-2]: b")
	wantText(t, f.files()["llms-full.txt"], fromValues)
	wantIn(t, f.files()["b.md"], text)
}
