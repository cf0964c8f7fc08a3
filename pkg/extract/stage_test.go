package extract_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func pageWith(body string) stream.Record { return stream.Page(pageURL).WithText(stream.Body, body) }

func run(t *testing.T, opts extract.Options, in ...stream.Record) []stream.Record {
	t.Helper()
	var out []stream.Record
	for record, err := range extract.Run(t.Context(), stream.Of(in...), opts) {
		if err != nil {
			t.Error(err)
		}
		out = append(out, record)
	}
	return out
}

func lines(records ...stream.Record) string {
	var out strings.Builder
	_ = stream.Write(&out, stream.Of(records...)) // neither can fail
	return out.String()
}

func TestFieldsOfTheRecordWin(t *testing.T) {
	in := pageWith("<title>T</title><meta name=description content=D><h1>H</h1>").WithText(stream.Title,
		"Mine").WithText("id", "7")
	got := run(t, extract.Options{}, in)[0]
	for field, want := range map[stream.TextField]string{
		stream.Title: "Mine", stream.Description: "D", stream.Heading: "H", stream.Markdown: "# H", stream.Body: "",
		"id": "7",
	} {
		if got.Text(field) != want {
			t.Errorf("%s is %q, want %q", field, got.Text(field), want)
		}
	}
	if got.Raw("nav") == "" {
		t.Error("the navigation signals are missing")
	}
}

func TestOtherRecordsPass(t *testing.T) {
	site := stream.Site{URL: "https://ex.test/"}
	in := []stream.Record{
		site.Record(), stream.Page(pageURL), stream.Page(pageURL).WithText(stream.Markdown, "[a](b)"),
		pageWith("<p>a").Skip("fetch", stream.ReasonRobots, ""), pageWith("<p>a").WithText("type", "mine"), site.End(),
	}
	if got := lines(run(t, extract.Options{}, in...)...); got != lines(in...) {
		t.Errorf("got\n%s", got)
	}
}

func TestSkips(t *testing.T) {
	const forUs = "<meta name=mybot content=noindex><p>a"
	for _, c := range []struct {
		in   stream.Record
		opts extract.Options
		want stream.Reason
	}{
		{pageWith("<p>a").WithBool(stream.NoIndex, true), extract.Options{}, stream.ReasonNoIndex},
		{pageWith(forUs), extract.Options{UserAgent: "MyBot/2.0 (test)"}, stream.ReasonNoIndex},
		{pageWith(forUs), extract.Options{UserAgent: "Mozilla/5.0 (compatible; MyBot/2.0)"}, stream.ReasonNoIndex},
		{pageWith(forUs), extract.Options{}, ""},
		{pageWith(forUs).WithBool(stream.NoIndex, true), extract.Options{UserAgent: "mybot", IgnoreNoindex: true}, ""},
		{pageWith(`<div id="app"></div><noscript>Turn on JavaScript.</noscript>`), extract.Options{}, stream.ReasonEmpty},
		{pageWith(`<img src="spinner.gif">`), extract.Options{}, stream.ReasonEmpty},
		{pageWith(`<img src="map.png" alt="The way here">`), extract.Options{}, ""},
		{pageWith("<frameset></frameset>"), extract.Options{}, stream.ReasonEmpty},
		{pageWith(" \n").WithText(stream.ContentType, "text/plain"), extract.Options{}, stream.ReasonEmpty},
		{pageWith(strings.Repeat("<div>", 600) + "a"), extract.Options{}, stream.ReasonTooLarge},
		{pageWith(strings.Repeat("> - ", 300)+"a").WithText(stream.ContentType, "text/markdown"), extract.Options{},
			stream.ReasonTooLarge},
		{pageWith(strings.Repeat("[a](", 3000)).WithText(stream.ContentType, "text/markdown"), extract.Options{},
			stream.ReasonTooLarge},
		{pageWith(strings.Repeat("[a]: b\n", 10_001)).WithText(stream.ContentType, "text/markdown"), extract.Options{},
			stream.ReasonTooLarge},
		{pageWith("%PDF").WithText(stream.ContentType, "application/pdf"), extract.Options{}, stream.ReasonNotHTML},
	} {
		got := run(t, c.opts, c.in, pageWith("<p>next"))
		if got[0].Reason() != c.want || got[1].Text(stream.Markdown) != "next" {
			t.Errorf("%.80s: want the reason %q, got\n%s", c.in.Text(stream.Body), c.want, lines(got...))
		}
	}
}

func TestSizeLimit(t *testing.T) {
	if _, err := extract.FromHTML(strings.Repeat("a", 64<<20+1), "", extract.Options{}); !errors.Is(err, fault.Input) {
		t.Errorf("got %v", err)
	}
}

func TestOrderIsKept(t *testing.T) {
	var in []stream.Record
	for i := range 200 {
		in = append(in, pageWith(fmt.Sprintf("<h1>%d</h1>%s", i, strings.Repeat(para, i%7*50))))
	}
	for i, got := range run(t, extract.Options{}, in...) {
		if got.Text(stream.Heading) != fmt.Sprint(i) {
			t.Fatalf("page %d is %s", i, got.Text(stream.Heading))
		}
	}
}

func TestLinksLeadToThePublishedSite(t *testing.T) {
	site := stream.Site{URL: "https://ex.test/guide/", Source: "http://localhost:8000/",
		Aliases: []string{"http://www.ex.test"}}
	got := run(t, extract.Options{}, site.Record(), pageWith(`<link rel=canonical href="http://localhost:8000/a/"><p>`+
		`<a href="http://localhost:8000/b">b</a>, `+
		`<a href="http://www.ex.test/c">c</a>, <a href="http://localhost:80001/d">d</a>`))[1]
	want := "[b](https://ex.test/guide/b), [c](https://ex.test/c), [d](http://localhost:80001/d)"
	if got.Text(stream.Markdown) != want || got.Text(stream.Canonical) != pageURL {
		t.Errorf("got %s", lines(got))
	}
}

func TestMarkdownBodies(t *testing.T) {
	for _, c := range []struct{ source, title, want string }{
		{"\ufeff---\r\ntitle: 'A: b'\r\ndescription: D\r\n---\r\n\r\ntext\r\n", "A: b", "text"},
		{"---\ntitle: 1.10\n---\n    code", "1.10", "    code"},
		{"---\nJust a line\n\n---\nb", "", "---\nJust a line\n\n---\nb"},
		{"## Two\n\n# One `x` {#one}", "One x", "## Two\n\n# One `x` {#one}"},
		{"[b](b 't') ![i](<i j.png>) [c](#c) `[d](d)`", "",
			"[b](https://ex.test/md/b 't') ![i](<https://ex.test/md/i%20j.png>) [c](#c) `[d](d)`"},
		{"> [![b](b)](b)\n\n```\n[c](c)\n```", "",
			"> [![b](https://ex.test/md/b)](https://ex.test/md/b)\n\n```\n[c](c)\n```"},
		{"[r] x[^n]\n\n[r]: r\n\n[^n]: word", "", "[r] x[^n]\n\n[r]: https://ex.test/md/r\n\n[^n]: word"},
		{`<p><img alt="" src="i.png"></p>`, "", `<p><img alt="" src="https://ex.test/md/i.png"></p>`},
	} {
		in := pageWith(c.source).WithText(stream.ContentType, "text/markdown").
			WithText(stream.Link, "https://ex.test/md/a.md")
		if got := run(t, extract.Options{}, in)[0]; got.Text(stream.Markdown) != c.want || got.Text(stream.Title) != c.title {
			t.Errorf("%q gave %s", c.source, lines(got))
		}
	}
	in := pageWith("a![i](i.png)b").WithText(stream.ContentType, "text/plain")
	if got := run(t, extract.Options{NoImages: true}, in)[0]; got.Text(stream.Markdown) != "ab" {
		t.Errorf("without images: %s", lines(got))
	}
}

func TestMarkdownTwin(t *testing.T) {
	in := pageWith("<title>T</title><p>HTML").WithText(stream.Markdown, "---\ntitle: M\ndescription: D\n---\n[b](b)")
	got := run(t, extract.Options{}, in)[0]
	if got.Text(stream.Title) != "T" || got.Text(stream.Description) != "D" || got.Has(stream.Body) ||
		got.Text(stream.Markdown) != "[b](https://ex.test/guide/a/b)" {
		t.Errorf("got %s", lines(got))
	}
}

func TestUnmatchedSelectorIsAWarning(t *testing.T) {
	var warnings []string
	opts := extract.Options{Select: []string{"#x"}, Warn: func(w fault.Warning) { warnings = append(warnings, w.Message) }}
	run(t, opts, pageWith("<p id=x>a"), pageWith("<p>b"))
	if len(warnings) != 1 || !strings.Contains(warnings[0], "1 of 2 pages") {
		t.Errorf("got %q", warnings)
	}
}

func TestCache(t *testing.T) {
	opts := extract.Options{CacheDir: t.TempDir()}
	in := pageWith(`<title>T & <U></title><nav><a href="/a?x&y">A</a></nav><p>text <img src="i.png">`)
	want := lines(run(t, extract.Options{}, in)...)
	check := func(when string) os.FileInfo {
		t.Helper()
		files, _ := filepath.Glob(filepath.Join(opts.CacheDir, "extract", "*"))
		if got := lines(run(t, opts, in)...); got != want || len(files) != 1 {
			t.Fatalf("%s: %d files, and\n%s", when, len(files), got)
		}
		info, err := os.Stat(files[0])
		if err != nil {
			t.Fatal(err)
		}
		return info
	}

	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() { run(t, opts, in, in, in) })
	}
	runs.Wait()
	first := check("after runs that shared the folder")
	if !os.SameFile(first, check("on a hit")) {
		t.Error("a hit wrote the entry again")
	}

	path := filepath.Join(opts.CacheDir, "extract", first.Name())
	data, _ := os.ReadFile(path)
	for _, damaged := range []string{"", string(data[:len(data)-3]), strings.Replace(string(data), "text", "TEXT", 1)} {
		if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		check("with a damaged entry")
	}

	if got := run(t, opts, pageWith("<p>new"))[0]; got.Text(stream.Markdown) != "new" {
		t.Errorf("a changed page gave %s", lines(got))
	}
	check("after the page changed back")
	opts.NoImages = true
	if got := run(t, opts, in)[0]; !strings.HasSuffix(got.Text(stream.Markdown), "\ntext") {
		t.Errorf("other options gave %s", lines(got))
	}
}

func TestASkippedPageKeepsItsNavigation(t *testing.T) {
	got := run(t, extract.Options{}, pageWith(`<meta name=robots content=noindex><link rel=next href=/b><p>Contents`))[0]
	if got.Reason() != stream.ReasonNoIndex || !strings.Contains(got.Raw("nav"), `"next":"/b"`) {
		t.Errorf("got %s", lines(got))
	}
}

func TestPromptsAndLongStampsAreRemoved(t *testing.T) {
	const text = "The gauge is read every ten minutes, and each reading is kept for a year."
	got := run(t, extract.Options{},
		pageWith(`<main><div><h1>Gauge</h1><p>`+text+`</p></div><div>Is this page useful?</div>
		<div class="muted">Last modified May 7,
			2026: <a href="/commit/1">Explain how long the readings are kept (1a2b3c4)</a></div></main>`))[0]
	if got.Text(stream.Markdown) != "# Gauge\n\n"+text {
		t.Errorf("got %s", lines(got))
	}
}
