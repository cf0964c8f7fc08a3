package fetch

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/internal/sitetest"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func TestLinksAreFollowedBreadthFirstAndOnce(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{
		"/robots.txt": sitetest.Text("User-agent: *\nDisallow: /d/no"),
		"/d/": sitetest.Page("Home", "guide/a/", "index.html", "?utm_source=x", "#top", "#/anchor", "about/", "about",
			"based/", "no", "x/1",
			"/outside", "https://other.test/d/", "mailto:a@ex.test", "logo.PNG", "all.tar.gz"),
		"/d/guide/a/":  sitetest.Page("A", "../b/?ref=a", "/d/"),
		"/d/guide/b/":  sitetest.Page("B", "c"),
		"/d/guide/b/c": sitetest.Page("C"),
		"/d/about/":    sitetest.Page("About"), "/d/about": sitetest.Redirect("/d/about/"),
		"/d/based/": sitetest.HTML(`<base href="/d/"><p><a href=f>f</a> <a rel=nofollow href=login>log in</a>`),
		"/d/f":      sitetest.Page("F"),
	})
	site := stream.Site{URL: server.URL + "/d/", Scope: stream.Scope{Exclude: []string{"/d/x/"}}}
	got := fetchPages(t.Context(), site, Options{}, "/d/+2")
	got.want(t, "/d/ /d/guide/a/ /d/about/ /d/about:duplicate /d/based/ /d/no:robots /d/x/1:excluded /d/guide/b/ /d/f")
	want := "map[/d/:1 /d/about:1 /d/about/:1 /d/based/:1 /d/f:1 /d/guide/a/:1 /d/guide/b/:1 " +
		"/d/" + impossibleNames[0] + ":1 /robots.txt:1]"
	hits := fmt.Sprint(server.Hits())
	if hits != want || !got.ended || !strings.Contains(got.warnings, "unread: 1, such as "+server.URL+"/d/guide/b/c") {
		t.Errorf("requests: %s\n%s", hits, got.warnings)
	}
}

func TestNoindexIsFollowedAndNofollowIsNot(t *testing.T) {
	meta := func(name, content, link string) http.HandlerFunc {
		return sitetest.HTML(fmt.Sprintf("<meta name=%s content=%q>", name, content) + sitetest.Markup("T", link))
	}
	server := sitetest.Serve(t, sitetest.Routes{
		"*":  pageNamedByAddress,
		"/1": meta("robots", "noindex, max-image-preview: none", "yes1"),
		"/2": meta("ROBOTS", "index,NoFollow", "no"),
		"/3": meta("llms-txt", "none", "no"), "/4": meta("otherbot", "nofollow", "yes4"),
		"/5": sitetest.HTML(sitetest.Markup("T", "yes5"), "X-Robots-Tag",
			"noindex, max-image-preview: none, otherbot: noindex, nofollow"),
		"/6": sitetest.HTML(sitetest.Markup("T", "no"), "X-Robots-Tag",
			"unavailable_after: Fri, 25 Jun 2027 15:00:00 GMT, nofollow"),
	})
	got := fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/1+1", "/2+1", "/3+1", "/4+1", "/5+1",
		"/6+1")
	got.want(t, "/1 /2 /3 /4 /5 /6 /yes1 /yes4 /yes5")
	if !got.byPath["/5"].Bool(stream.NoIndex) || got.byPath["/6"].Bool(stream.NoIndex) {
		t.Errorf("got %v", got.byPath)
	}
}

func TestWhatANoscriptOffersIsFollowed(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{
		"/": sitetest.HTML(`<noscript><meta http-equiv=refresh content="0;url=/sorry">` +
			`<iframe src=toc></iframe></noscript>` + sitetest.Markup("Home")),
		"/toc": sitetest.Page("Contents", "a"), "/a": sitetest.Page("A"),
	})
	fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/+2").want(t, "/ /toc /a")
}

func TestAnUnwantedStartStillLeadsOn(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{
		"/":      sitetest.Page("Home", "docs/", "blog/"),
		"/docs/": sitetest.Page("Docs"),
	})
	site := stream.Site{URL: server.URL, Scope: stream.Scope{Include: []string{"/docs/"}, MaxPages: 1}}
	fetchPages(t.Context(), site, Options{}, "/+1").want(t, "/:excluded /docs/ /blog/:excluded")
}

func TestAnEndlessCalendarEndsAtTheLimit(t *testing.T) {
	server := sitetest.Serve(t,
		sitetest.Routes{"/robots.txt": sitetest.Text(""), "*": func(w http.ResponseWriter, r *http.Request) {
			month, _ := strconv.Atoi(r.URL.Query().Get("m"))
			sitetest.Page(fmt.Sprint("Month ", month), fmt.Sprint("/deep/er?m=", month+1), fmt.Sprint("/?m=", month-1))(w, r)
		}})
	got := fetchPages(t.Context(), stream.Site{URL: server.URL, Scope: stream.Scope{MaxPages: 2}}, Options{}, "/+99")
	got.want(t, "/ /?m=-1 /deep/er?m=1:max-pages /deep/er?m=0:max-pages /?m=-2:max-pages")
	if !strings.Contains(got.warnings, "PAGE LIMIT") {
		t.Error(got.warnings)
	}
}

func TestAFailedPageIsAWarningInAWalk(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{"/": sitetest.Page("Home", "hub", "gone"), "/hub": sitetest.Status(503)})
	got := fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/+2")
	got.want(t, "/ /hub:http-error /gone:http-error")
	if !strings.HasPrefix(got.warnings, "1 of the pages failed") {
		t.Error(got.warnings)
	}
}

func TestAFailedPageCountsForWhatItsSiblingsLeadTo(t *testing.T) {
	for name, c := range map[string]struct {
		links  string // page>link,link; the page "down" fails
		starts string
		lost   int
	}{
		"a chapter among chapters": {">a,b,down a>a1,a2,a2,a3 b>b1,b2 b1>b3,b4", "/+3", 3},
		"a leaf among leaves":      {">a,b,c,down a>a1,a2,a3", "/+3", 0},
		"one sibling says little":  {">a,down a>a1,a2,a3", "/+3", 0},
		"a shared sidebar":         {">a,b,down a>x,y,z b>x,y,z", "/+3", 0},
		"the last level":           {">a,b,down a>a1 b>b1", "/+1", 0},
		"a missing page":           {">a,b,gone a>a1 b>b1", "/+3", 0},
		"a project of a host":      {"a>a1,a2 b>b1,b2", "/a+3 /b+3 /down+3", 2},
	} {
		routes := sitetest.Routes{
			"*":           pageNamedByAddress,
			"/robots.txt": sitetest.Text(""),
			"/down":       sitetest.Status(503),
			"/gone":       sitetest.Status(404),
		}
		for entry := range strings.FieldsSeq(c.links) {
			page, links, _ := strings.Cut(entry, ">")
			routes["/"+page] = sitetest.Page("Hub", strings.Split(links, ",")...)
		}
		got := fetchPages(t.Context(), stream.Site{
			URL: sitetest.Serve(t, routes).URL,
		}, Options{}, strings.Fields(c.starts)...)
		if got.lost != c.lost {
			t.Errorf("%s: %d lost, want %d\n%s\n%s", name, got.lost, c.lost, got.pages, got.warnings)
		}
	}
}

func TestTheLimitGoesToOneVersionFirst(t *testing.T) {
	server := sitetest.Serve(t,
		sitetest.Routes{"/robots.txt": sitetest.Text(""), "*": func(w http.ResponseWriter, r *http.Request) {
			next := map[string]string{"": "a", "a": "b", "b": "c"}[r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:]]
			sitetest.Page(r.URL.Path, next)(w, r)
		}})
	site := stream.Site{URL: server.URL, Scope: stream.Scope{MaxPages: 7}}
	fetchPages(t.Context(), site, Options{}, "/1.0/+3", "/2.0/+3", "/stable/+3").
		want(t, "/1.0/ /2.0/ /stable/ /stable/a /stable/b /stable/c /2.0/a /1.0/a:max-pages /2.0/b:max-pages")
}

func TestTheLimitGoesToOneLanguageDeepInAChain(t *testing.T) {
	const length = 300
	routes := sitetest.Routes{"/robots.txt": sitetest.Text("")}
	for i := range length {
		routes[fmt.Sprint("/en/p", i)] = sitetest.Page("Page", fmt.Sprint("/de/p", i), fmt.Sprint("/en/p", (i+1)%length))
	}
	site := stream.Site{URL: sitetest.Serve(t, routes).URL, Scope: stream.Scope{MaxPages: length}}
	if got := fetchPages(t.Context(), site, Options{}, "/en/p0+999").kept(); strings.Count(got, "/en/") != length {
		t.Errorf("got %s", got)
	}
}

func TestTheOrderDoesNotDependOnTiming(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	routes := sitetest.Routes{}
	link := func() string { return fmt.Sprint("/", random.IntN(120)) }
	for i := range 120 {
		answer := sitetest.Page("Page", link(), link(), link(), link())
		if i%4 == 3 {
			answer = sitetest.Redirect(link())
		}
		routes[fmt.Sprint("/", i)] = func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(rand.N(2 * time.Millisecond))
			answer(w, r)
		}
	}
	site := stream.Site{URL: sitetest.Serve(t, routes).URL}
	first := fetchPages(t.Context(), site, Options{Concurrency: 1}, "/0+9", "/3+9", "/7", "/8")
	if len(first.byPath) < 60 {
		t.Fatalf("too few pages to tell: %s", first.pages)
	}
	for range 5 {
		fetchPages(t.Context(), site, Options{Concurrency: 16}, "/0+9", "/3+9", "/7", "/8").want(t, first.pages)
	}
}

func TestMarkdownTooSlowToParseIsNotFollowed(t *testing.T) {
	for tail, want := range map[string]string{
		"": "/a.md /b", strings.Repeat("[a](", 3000): "/a.md", strings.Repeat(">", 600): "/a.md",
	} {
		server := sitetest.Serve(t, sitetest.Routes{"/a.md": sitetest.Text("[B](b)\n\n" + tail), "/b": sitetest.Page("B")})
		fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/a.md+1").want(t, want)
	}
}

func pageNamedByAddress(w http.ResponseWriter, r *http.Request) {
	sitetest.Page(r.URL.RequestURI())(w, r)
}

func TestMenuFilesAreReadThoughNoListHasThem(t *testing.T) {
	const head = `<meta property="docfx:tocrel" content="toc.html">`
	server := sitetest.Serve(t, sitetest.Routes{
		"/a": sitetest.HTML(head + sitetest.Markup("Anvils")), "/b": sitetest.HTML(head + sitetest.Markup("Bellows")),
		"/toc.html": sitetest.Page("Contents", "/unlisted", "/unlisted.pdf"),
	})
	fetchPages(t.Context(), stream.Site{URL: server.URL}, Options{}, "/a", "/b").want(t, "/a /b /toc.html")
}
