//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

// pdfWith returns a PDF of one page. Trailer is more for its trailer.
func pdfWith(text, trailer string) http.HandlerFunc {
	content := "BT /F1 12 Tf 72 720 Td (" + text + ") Tj ET"
	file, table := "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
		fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content),
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
	} {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	end := fmt.Sprintf("trailer\n<< /Size 6 /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n", trailer, len(file))
	return sitetest.File("application/pdf", file+table+end)
}

func TestPDFsAreListedAndReadOnRequest(t *testing.T) {
	key := "<" + strings.Repeat("ab", 32) + ">"
	site := sitetest.Serve(t, sitetest.Routes{
		"/sitemap.xml": sitetest.Sitemap("/", "/price-list.pdf"),
		"/robots.txt":  sitetest.Text("User-agent: *\nDisallow: /closed"),
		"/": sitetest.HTML(`<title>Tern</title><nav><a href="/menu.pdf">Brochure</a></nav><main><h1>Tern</h1>
			<p>Tern moves files. Get <a href="a.pdf#page=2">here</a> the <a download href="a.pdf">Wiring *guide*</a>,
			the <a href="scan.pdf">Old<br>notes</a>, the <a href="locked.pdf">Contract</a>, the <a href="gone.pdf">Lost one</a>
			and the <a href="closed.pdf">Closed one</a>.</p></main>`),
		"/a.pdf":          pdfWith("# Connect the red wire.", ""),
		"/price-list.pdf": pdfWith("It is free.", ""),
		"/menu.pdf":       pdfWith("Buy it.", ""),
		"/scan.pdf":       pdfWith("", ""),
		"/closed.pdf":     pdfWith("Secret.", ""),
		"/locked.pdf": pdfWith(
			"Secret.",
			"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O "+key+" /U "+key+" >>",
		),
	})
	sh := newShell(t, "SITE="+site.URL)
	want := strings.ReplaceAll(`## Documents

- [Price list](@/price-list.pdf)
- [Wiring \*guide\*](@/a.pdf)
- [Old notes](@/scan.pdf)
- [Contract](@/locked.pdf)
`, "@", site.URL)
	if index := sh.output("llms-build $SITE --stdout"); !strings.HasSuffix(index, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", index, want)
	}
	sh.run(`tool=$(command -v llms-fetch); PATH=/nowhere "$tool" --read-pdf </dev/null`, 2, "install poppler-utils")

	sitetest.Need(t, "pdftotext")
	full, _ := sh.run("llms-build $SITE --stdout --full --read-pdf", 0, "may be a scan", "Incorrect password")
	wantInOrder(t, full, "It is free.", "\n\\# Connect the red wire.")
	wantNone(t, full, "Secret", "Buy it")
	index, _ := sh.run("llms-build $SITE --stdout --read-pdf --max-body 500", 0, "without its text", "--max-body")
	wantInOrder(t, index, "/a.pdf)")
}

func TestAPDFIsNamedByALinkWithABreakInAnyBlock(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Routes{
		"/": sitetest.HTML(`<title>Tern</title><main><h1>Tern</h1><p>Tern moves files.</p>
			<blockquote><p>See <a href="a.pdf">Old<br>notes</a> now.</p></blockquote>
			<ul><li>Papers<ul><li>Recent<blockquote><a href="b.pdf">New<br>notes</a></blockquote></li>
			<li><a href="c.pdf">Last<br>notes</a></li></ul></li></ul></main>`),
		"/a.pdf": pdfWith("A.", ""), "/b.pdf": pdfWith("B.", ""), "/c.pdf": pdfWith("C.", ""),
	})
	index := newShell(t, "SITE="+site.URL).output("llms-build $SITE --stdout")
	wantInOrder(t, index, "- [Old notes](", "- [New notes](", "- [Last notes](")
}
