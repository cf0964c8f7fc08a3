package nav

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
)

const text = `<main><h1>B</h1><p>Text.</p></main>`

// read returns the signals of a page at /guide/b, and checks that its tree is untouched.
func read(t *testing.T, source string) Signals {
	t.Helper()
	doc, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Skip(err)
	}
	head := page.ReadHead(doc)
	profile.Mark(doc, profile.Recognise(head, doc))
	var before, after strings.Builder
	_ = html.Render(&before, doc)
	signals := ReadPage(doc, head, &url.URL{Scheme: "https", Host: "ex.test", Path: "/guide/b"})
	_ = html.Render(&after, doc)
	if before.String() != after.String() {
		t.Error("the tree was changed")
	}
	return signals
}

func spell(links []Link) string {
	var parts []string
	for _, l := range links {
		parts = append(parts, strings.Repeat(".", l.Level)+l.Label+l.URL)
	}
	return strings.Join(parts, " > ")
}

func TestTrail(t *testing.T) {
	const siblings = `<li><a href="a">A</a></li><li><a href="b">B</a></li>`
	const list = `<ul>` + siblings + `</ul>`
	for name, c := range map[string][2]string{
		"linked parent": {
			`<nav><ul><li><a href="/">Home</a></li><li><a href="./">Guide</a>` + list + `</li></ul></nav>`,
			"Guide/guide/ > B",
		},
		"summary": {`<aside><ul><li><details><summary>Guide</summary>` + list + `</details></ul></aside>`, "Guide > B"},
		"caption": {
			`<div class="sidebar"><p>Start</p><ul><li><a href="/x">X</a></li></ul><p>Guide</p>` + list + `</div>`,
			"Guide > B",
		},
		"part title": {`<nav><ol><li class="part-title">Guide</li>` + siblings + `</ol></nav>`, "Guide > B"},
		"sublist as next item": {
			`<nav><ol><li><a href="/g">Guide</a></li><li><ol>` + siblings + `</ol></li></ol></nav>`, "Guide/g > B",
		},
		"collapsed neighbour": {`<nav><ul><li><button>Other</button></li>` + siblings + `</ul></nav>`, "B"},
		"self link as #":      {`<nav><ul><li><a href="a">A</a><li class="current"><a href="#">B</a></ul></nav>`, "B"},
		"no self link":        {`<nav><ul><li><a href="a">A</a><li><span aria-current="page">B</span></ul></nav>`, "B"},
		"other spelling": {
			`<nav><ul><li><a href="a/">A</a><li><a href="https://ex.test/guide/b/index.html">B</a></ul></nav>`, "B",
		},
		"unmarked": {
			`<div><ul><li>Guide<ul>` + siblings + `<li><a href="c">Configuration</a></ul></ul></div>`, "Guide > B",
		},
		"divs": {
			`<nav><section><div class="head"><h2>Guide</h2></div><div class="items">` +
				`<div class="entry"><a href="a">A</a></div><div class="entry"><a href="b">B</a></div>` +
				`</div></section></nav>`,
			"Guide > B",
		},
		"the larger menu": {
			`<nav><a href="b">Docs</a><a href="/blog">Blog</a></nav>` +
				`<aside><h2>Guide</h2><ul>` + siblings + `<li><a href="c">C</a></li></ul></aside>`,
			"Guide > B",
		},
		"search button": {`<aside><button>Search Ctrl K</button>` + list + `</aside>`, "B"},
		"badge":         {`<nav><ul><li><a href="/g">Guide</a><span>New</span>` + list + `</li></ul></nav>`, "Guide/g > B"},
		"footer":        {`<footer><h3>Company</h3>` + list + `</footer>`, ""},
		"language switcher": {
			`<nav><ul><li><a hreflang="en" href="b">English</a>` +
				`<li><a hreflang="de" href="/de/b">Deutsch</a></ul></nav>`,
			"",
		},
		"a mention in prose": {
			`<dl><dt>core.editor</dt>` +
				`<dd>Says which program is started, as <a href="b">b</a> and <a href="a">a</a> explain.</dd></dl>`,
			"",
		},
	} {
		if got := spell(read(t, c[0]+text).Trail); got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}

func TestCrumbs(t *testing.T) {
	for name, c := range map[string][2]string{
		"links": {
			`<nav aria-label="Breadcrumb"><a href="/">Home</a> / <a href="./">Guide</a> / B</nav>`,
			"Home/ > Guide/guide/",
		},
		"items": {`<ul class="breadcrumbs"><li>Guide »<li>B<li class="aside"><a href="/edit">Edit</a></ul>`, "Guide"},
		"JSON-LD": {
			`<script type="application/ld+json">{"@graph":[{"@type":"BreadcrumbList","itemListElement":[
			{"position":2,"name":"B","item":"https://ex.test/guide/b"},
			{"position":1,"item":{"@id":"/guide/","name":"Q &amp; A"}}]}]}</script>`,
			"Q & A/guide/",
		},
		"by profile": {
			`<meta name="generator" content="Doxygen"><div class="navpath"><a href="/io">io</a></div>`, "io/io",
		},
		"no profile":     {`<div class="navpath"><a href="/io">io</a></div>`, ""},
		"broken JSON-LD": {`<script type="application/ld+json">{"BreadcrumbList</script>`, ""},
	} {
		if got := spell(read(t, c[0]+text).Crumbs); got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}

func TestPager(t *testing.T) {
	s := read(t, `<base href="/manual/"><link rel="next prefetch" href="c#top">`+
		`<a rel="prev" href="https://other.test/a">x</a>`+
		`<a accesskey="P" href="a">Back</a><a accesskey="u" href="index.html" title="Manual">Up</a>`)
	if s.Next != "/manual/c" || s.Prev != "/manual/a" || s.Up != (Link{Label: "Manual", URL: "/manual/index.html"}) {
		t.Errorf("got %+v", s)
	}
}

func TestBaseIsNotThePagesAddress(t *testing.T) {
	for _, base := range []string{"/", "https://published.test/"} {
		s := read(t, `<base href="`+base+`">`+
			`<nav><ul><li><a href="./">Home</a><li><a href="guide/b">B</a></ul></nav>`+text)
		if got := spell(s.Trail); got != "B" {
			t.Errorf("with the base %s, the trail is %q", base, got)
		}
	}
}

func TestPagerWithNoRel(t *testing.T) {
	for source, want := range map[string]string{
		`<a class="previous_page" href="a">back</a><a class="next_page" href="c">on</a>`: "/guide/a /guide/c",
		`<a href="a">« Previous</a><a href="c">Next</a>`:                                 "/guide/a /guide/c",
		`<a href="/next/b">Next</a><a class="pager__link--next" href="c">C</a>`:          " /guide/c",
		`<a class="next" href="x">X</a><a rel="prev" href="a">A</a>`:                     "/guide/a ",
		`<a class="nextra preview" href="x">Next steps</a>`:                              " ",
		`<a class="carousel-next" href="#two">Next</a>`:                                  " ",
		`<a href="c">next()</a>`:                                                         " ",
	} {
		if s := read(t, source); s.Prev+" "+s.Next != want {
			t.Errorf("%s: got %q and %q", source, s.Prev, s.Next)
		}
	}
}

func TestAVersionNamedNextInTheTopBarIsNoPager(t *testing.T) {
	s := read(t, `<meta name="generator" content="Docusaurus v3.8"><nav><div class="navbar__items">`+
		`<ul><li><a href="/next/">Next</a></li><li><a href="/1.0/">1.0</a></li></ul></div></nav><h1>Page Not Found</h1>`)
	if s.Next != "" {
		t.Errorf("the next page is %q", s.Next)
	}
}

func TestUpInABarOfWordsOrIcons(t *testing.T) {
	const icons = "<div><a href=c>\n<img alt=next></a> <a href=./>\n<img alt=up></a>" +
		" <a href=a><img alt=previous></a></div>"
	for source, want := range map[string]string{
		icons: "/guide/a /guide/ /guide/c",
		icons + `<p><a href="x">Up</a> <a href="y">Next</a></p>`:                       "/guide/a /guide/ /guide/c",
		`<link rel="up" href="/top">` + icons:                                          "/guide/a /top /guide/c",
		`<p>[<a href="a">prev</a>] [<a href="./">up</a>]</p>`:                          "/guide/a /guide/ ",
		`<nav><a href="down">Down</a><a href="up">Up</a></nav><p><a href="c">Next</a>`: "  /guide/c",
		`<ul><li><a href="next">next</a></li><li><a href="up">up</a></li></ul>`:        "  ",
		`<p><a href="#top"><img alt="up"></a> <a href="#two"><img alt="next"></a></p>`: "  ",
	} {
		if s := read(t, source); s.Prev+" "+s.Up.URL+" "+s.Next != want {
			t.Errorf("%s: got %q, %q and %q", source, s.Prev, s.Up.URL, s.Next)
		}
	}
}

func TestAPagesOwnHeadingsDoNotMoveItInTheSidebar(t *testing.T) {
	at := func(anchors int) int {
		own := strings.Repeat(`<li><a href="#h">Heading</a></li>`, anchors)
		trail := read(t, `<nav><ul>`+own+`<li><a href="a">A</a></li><li><a href="b">B</a></li></ul></nav>`+text).Trail
		return trail[len(trail)-1].At
	}
	if at(1) != at(40) {
		t.Errorf("at %d and at %d", at(1), at(40))
	}
}

func TestContents(t *testing.T) {
	s := read(t, `<nav><ul><li><a href="/x">X</a></li><li><a href="/y">Y</a></li></ul></nav><main>
		<h2>Unused</h2><h2>Basics</h2>
		<dl><dt><a href="one">One</a></dt><dd><dl><dt>1.1 <a href="no">No</a></dt>
		<dt><a href="one#s">Again</a></dt><dt><a href="two">Two</a></dt></dl></dd></dl>
		<ul><li>Read <a href="prose">this</a></li><li><a href="https://other.test/">Away</a></li>
		<li><a href="three">Three</a>: more</li></ul></main>`)
	if got, want := spell(s.Contents), "..Basics > /guide/one > ./guide/two > /guide/three"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTopBarOnlyWhereItLeads(t *testing.T) {
	const rest = `">Logo</a><ul><li><button>Docs</button><ul><li><a href="/api">API</a></ul></ul></header>`
	if got := spell(read(t, `<header><a href="/guide/b`+rest).Bar); got != "Logo/guide/b > Docs > .API/api" {
		t.Errorf("a page that it leads to: %v", got)
	}
	if got := read(t, `<header><a href="/`+rest).Bar; got != nil {
		t.Errorf("other page: %v", got)
	}
}

func TestTitleFingerprint(t *testing.T) {
	got := read(t, "<svg><title>Menu</title></svg><title>\n A\u00a0|  Site </title>").Title
	if got != Fingerprint("A | Site") || got == Fingerprint("a | Site") {
		t.Errorf("got %q", got)
	}
}

func TestLargeSidebarStaysSmall(t *testing.T) {
	source, pageURL := largeSidebar()
	doc, _ := html.Parse(strings.NewReader(source))
	var places []int
	for _, path := range []string{"/c25/p9", "/c25/p10", "/c26/p0"} {
		pageURL.Path = path
		signals := ReadPage(doc, page.ReadHead(doc), pageURL)
		if encoded, _ := json.Marshal(signals); len(encoded) > 200 || len(signals.Trail) != 2 {
			t.Fatalf("%s: %s", path, encoded)
		}
		places = append(places, 1000*signals.Trail[0].At+signals.Trail[1].At)
	}
	if !slices.IsSortedFunc(places, func(a, b int) int { return cmp.Compare(a+1, b) }) {
		t.Errorf("the places %v do not grow", places)
	}
}

func TestContentsAreBounded(t *testing.T) {
	var list strings.Builder
	for i := range 2 * maxContents {
		fmt.Fprintf(&list, `<li><a href="p%d">P</a>`, i)
	}
	if got := len(read(t, "<ul>"+list.String()).Contents); got != maxContents {
		t.Errorf("got %d entries", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<nav><h2>G</h2><ul><li class="title">T<li><a href="a">A</a>` +
		`<ul><li><a href="b">B</a></ul></ul></nav>` + text)
	f.Add(`<div class="crumbs"><li><a href="/">H</a><li class=active>B</div>` +
		`<dl><dt><a href=x>X</a><dd><table><tr><td><a href=y>Y`)
	f.Add(`<meta name=generator content=mdBook><ol class=chapter><li class=part-title>T<li><a href=a>A</a>` +
		`<li class=spacer><li><ol><li><a href=b>B</a></ol></ol>`)
	f.Fuzz(func(t *testing.T, source string) {
		if s := read(t, source); len(s.Trail) > maxSteps+1 || len(s.Crumbs) > maxSteps {
			t.Errorf("unbounded: %+v", s)
		}
	})
}
