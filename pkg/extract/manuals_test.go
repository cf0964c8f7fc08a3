package extract_test

import (
	"cmp"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/pkg/extract"
)

var everyPage = flag.Bool("every-page", false, "check all pages of the manuals, not a sample")

// TestManuals reads Debian's python3.11-doc, postgresql-doc-15 and git-doc, where they are installed.
func TestManuals(t *testing.T) {
	const sampleEvery = 25
	for _, dir := range []string{"/usr/share/doc/python3.11/html", "/usr/share/doc/postgresql-doc-15/html", "/usr/share/doc/git-doc"} {
		t.Run(dir, func(t *testing.T) {
			top, _ := fs.Glob(os.DirFS(dir), "*.html")
			nested, _ := fs.Glob(os.DirFS(dir), "*/*.html")
			if len(top) == 0 {
				t.Skip("not installed")
			}
			pages, blocks := 0, 0
			for i, name := range append(top, nested...) {
				if *everyPage || i%sampleEvery == 0 {
					pages, blocks = pages+1, blocks+checkManualPage(t, dir, name)
				}
			}
			t.Logf("%d pages, %d code blocks", pages, blocks)
		})
	}
}

// checkManualPage returns how many code blocks the page has.
func checkManualPage(t *testing.T, dir, name string) int {
	t.Helper()
	source, err := fs.ReadFile(os.DirFS(dir), name)
	if err != nil {
		t.Fatal(err)
	}
	pg, err := extract.FromHTML(string(source), "https://ex.test/"+name, extract.Options{})
	var rendered strings.Builder
	if err := cmp.Or(err, gfm.Convert([]byte(pg.Markdown), &rendered)); err != nil {
		t.Fatal(name, err)
	}
	original, _ := html.Parse(strings.NewReader(string(source)))
	result, _ := html.Parse(strings.NewReader(rendered.String()))

	want := codeBlocks(original)
	if got := codeBlocks(result); !slices.Equal(got, want) {
		t.Errorf("%s: its %d code blocks are not the page's %d", name, len(got), len(want))
	}
	for n := range result.Descendants() {
		if href := page.FirstAttr(n, "href", "src"); href != "" && !strings.Contains(href, ":") {
			t.Errorf("%s: the link %s is relative", name, href)
		}
	}
	for _, chrome := range []string{"¶\n", "[¶", "[Prev]", "[Next]", "Previous topic"} {
		if strings.Contains(pg.Markdown, chrome) {
			t.Errorf("%s: has %q", name, chrome)
		}
	}
	return len(want)
}

func codeBlocks(doc *html.Node) []string {
	var blocks []string
	for _, pre := range page.FindAll(doc, func(n *html.Node) bool { return n.DataAtom == atom.Pre }) {
		var text strings.Builder
		for n := range pre.Descendants() {
			if n.Type == html.TextNode && !page.HasClass(n.Parent, "linenos") {
				text.WriteString(strings.ReplaceAll(n.Data, "\u00a0", " "))
			}
		}
		if code := strings.TrimRight(strings.TrimLeft(text.String(), "\n"), " \t\n"); code != "" {
			blocks = append(blocks, code)
		}
	}
	slices.Sort(blocks) // a reader moves footnotes to the end
	return blocks
}
