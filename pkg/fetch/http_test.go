package fetch

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
	"github.com/llmspipe/llmspipe/pkg/web"
)

func TestRedirectsAreFollowedAsABrowserDoes(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{
		"/guide": sitetest.Redirect("/guide?ref=main"), "/guide?ref=main": sitetest.Page("Guide"),
		"/old": sitetest.HTML("", "Refresh", "0; url=/new"), "/new": sitetest.Page("New"),
		"/live": sitetest.HTML(sitetest.Markup("Live"), "Refresh", "600; url=/expired"),
		"/away": sitetest.Redirect("https://other.test/"),
		"/gate": func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("seen"); err != nil {
				w.Header().Set("Set-Cookie", "seen=1")
				sitetest.Redirect("/gate")(w, r)
				return
			}
			sitetest.Page("Gate")(w, r)
		},
	})
	got := fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/guide", "/old", "/live", "/away", "/gate")
	got.want(t, "/guide /new /live /away:off-site /gate")
	if target := got.byPath["/away"].Text(stream.LeadsTo); target != "https://other.test/" {
		t.Errorf("leads to %q", target)
	}
}

func TestTheHomePagesCookiesComeFirst(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{
		"/": sitetest.HTML(sitetest.Markup("Home"), "Set-Cookie", "pass=1"),
		"/a": func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("pass"); err != nil {
				w.WriteHeader(http.StatusForbidden)
			}
			sitetest.Page("A")(w, r)
		},
	})
	site := stream.Site{URL: server.URL, Home: stream.Home{URL: server.URL, SetsCookies: true}}
	fetchPages(t.Context(), site, Options{}, "/a").want(t, "/a")
}

func TestABodyThatIsNoTextIsAFailure(t *testing.T) {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	fmt.Fprint(writer, sitetest.Markup("A"))
	writer.Close()
	server := sitetest.Serve(t, sitetest.Routes{
		"/stored": sitetest.HTML(zipped.String()), "/coded": sitetest.HTML("?", "Content-Encoding", "lz4"),
		"/part": sitetest.Status(http.StatusPartialContent),
	})
	got := fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/stored", "/coded", "/part")
	got.want(t, "/stored:network /coded:network /part:network")
	for path, skip := range got.byPath {
		if skip.Cause() != stream.CauseBadBody {
			t.Errorf("%s: got %v", path, skip)
		}
	}
}

func TestAnUndeclaredEncoding(t *testing.T) {
	site := stream.Site{URL: sitetest.Serve(t, sitetest.Routes{
		"/declared": sitetest.HTML("<meta charset=latin1><p>\xe4\xe0"), "/utf8": sitetest.HTML("<p>é"),
		"/a": sitetest.HTML("<p>\xe4\xe0"), "/b": sitetest.HTML("<p>\xe4"),
	}).URL}
	paths := []string{"/declared", "/utf8", "/a", "/b"}
	for charset, want := range map[string]string{"": "äà é äà ä", "windows-1251": "äà é да д"} {
		got := fetchPages(t.Context(), site, Options{Web: web.Options{Charset: charset}}, paths...)
		var texts []string
		for _, path := range paths {
			_, text, _ := strings.Cut(got.byPath[path].Text(stream.Body), "<p>")
			texts = append(texts, text)
		}
		warnedOnce := strings.Count(got.warnings, "\n") == 1 && strings.HasPrefix(got.warnings, site.URL+"/a ")
		if strings.Join(texts, " ") != want || warnedOnce != (charset == "") {
			t.Errorf("%q: got %q\n%s", charset, texts, got.warnings)
		}
	}
}

func TestALostRunStopsAsking(t *testing.T) {
	const pages, broken = 200, 30
	for name, c := range map[string]struct {
		opts   Options
		status int
		stops  bool
	}{
		"past the share":   {Options{FailFast: true}, 503, true},
		"within the share": {Options{FailFast: true, MaxFailed: new(15.0)}, 503, false},
		"refusals":         {Options{FailFast: true}, 403, false},
		"not asked to":     {Options{}, 503, false},
	} {
		routes := sitetest.Routes{"*": pageNamedByAddress}
		for _, path := range numbered("/p%d", broken) {
			routes[path] = sitetest.Status(c.status)
		}
		server := sitetest.Serve(t, routes)
		got := fetchPages(t.Context(), stream.Site{URL: server.URL}, c.opts, numbered("/p%d", pages)...)
		if asked := hitsLike(server, "/p"); errors.Is(got.err, fault.Fetch) != c.stops || got.ended == c.stops ||
			(asked < 2*broken) != c.stops {
			t.Errorf("%s: %v after %d requests", name, got.err, asked)
		}
	}
}

func TestRetriesEndWhileASiteIsDown(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{"*": sitetest.Status(503)})
	var pages []stream.Record
	for _, path := range numbered("/p%d", 30) {
		pages = append(pages, stream.Page(server.URL+path))
	}
	for _, err := range Run(t.Context(), stream.Of(pages...), Options{IgnoreRobots: true, Web: web.Options{Retries: 1}}) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if hits := server.Hits(); hits["/p1"] != 2 || hits["/p30"] != 1 {
		t.Error(hits)
	}
}

func TestAGeneratorsHelperPageNeedsNoBrowser(t *testing.T) {
	stub := sitetest.HTML(`<meta name=generator content="Doxygen 1.9"><div>Loading...</div><script src=a.js></script>`)
	server := sitetest.Serve(t, sitetest.Routes{"/search/all_1.html": stub})
	fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/search/all_1.html").
		want(t, "/search/all_1.html:generated")
}
