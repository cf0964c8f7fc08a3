//go:build unix

package e2e

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

func TestTrustLastmodAsksOnlyForWhatMayHaveChanged(t *testing.T) {
	sitemap := func(changing string) http.HandlerFunc {
		var entries string
		for path, date := range map[string]string{
			"same": "2020-01-02", "changed": changing, "undated": "", "today": time.Now().UTC().Format(time.DateOnly),
		} {
			entries += "<url><loc>/" + path + "</loc><lastmod>" + date + "</lastmod></url>"
		}
		return sitetest.File("application/xml", "<urlset>"+entries+"</urlset>")
	}
	site := sitetest.Serve(t, sitetest.Routes{
		"/sitemap.xml": sitemap("2020-01-02T10:00:00Z"), "/": sitetest.Page("Home"), "/same": sitetest.Page("Same"),
		"/changed": sitetest.Page("Before"), "/undated": sitetest.Page("Undated"), "/today": sitetest.Page("Today"),
	})
	sh := newShell(t, "SITE="+site.URL)
	sh.run("llms-build $SITE --stdout --cache c", 0)
	site.Add(sitetest.Routes{"/sitemap.xml": sitemap("2020-01-02T11:00:00Z"), "/changed": sitetest.Page("After")})
	wantInOrder(t, sh.output("llms-build $SITE --stdout --cache c --trust-lastmod"), "[After]")
	sh.run("llms-build $SITE --stdout --cache c --trust-lastmod", 0)
	for path, want := range map[string]int{"/same": 1, "/changed": 2, "/undated": 3, "/today": 3} {
		if got := site.Hits()[path]; got != want {
			t.Errorf("%s was asked for %d times, want %d", path, got, want)
		}
	}
	sh.run("llms-build $SITE --stdout --trust-lastmod", 2, "needs a cache")
}

func TestPruningKeepsWhatIsInUse(t *testing.T) {
	site := sitetest.Serve(t, sitetest.Routes{
		"/sitemap.xml": sitetest.Sitemap("/", "/old"), "/": sitetest.Page("Home"), "/old": sitetest.Page("Retired"),
	})
	sh := newShell(t, "SITE="+site.URL)
	sh.run("llms-build $SITE --stdout --cache c; echo mine >c/extract/notes; touch -t 202001010000 c/*/*", 0)
	before := len(sh.files("c"))
	sh.run("llms-sitemap $SITE | head -n 2 | llms-fetch --cache c --prune-cache 30 >/dev/null || true", 0)
	if got := len(sh.files("c")); got != before {
		t.Errorf("a cut stream left %d of %d files", got, before)
	}
	site.Add(sitetest.Routes{"/sitemap.xml": sitetest.Sitemap("/")})
	sh.run("llms-build $SITE --stdout --cache c --prune-cache 30 && llms-build $SITE --stdout --cache c --offline", 0)
	files := sh.files("c")
	wantNone(t, strings.Join(slices.Collect(maps.Values(files)), ""), "Retired")
	if files["extract/notes"] != "mine\n" {
		t.Error("a file that is no entry was deleted")
	}
}
