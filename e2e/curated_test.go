//go:build unix

package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

func TestAPublishedIndexKeepsItsWordsAndOrder(t *testing.T) {
	var leaked atomic.Bool
	raw := sitetest.Serve(t, sitetest.Routes{
		"/robots.txt": sitetest.Text("User-agent: *\nDisallow: /closed"),
		"/demo.py": func(w http.ResponseWriter, r *http.Request) {
			leaked.Store(r.Header.Get("Authorization") != "")
			sitetest.Text("# not a heading\nprint(1)\n")(w, r)
		},
	})
	const own = `# Tern

> Tern moves files.

Read the tutorial first.

## Start here

- [Zero to running](@/z.md): The tutorial
- [All options](@/a.html#top)
- [The last option](@/a.html#last): Seldom needed
- [Poster](@/poster.png): For the wall
`
	const optional = "\n## Optional\n\n- [History](@/old.md): Past releases\n"
	elsewhere := "\n## Examples\n\n- [A demo](" + raw.URL + "/demo.py)\n- [Closed](" + raw.URL + "/closed.py)\n"
	site := sitetest.Serve(t, sitetest.Routes{
		"/llms.txt":   sitetest.Text(strings.ReplaceAll(own+elsewhere+optional, "@", "")),
		"/z.md":       sitetest.File("text/markdown", "# Tutorial\n\nSee [the past](old.md).\n", "X-Robots-Tag", "noindex"),
		"/a.html":     sitetest.Page("Options"),
		"/old.md":     sitetest.Text("# Old\n\nIt was slower then.\n"),
		"/poster.png": sitetest.File("image/png", "\x89PNG"),
	})
	sh := newShell(t, "INDEX="+site.URL+"/llms.txt", "RAW="+strings.TrimPrefix(raw.URL, "http://"))
	index, _ := sh.run("llms-build $INDEX --stdout", 0, "left out 2 links", "--allow-host 127.0.0.1:")
	if want := strings.ReplaceAll(own+optional, "@", site.URL); index != want {
		t.Errorf("got\n%s\nwant\n%s", index, want)
	}

	context := sh.output("llms-build $INDEX --stdout --full --skip-optional --allow-host $RAW --auth me:secret")
	wantInOrder(t, context, "# Tern", "See [the past]", "Options", "```py\n# not a heading\nprint(1)\n```")
	wantNone(t, context, "slower")
	if leaked.Load() || raw.Hits()["/closed.py"] > 0 {
		t.Errorf("the other host got the credentials (%v), or a request that it forbids: %v", leaked.Load(), raw.Hits())
	}

	sh.run("llms-build $INDEX --markdown --out-dir out", 0)
	wantInOrder(t, sh.files("out")["z.md"], "> Source: "+site.URL+"/z.md", "See [the past]")
	wantInOrder(t, sh.output("llms-search $INDEX print --allow-host $RAW"), "print(1)")
	sh.run("llms-build $INDEX --allow-host a/b", 2, "is not a host's name")
}

func TestNestedIndexesStandWhereTheyAreLinked(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Routes{
		"/llms.txt": sitetest.Text("# T\n\n> S\n\n## API\n\n- [All](api/llms.txt)\n\n## Guide\n\n- [G](g.md)\n" +
			"- [Symbols](llms-symbols/llms.txt)\n"),
		"/api/llms.txt":          sitetest.Text("# API\n\n## Calls\n\n- [Open](open.md): Opens\n- [Up](../llms.txt)\n"),
		"/api/open.md":           sitetest.Text("# open\n\nIt opens."),
		"/llms-symbols/llms.txt": sitetest.Text("# T\n\n## O\n\n- [open()](/api/open.md#open)\n"),
		"/g.md":                  sitetest.Text("# Guide\n\nIt guides."),
		"/away.txt":              sitetest.Text("# T\n\n## A\n\n- [A](https://raw.example.com/a.md)\n"),
	})
	sh := newShell(t, "SITE="+site.URL)
	index := sh.output("llms-build $SITE/llms.txt --stdout")
	wantInOrder(t, index, "## API", "[Open](", "): Opens", "## Guide", "[G](")
	wantNone(t, index, "open()")
	sh.run("llms-build $SITE/away.txt --stdout", 1, "--allow-host raw.example.com")
}
