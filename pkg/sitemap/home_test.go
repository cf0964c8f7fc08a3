package sitemap

import (
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func TestAPageWithNothingBeneathItStandsForItsFolder(t *testing.T) {
	leaf := sitetest.Page("Start", "/wiki/Other")
	for name, c := range map[string]struct {
		start, root string
		routes      sitetest.Routes
	}{
		"a wiki page":        {"/wiki/Start", "/wiki/", sitetest.Routes{"/wiki/Start": leaf}},
		"with a final slash": {"/wiki/Start/", "/wiki/", sitetest.Routes{"/wiki/Start/": leaf}},
		"listed among others": {"/wiki/Start", "/wiki/", sitetest.Routes{
			"/wiki/Start": leaf, "/sitemap.xml": sitetest.Sitemap("/wiki/Other"),
		}},
		"links beneath": {"/docs", "/docs/", sitetest.Routes{"/docs": sitetest.Page("Docs", "/blog", "/docs/a")}},
		"listed pages beneath": {"/docs", "/docs/", sitetest.Routes{
			"/docs": leaf, "/sitemap.xml": sitetest.Sitemap("/docs/a", "/blog"),
		}},
		"a sitemap of its own": {"/docs", "/docs/", sitetest.Routes{
			"/docs": leaf, "/docs/sitemap.xml": sitetest.Sitemap("/docs/a"),
		}},
		"no links":           {"/docs", "/docs/", sitetest.Routes{"/docs": sitetest.Page("Docs")}},
		"one site of a host": {"/tool/", "/tool/", sitetest.Routes{"/tool/": leaf}},
	} {
		site := sitetest.Serve(t, c.routes).URL
		got := list(t.Context(), Options{Start: site + c.start})
		if got.site.URL != site+c.root || strings.Contains(got.warnings, "its folder") != (c.root == "/wiki/") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestWhatTheHomePageAnswered(t *testing.T) {
	for name, c := range map[string]struct {
		routes sitetest.Routes
		want   stream.Home
	}{
		"an error": {sitetest.Routes{"/": sitetest.Status(403)}, stream.Home{Status: 403}},
		"no body":  {sitetest.Routes{"/": sitetest.HTML("")}, stream.Home{Status: 200}},
		"a cookie": {
			sitetest.Routes{"/": sitetest.HTML(sitetest.Markup("A"), "Set-Cookie", "id=secret")},
			stream.Home{URL: "/", Title: "A", SetsCookies: true},
		},
		"a Refresh header": {
			sitetest.Routes{"/": sitetest.HTML("", "Refresh", "0; url=/a?ref=x"), "/a?ref=x": sitetest.Page("A")},
			stream.Home{URL: "/a", Title: "A"},
		},
	} {
		site := sitetest.Serve(t, c.routes).URL
		got := list(t.Context(), Options{Start: site}).site.Home
		if got.URL = strings.TrimPrefix(got.URL, site); got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
