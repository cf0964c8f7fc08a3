package render_test

import (
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// extracted returns the record that the extract stage makes of a page's content.
func extracted(t *testing.T, path, content string) stream.Record {
	t.Helper()
	fetched := stream.Page(root+path).WithText(stream.Body, "<main>"+content+"</main>")
	for record, err := range extract.Run(t.Context(), stream.Of(fetched), extract.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		return record.WithText(stream.Section, "S")
	}
	return stream.Record{}
}

// bodyOf returns what follows a twin's head.
func bodyOf(twin string) string {
	_, body, _ := strings.Cut(twin, "llms.txt\n\n")
	return strings.TrimSpace(strings.ReplaceAll(body, root, "@"))
}

func TestFragmentsLand(t *testing.T) {
	const tag = `<a id="x"></a>`
	for _, c := range []struct{ name, html, text, fragment string }{
		{"heading", `<h2 id=x>Glazes &amp; <code>Slips</code></h2>`, "## Glazes & `Slips`", "glazes--slips"},
		{"second heading of a name", `<h2>Use</h2><h2 id=x>Use</h2>`, "## Use\n\n## Use", "use-1"},
		{"heading named as the page", `<h2 id=x>Pots</h2>`, "## Pots", "pots-1"},
		{"paragraph", `<p id=y>a<p id=x>b`, "a\n\n" + tag + "b", "x"},
		{"id that a slug has taken", `<h2>X</h2><p id=x>b`, "## X\n\n" + `<a id="x-1"></a>b`, "x-1"},
		{"item", `<ul><li>a<li id=x>b</ul>`, "- a\n- " + tag + "b", "x"},
		{"task", `<ul><li id=x><input type=checkbox>b</ul>`, "- [ ] " + tag + "b", "x"},
		{"second line", `<blockquote>a<br><i id=x>b</i></blockquote>`, "> a  \n> " + tag + "*b*", "x"},
		{"row", `<table><tr><th>A<th>B<tr id=x><td>1<td>2</table>`, "| A | B |\n| --- | --- |\n| " + tag + "1 | 2 |", "x"},
		{"code", `<pre id=x>b</pre>`, tag + "\n```\nb\n```", "x"},
		{"code in an item", `<ul><li><pre id=x>b</pre></ul>`, "- " + tag + "\n  ```\n  b\n  ```", "x"},
		{
			"callout", `<div id=x class="admonition note"><p>b</div>`, "> [!NOTE]\n> " + tag + "b", "x",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFolder(t)
			f.build(render.Options{Markdown: true},
				extracted(t, "a.html", `<h1>Pots</h1><p>Pots are fired, as <a href="#x">this</a> says.</p>`+c.html),
				extracted(t, "b.html", `<h1>Kilns</h1><p>Kilns fire <a href="a.html#x">pots</a> well.`))
			files := f.files()
			wantText(t, bodyOf(files["a.md"]), "Pots are fired, as [this](#"+c.fragment+") says.\n\n"+c.text)
			wantText(t, bodyOf(files["b.md"]), "Kilns fire [pots](@a.md#"+c.fragment+") well.")
			full := files["llms-full.txt"]
			wantIn(t, full, "as this says.", "[pots]("+root+"a.html#x)")
			if strings.Contains(full, "<a id") {
				t.Errorf("the full text has an id:\n%s", full)
			}
		})
	}
}

func TestIDsStayText(t *testing.T) {
	f := newFolder(t)
	f.build(twins, extracted(t, "a.html", `<h1>Pots</h1><p id='f(a,"&lt;b>")|é'>Fire it.`),
		extracted(t, "b.html", `<h1>Kilns</h1><p>Kilns fire <a href="a.html#f(a,%22%3Cb%3E%22)%7C%C3%A9">pots</a> well.`))
	wantText(t, bodyOf(f.files()["a.md"]), `<a id="f(a,&#34;&lt;b&gt;&#34;)&#124;é"></a>Fire it.`)
}

func TestFragmentsLandAfterAStageHasEditedTheText(t *testing.T) {
	f := newFolder(t)
	pots := extracted(t, "a.html", `<h1 id=top>Pots</h1><p>See <a href="#x">this</a> and <a href="#y">that</a> too.`+
		`<h2 id=x>Glazes</h2><p id=y>They shine.`)
	edited := "Added.\n\n" + strings.Replace(pots.Text(stream.Markdown), "Glazes", "Slips", 1)
	f.build(twins, pots.WithText(stream.Markdown, edited))
	wantText(t, bodyOf(f.files()["a.md"]),
		"Added.\n\nSee [this](#slips) and [that](#y) too.\n\n## Slips\n\n"+`<a id="y"></a>They shine.`)
}

func TestTheFullTextHasNoLinkWithinAPage(t *testing.T) {
	for text, want := range map[string]string{
		"See [`a`](#a) and [b](#b \"B\").": "See `a` and b.",
		"`[a](#a)`":                        "`[a](#a)`",
		"[1. Use](#use)":                   "[1. Use](" + root + "a#use)",
		"[`a`](#a)`b`":                     "[`a`](" + root + "a#a)`b`",
		"[a]\n\n[a]: #a":                   "[a]\n\n[a]: " + root + "a#a",
	} {
		result, err := render.Texts(t.Context(), site(page("a", "A", "S").WithText(stream.Markdown, text)), render.Options{})
		if err != nil || !strings.HasSuffix(result.Full, "\n\n"+want+"\n") {
			t.Errorf("got (error %v)\n%s\nwant it to end in\n%s", err, result.Full, want)
		}
	}
}
