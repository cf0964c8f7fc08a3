package nav

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
)

// largeSidebar returns a page whose sidebar has 1,000 links, of which /c25/p10 is its own.
func largeSidebar() (source string, pageURL *url.URL) {
	var out strings.Builder
	out.WriteString(`<title>Page</title><nav class="sidebar"><ul>`)
	for chapter := range 50 {
		fmt.Fprintf(&out, `<li class="item"><span>Chapter %d</span><ul>`, chapter)
		for n := range 20 {
			fmt.Fprintf(&out, `<li class="item"><a class="link" href="../c%d/p%d">Page %d</a></li>`, chapter, n, n)
		}
		out.WriteString(`</ul></li>`)
	}
	out.WriteString(`</ul></nav><main><h1>Page</h1><p>Text.</p></main>`)
	return out.String(), &url.URL{Scheme: "https", Host: "ex.test", Path: "/c25/p10"}
}

func BenchmarkLargeSidebar(b *testing.B) {
	source, pageURL := largeSidebar()
	doc, _ := html.Parse(strings.NewReader(source))
	head := page.ReadHead(doc)
	b.Run("parse", func(b *testing.B) {
		for b.Loop() {
			_, _ = html.Parse(strings.NewReader(source))
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			ReadPage(doc, head, pageURL)
		}
	})
}
