//go:build unix

package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

func TestACustomElementThatAScriptFillsIsRendered(t *testing.T) {
	page := func(title, more string) http.HandlerFunc {
		return sitetest.HTML("<title>" + title + "</title><main><h1>" + title + "</h1><p>" +
			strings.Repeat("All about "+title+". ", 40) + "</p>" + more + "</main>")
	}
	site := sitetest.Serve(t, sitetest.Routes{
		"/sitemap.xml": sitetest.Sitemap("/", "/whole", "/icons"),
		"/":            page("Limits", `<limit-table></limit-table><script src="/app.js"></script>`),
		"/icons":       page("Icons", `<sl-icon></sl-icon><script>document.title += " changed"</script>`),
		"/whole": sitetest.HTML(
			`<title>Whole</title><doc-page><b slot="what">slotted</b></doc-page><script src="/app.js"></script>`,
		),
		"/app.js": sitetest.File("text/javascript", `
			const filled = html => class extends HTMLElement {
				constructor() { super(); this.attachShadow({mode: "open"}).innerHTML = html }
			}
			customElements.define("limit-table", filled("<table><tr><th>Plan<th>Jobs<tr><td>Free<td>20</table>"))
			customElements.define("doc-page", filled("<h1>Whole</h1><p>A <slot name=what></slot> word.</p>"))`),
	})
	sh := newShell(t, "SITE="+site.URL)
	sh.run("llms-build $SITE --stdout --no-js", 0, "1 page had an empty element", "<limit-table>")

	sitetest.Need(t, "chromium")
	full, messages := sh.run("llms-build $SITE --stdout --full", 0)
	wantInOrder(t, full, "| Free | 20 |", "A **slotted** word.")
	wantNone(t, full+messages, "changed", "empty element")
}
