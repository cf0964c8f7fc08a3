package group_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func link(path string) string { return fmt.Sprintf(`<a href="/%s">%s</a>`, path, "Page "+path) }

func item(path string) string { return "<li>" + link(path) + "</li>" }

func branch(head string, items ...string) string {
	return "<li>" + head + "<ul>" + strings.Join(items, "") + "</ul></li>"
}

func sidebar(items ...string) string { return "<nav><ul>" + strings.Join(items, "") + "</ul></nav>" }

// extractedFrom runs a whole page through the extract stage.
func extractedFrom(t *testing.T, path, body string) (out stream.Record) {
	t.Helper()
	in := stream.Page(root+path).WithText(stream.ContentType, "text/html").WithText(stream.Body, body)
	for record, err := range extract.Run(t.Context(), stream.Of(in), extract.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		out = record
	}
	return out
}

// withNavigation returns the pages at the given paths, in alphabetical order.
func withNavigation(t *testing.T, navigation, paths string) (records []stream.Record) {
	t.Helper()
	for _, path := range slices.Sorted(strings.FieldsSeq(paths)) {
		path = strings.TrimPrefix(path, "/")
		records = append(records, extracted(t, path, "Page "+path+" | Acme", navigation, ""))
	}
	return records
}

func TestSidebar(t *testing.T) {
	menu := sidebar(item(""),
		// The heading links to its first page, as in Docusaurus.
		branch(`<a href="/z">Start</a>`, item("z"), item("y")),
		item("migrate"),
		branch(link("m"), branch("<span>Engines</span>", item("e2"), item("e1")), item("a"), item("cookies")),
		item("privacy"), item("faq"))
	in := append(withNavigation(t, menu, "/ z y migrate m e1 e2 a cookies privacy faq"), page("blog/post", "Post"))
	out := run(t, group.Options{}, in...)
	expect(t, out.outline(), "Pages: /; Start: /z /y; Page migrate: /migrate; Page m: /m /e2 /e1 /a /cookies; "+
		"Page faq: /faq; Blog: /blog/post; Optional: /privacy")
	for _, record := range out {
		if record.Raw("nav") != "" {
			t.Errorf("%s keeps its nav", record.URL())
		}
		if pathOf(record) == "/e1" && (record.Text(stream.Subsection) != "Engines" || record.Int(stream.Depth) != 3) {
			t.Errorf("/e1 is at %q, %d", record.Text(stream.Subsection), record.Int(stream.Depth))
		}
	}
	expect(t, run(t, group.Options{By: group.ByPath}, in...).outline(),
		"Pages: / /a /cookies /e1 /e2 /faq /m /migrate /y /z; Blog: /blog/post; Optional: /privacy")
}

func TestTwoSidebarsFollowTheTopBar(t *testing.T) {
	area := func(name string) []stream.Record {
		menu := sidebar(branch("<b>Basics</b>", item(name+"/b"), item(name+"/a")),
			branch("<b>More "+name+"</b>", item(name+"/c")))
		return withNavigation(t, menu, name+"/a "+name+"/b "+name+"/c")
	}
	in := slices.Concat(area("cli"), area("sdk"), pages("pricing news/a news/"))
	const bar = `<header><a href="/">Acme</a><a href="/news/">Blog</a><a href="/sdk/b">Library</a>` +
		`<a href="/pricing">Pricing</a><a href="/cli/b">Tools</a></header>`
	expect(t, run(t, group.Options{}, append(in, withNavigation(t, bar, "/")...)...).outline(),
		"Pages: / /pricing; Basics: /sdk/b /sdk/a; More sdk: /sdk/c; Tools: /cli/b /cli/a /cli/c; Blog: /news/ /news/a")
	// With no top bar to name them, the folder tells two sections of one name apart.
	expect(t, run(t, group.Options{}, slices.Concat(area("cli"), area("sdk"))...).outline(),
		"Basics: /cli/b /cli/a; More cli: /cli/c; SDK: Basics: /sdk/b /sdk/a; More sdk: /sdk/c")
}

func TestTheTopBarOfSkippedPagesDoesNotSetTheOrder(t *testing.T) {
	area := func(folder, bar string) (records []stream.Record) {
		for _, name := range []string{folder + "cli", folder + "sdk"} {
			menu := sidebar(item(name+"/a"), item(name+"/b"))
			records = append(records, withNavigation(t, bar+menu, name+"/a "+name+"/b")...)
		}
		return records
	}
	in := area("", `<header><a href="/sdk/a">Library</a><a href="/cli/a">Tools</a></header>`)
	const longerBar = `<header><a href="/dev/sdk/a">Library</a><a href="/dev/cli/a">Tools</a>` +
		`<a href="/dev/cli/b">More tools</a></header>`
	for _, record := range area("dev/", longerBar) {
		in = append(in, stream.Page(record.URL()).Skip("extract", stream.ReasonNoIndex, "").
			WithRaw(stream.Nav, record.Raw(stream.Nav)))
	}
	expect(t, run(t, group.Options{}, in...).outline(),
		"Library: /sdk/a /sdk/b; Tools: /cli/a /cli/b; skip noindex: /dev/cli/a /dev/cli/b /dev/sdk/a /dev/sdk/b")
}

func TestSidebarsWithTheSameLabelsStayApart(t *testing.T) {
	var in []stream.Record
	for _, name := range []string{"go", "rust"} {
		entry := func(path string) string { return fmt.Sprintf(`<li><a href="/%s/%s">%[2]s</a></li>`, name, path) }
		menu := sidebar(branch("<b>Basics</b>", entry("b"), entry("a")), branch("<b>Extras</b>", entry("c")))
		in = append(in, withNavigation(t, menu, name+"/a "+name+"/b "+name+"/c")...)
	}
	expect(t, run(t, group.Options{}, in...).outline(),
		"Basics: /go/b /go/a; Extras: /go/c; Rust: Basics: /rust/b /rust/a; Rust: Extras: /rust/c")
}

func TestSidebarsThatShowOnlyTheirOpenBranch(t *testing.T) {
	closed := func(label string) string { return "<li><button>" + label + "</button></li>" }
	in := slices.Concat(
		withNavigation(t, sidebar(closed("Start"), branch("<button>Use</button>", item("b"), item("a"))), "a b"),
		withNavigation(t, sidebar(branch("<button>Start</button>", item("z"), item("y")), closed("Use")), "y z"))
	expect(t, run(t, group.Options{}, in...).outline(), "Start: /z /y; Use: /b /a")
}

func TestALargeBranchGivesASectionForEachGroup(t *testing.T) {
	paths, groups := "start ref/extra", item("ref/")
	for _, name := range []string{"Hooks", "Views"} {
		var items []string
		for i := range 16 {
			path := fmt.Sprint("ref/", name, i)
			paths, items = paths+" "+path, append(items, item(path))
		}
		groups += branch("<b>"+name+"</b>", items...)
	}
	menu := sidebar(branch("<b>Guide</b>", item("start")), branch("<b>Ref</b>", groups))
	in := append(withNavigation(t, menu, paths+" ref/"), pages("a b c d e f g h")...)
	sections := slices.Compact(strings.Split(run(t, group.Options{}, in...).column(stream.Section), "; "))
	expect(t, strings.Join(sections, "; "), "Guide; Ref; Ref: Hooks; Ref: Views; Ref: other pages; Other pages")
}

func TestOnlyDocumentationOvertakesTheBlog(t *testing.T) {
	const bar = `<header><a href="/">Acme</a><a href="/blog/">Blog</a><a href="/jobs/">Careers</a>` +
		`<a href="/api/">Reference</a></header>`
	in := append(pages("api/ api/a blog/ blog/a jobs/ jobs/a"), withNavigation(t, bar, "/")...)
	expect(t, run(t, group.Options{}, in...).outline(),
		"Pages: /; Reference: /api/ /api/a; Blog: /blog/ /blog/a; Careers: /jobs/ /jobs/a")
}

func TestADropDownMenuIsASection(t *testing.T) {
	bar := "<header>" + link("") + "<ul>" + branch("<button>Articles</button>", item("z"), item("y")) + "</ul></header>"
	expect(t, run(t, group.Options{}, withNavigation(t, bar, "/ y z")...).outline(), "Pages: /; Articles: /z /y")
}

func TestMenusInFilesOfTheirOwn(t *testing.T) {
	file := func(path, items string) stream.Record {
		body := `<div id="sidetoggle"><div><div class="sidetoc"><div id="toc"><ul>` + items + `</ul></div></div></div></div>`
		return extractedFrom(t, path, `<meta name="robots" content="noindex">`+body)
	}
	in := append(withNavigation(t, "", "/ api/a api/b use/x use/y"),
		file("toc.html", `<li><a href="use/y" name="use/toc.html">Guide</a>`+
			`<li><a href="api/b" name="api/toc.html">Calls</a>`),
		file("use/toc.html", item("use/y")+item("use/x")), file("api/toc.html", item("api/b")+item("api/a")))
	sections, _, _ := strings.Cut(run(t, group.Options{}, in...).outline(), "; skip")
	expect(t, sections, "Pages: /; Guide: /use/y /use/x; Calls: /api/b /api/a")
}

func TestNumberedTitlesGiveChapters(t *testing.T) {
	in := titled("a", "10 Kiln", "b", "2.10 Storing", "c", "2 Clay", "d", "10.1 Loading", "e", "Wedging")
	in[4] = in[4].WithText(stream.Heading, "2.9 Wedging")
	expect(t, run(t, group.Options{}, in...).outline(), "Clay: /c /e /b; Kiln: /a /d")
}

func TestAChangelogPlacesNothing(t *testing.T) {
	changes := "<h2>acme 1.1.0</h2><ul>" + item("ref/a") + item("ref/c") + "</ul>" +
		"<h2>acme 1.0.0</h2><ul>" + item("ref/b") + item("ref/d") + "</ul>"
	for _, title := range []string{"Changelog", "Historia zmian"} {
		in := append(withNavigation(t, "", "ref/a ref/b ref/c ref/d"), extracted(t, "log", title, "", changes))
		expect(t, run(t, group.Options{}, in...).outline(), "Ref: /ref/a /ref/b /ref/c /ref/d; Pages: /log")
	}
}

func TestAListWithNoCaptionIsNoPartOfTheOneBefore(t *testing.T) {
	menu := "<nav><h2>Start</h2><ul>" + item("a") + item("b") + "</ul>" +
		"<h2>Guide</h2><ul>" + item("c") + item("d") + item("e") + "</ul><ul>" + item("f") + item("g") + "</ul></nav>"
	expect(t, run(t, group.Options{}, withNavigation(t, menu, "a b c d e f g")...).outline(),
		"Start: /a /b; Guide: /c /d /e; Page f: /f; Page g: /g")
}

func TestAGroupWithItsBranchsNameIsNotPrefixed(t *testing.T) {
	var paths string
	groupOf := func(label string, size int) string {
		var items string
		for i := range size {
			path := fmt.Sprint(strings.ToLower(label), i)
			paths, items = paths+" "+path, items+item(path)
		}
		return branch("<b>"+label+"</b>", items)
	}
	menu := sidebar(groupOf("Start", 2), branch("<b>Tools</b>", groupOf("Tools", 16), groupOf("Hooks", 16)))
	sections := strings.Split(run(t, group.Options{}, withNavigation(t, menu, paths)...).column(stream.Section), "; ")
	expect(t, strings.Join(slices.Compact(sections), "; "), "Start; Tools; Tools: Hooks")
}

func TestTheHomePagePlacesAChapterThatWasNotRead(t *testing.T) {
	contents := "<ul>" + branch(link("use"), item("tables"), item("views")) +
		branch(link("admin"), item("roles")) + "</ul>"
	in := book(t, chapter{"use", "Use"}, chapter{"create", "Create", "tables"}, chapter{"drop", "Drop", "tables"},
		chapter{"admin", "Admin"}, chapter{"grant", "Grant", "roles"})
	out := run(t, group.Options{}, append(in, extracted(t, "", "Manual", "", contents))...)
	expect(t, out.outline(), "Pages: /; Use: /use /create /drop; Admin: /admin /grant")
}

func TestABlogsListingsAreOptionalThoughTheSidebarHasThem(t *testing.T) {
	menu := sidebar(item("blog/"), branch("<b>Tags</b>", item("blog/tags/clay"), item("blog/tags/kiln")))
	expect(t, run(t, group.Options{}, withNavigation(t, menu, "blog/ blog/tags/clay blog/tags/kiln")...).outline(),
		"Pages: /blog/; Optional: /blog/tags/clay /blog/tags/kiln")
}

func TestAutoNeedsCoverage(t *testing.T) {
	in := append(withNavigation(t,
		sidebar(branch("<b>Start</b>", item("b"), item("a")), branch("<b>End</b>", item("c"))), "a b c"),
		pages("x/1 x/2 x/3 x/4")...)
	expect(t, run(t, group.Options{}, in...).outline(), "Pages: /a /b /c; X: /x/1 /x/2 /x/3 /x/4")
	expect(t, run(t, group.Options{By: group.ByNav}, in...).outline(), "Start: /b /a; End: /c; X: /x/1 /x/2 /x/3 /x/4")
}

func TestASidebarCountsBesideALargeReference(t *testing.T) {
	const guide, recipes = "f e d c b a", "l k j i h g"
	group1, group2, reference := "", "", ""
	for i := range 6 {
		group1, group2 = group1+item(strings.Fields(guide)[i]), group2+item(strings.Fields(recipes)[i])
		reference += fmt.Sprintf(" api/a%d api/b%[1]d api/c%[1]d", i)
	}
	menu := sidebar(branch("<b>Guide</b>", group1), branch("<b>Recipes</b>", group2))
	out := run(t, group.Options{}, append(pages(reference), withNavigation(t, menu, guide+" "+recipes)...)...)
	expect(t, strings.Join(slices.Compact(strings.Split(out.column(stream.Section), "; ")), "; "), "Guide; Recipes; API")
}

// A chapter is a path, a title and the path above it.
type chapter [3]string

// book joins its chapters by up, next and previous links.
func book(t *testing.T, chapters ...chapter) (records []stream.Record) {
	t.Helper()
	titles := map[string]string{}
	for i, c := range chapters {
		titles[c[0]] = c[1]
		var pager string
		if c[2] != "" {
			pager = fmt.Sprintf(`<a accesskey="u" href="/%s" title="%s">Up</a>`, c[2], titles[c[2]])
		}
		if i+1 < len(chapters) {
			pager += fmt.Sprintf(`<link rel="next" href="/%s">`, chapters[i+1][0])
		}
		if i > 0 {
			pager += fmt.Sprintf(`<link rel="prev" href="/%s">`, chapters[i-1][0])
		}
		records = append(records, extracted(t, c[0], c[1], pager, ""))
	}
	slices.SortFunc(records, func(a, b stream.Record) int { return strings.Compare(a.URL(), b.URL()) })
	return records
}

func TestUpAndNextLinks(t *testing.T) {
	in := book(t, chapter{"index.html", "Manual"}, chapter{"tut", "Part I. Tutorial", "index.html"},
		chapter{"start", "Chapter 1. Start", "tut"}, chapter{"install", "1.1. Install", "start"},
		chapter{"arch", "1.2. Design", "start"},
		chapter{"admin", "Part II. Administration", "index.html"}, chapter{"roles", "Roles", "admin"},
		chapter{"backup", "Backup", "admin"})
	expect(t, run(t, group.Options{}, in...).outline(),
		"Pages: /index.html; Tutorial: /tut /start /install /arch; Administration: /admin /roles /backup")
	// The part's own page was not read.
	expect(t, run(t, group.Options{}, in[1:]...).outline(),
		"Pages: /index.html; Tutorial: /tut /start /install /arch; Administration: /roles /backup")
}

func TestReleaseNotesDoNotHoldTheChaptersThatTheyList(t *testing.T) {
	in := book(t, chapter{"", "Manual"}, chapter{"commands", "Commands"}, chapter{"add", "Add", "commands"},
		chapter{"modules", "Modules"}, chapter{"find", "Find", "modules"}, chapter{"news", "News"},
		chapter{"v1", "Version 1", "news"})
	in[len(in)-1] = extracted(t, "v1", "Version 1", `<link rel="up" href="/news"><link rel="prev" href="/news">`,
		"<ul>"+strings.Repeat(item("commands")+item("modules"), 5)+"</ul>")
	expect(t, run(t, group.Options{}, in...).outline(),
		"Pages: /; Commands: /commands /add; Modules: /modules /find; News: /news /v1")
}

func TestContentsBySubjectBeatAnIndex(t *testing.T) {
	index := "<h2>Symbols</h2><dl><dd><ul>" + item("a") + item("b") + item("c") + item("d") + "</ul></dd></dl>"
	subjects := "<h2>Updated May 14, 2022</h2><ul>" + item("all") + "</ul><h2>Text</h2><ul>" + item("d") + item("a") +
		"</ul><h2>Time</h2><ul>" + item("c") + item("b") + "</ul>"
	in := append(withNavigation(t, "", "a b c d"), extracted(t, "all", "All", "", index),
		extracted(t, "lib", "Library", "", subjects))
	expect(t, run(t, group.Options{}, in...).outline(), "Text: /d /a; Time: /c /b; Other pages: /lib; Optional: /all")
}

func TestPagerAlone(t *testing.T) {
	in := book(t, chapter{"", "Book"}, chapter{"guide/z", "Z"}, chapter{"guide/a", "A"},
		chapter{"ch02-00", "2 Types"}, chapter{"ch02-01", "2.1 Numbers"}, chapter{"api/x", "X"})
	expect(t, run(t, group.Options{}, in...).outline(),
		"Pages: /; Guide: /guide/z /guide/a; Types: /ch02-00 /ch02-01; API: /api/x")
}

func TestCirclesLoseNoPage(t *testing.T) {
	in := book(t, chapter{"a", "A", "b"}, chapter{"b", "B", "a"}, chapter{"c", "C", "c"})
	expect(t, run(t, group.Options{}, in...).outline(), "A: /a /b; C: /c")
}

func TestBreadcrumbs(t *testing.T) {
	crumbs := func(name string) string {
		return `<ol class="breadcrumb"><li><a href="/">Acme</a></li><li>` + name + `</li><li>This page</li></ol>`
	}
	in := slices.Concat(withNavigation(t, "", "/"), withNavigation(t, crumbs("Billing"), "1 3"),
		withNavigation(t, crumbs("Accounts"), "2"))
	expect(t, run(t, group.Options{}, in...).outline(), "Pages: /; Billing: /1 /3; Accounts: /2")
}

func TestContentsPage(t *testing.T) {
	contents := "<h2>MAIN COMMANDS</h2><ul>" + item("push") + item("add") + "</ul><h2>Guides</h2><ul>" + item("faq") +
		item("cli") +
		"</ul><h2>See also</h2><ul>" + item("zzz") + "</ul>"
	in := append(withNavigation(t, "", "add cli faq push zzz"), extracted(t, "", "Acme", "", contents))
	expect(t, run(t, group.Options{}, in...).outline(), "Pages: / /zzz; Main commands: /push /add; Guides: /faq /cli")
}

func TestManyStraysGoLast(t *testing.T) {
	const placed = "t u v w x y z ta tb tc td te"
	var items []string
	for path := range strings.FieldsSeq(placed) {
		items = append(items, item(path))
	}
	menu := sidebar(branch("<b>One</b>", items[:6]...), branch("<b>Two</b>", items[6:]...))
	out := run(t, group.Options{}, append(pages("/ 1 2 3 4 5 6 7 8 9 10 11"), withNavigation(t, menu, placed)...)...)
	expect(t, out.outline(), "Pages: /; One: /t /u /v /w /x /y; Two: /z /ta /tb /tc /td /te; "+
		"Other pages: /1 /2 /3 /4 /5 /6 /7 /8 /9 /10 /11")
}

func TestLatestPostsAreNoSection(t *testing.T) {
	contents := "<h2>Fresh from the desk</h2><ul>" + item("blog/d") + item("blog/c") + item("blog/b") +
		item("blog/a") + "</ul>"
	in := append(withNavigation(t, "", "blog/a blog/b blog/c blog/d about"), extracted(t, "", "Acme", "", contents))
	expect(t, run(t, group.Options{}, in...).outline(), "Pages: / /about; Blog: /blog/d /blog/c /blog/b /blog/a")
}

func TestUsersFieldsWin(t *testing.T) {
	menu := sidebar(branch("<b>Start</b>", item("a"), item("b"), item("c")),
		branch("<b>End</b>", item("d"), item("privacy")))
	in := withNavigation(t, menu, "a b c d privacy")
	for i := range 3 {
		in[i] = in[i].WithText(stream.Title, "Mine | Acme")
	}
	in[3] = in[3].WithText(stream.Notes, "My notes").WithJSON("rank", 7)
	in[4] = in[4].WithText(stream.Section, "Trust")
	out := run(t, group.Options{}, in...)
	expect(t, out.outline(), "Start: /a /b /c; End: /d; Trust: /privacy")
	expect(t, out.column(stream.Title), "Mine | Acme; Mine | Acme; Mine | Acme; Page d; Page privacy")
	expect(t, out[4].Text(stream.Notes)+" "+out[4].Raw("rank"), "My notes 7")
}

func TestABranchOfSmallGroupsStaysWhole(t *testing.T) {
	paths, entries := "start", ""
	for i := range 12 {
		single, first, second := fmt.Sprint("ui/s", i), fmt.Sprint("ui/a", i), fmt.Sprint("ui/b", i)
		paths += " " + single + " " + first + " " + second + " " + first + "x"
		entries += branch(fmt.Sprint("<b>Widget ", i, "</b>"), item(first), item(second), item(first+"x")) + item(single)
	}
	menu := sidebar(branch("<b>Guide</b>", item("start")), branch("<b>Widgets</b>", entries))
	sections := strings.Split(run(t, group.Options{}, withNavigation(t, menu, paths)...).column(stream.Section), "; ")
	expect(t, strings.Join(slices.Compact(sections), "; "), "Guide; Widgets")
}

func TestAGroupThatTheHomePageHeadsIsASection(t *testing.T) {
	menu := sidebar(branch(`<a href="/">Basics</a>`, item("b"), item("a")), branch("<b>Usage</b>", item("c")))
	in := append(withNavigation(t, menu, "a b c"), extracted(t, "", "Acme", menu, ""))
	expect(t, run(t, group.Options{}, in...).outline(), "Pages: /; Basics: /b /a; Usage: /c")
}

func TestASectionIsNotNamedForTheSitesRelease(t *testing.T) {
	menu := sidebar(branch("<b>Acme 1.7.0 documentation</b>", item("a")), branch("<b>Tools</b>", item("b"), item("c")))
	expect(t, run(t, group.Options{}, withNavigation(t, menu, "a b c")...).outline(), "Documentation: /a; Tools: /b /c")
}
