package group_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// The first title is the home page's. The first wanted one is the site's name.
func TestNameAndTitles(t *testing.T) {
	for titles, want := range map[string]string{
		"Home | Acme; A | Acme; B - C | Acme":                "Acme; Home; A; B - C",
		"Acme: Start; Acme: A; Acme: B":                      "Acme; Start; A; B",
		"Acme; Acme » A; Acme » B":                           "Acme; Heading of /; A; B",
		"Acme | Fast widgets; A | Acme; B · Acme":            "Acme; Acme; A; B",
		"Acme | Fast widgets; About | Acme":                  "Acme; Acme; About",
		"Acme; A | Docs | Acme; B | Docs | Acme":             "Acme; Heading of /; A; B",
		"3 Docs; io — I/O — Py 3 Docs; A — Py 3 Docs":        "Py 3 Docs; Heading of /; io — I/O; A",
		"Index (Tool Book); A (Tool Book); f(x) (Tool Book)": "Tool Book; Heading of /; A; f(x)",
		"Acme - Fast widgets; About; Prices":                 "Acme - Fast widgets; Acme - Fast widgets; About; Prices",
		"Jo Smith; Tutorial: A; Tutorial: B":                 "Jo Smith; Jo Smith; Tutorial: A; Tutorial: B",
		"Widget Co; Add (Linux); Remove (Linux)":             "Widget Co; Widget Co; Add (Linux); Remove (Linux)",
		"Example Site; Docs - A; Docs - B":                   "Example Site; Example Site; A; B",
		"Acme Docs; A | Acme; B | Acme":                      "Acme; Acme Docs; A; B",
		"Acme Home; A | Acme; B | Acme":                      "Acme; Acme Home; A; B",
		"Build faster apps; A | Acme; B | Acme":              "Acme; Acme; A; B",
		"Plan. Build. Ship. | Acme; A | Acme; B | Acme":      "Acme; Acme; A; B",
		"Welcome to Acme!":                                   "Acme; Welcome to Acme!",
		"Acme |":                                             "Acme; Acme |",
		"Acme Home Page":                                     "Acme; Acme Home Page",
		"Home - Acme":                                        "Acme; Home",
		"git(1); git-add(1); git-am(1)":                      "git; git(1); git-add(1); git-am(1)",
		"Acme; Acme; Acme":                                   "Acme; Heading of /; Heading of /1; Heading of /2",
		"Acme; ; Plans (2025) v1.2!":                         "Acme; Acme; Heading of /1; Plans (2025) v1.2!",
		"Acme; Error: A; Error: B; C; D":                     "Acme; Acme; Error: A; Error: B; C; D",
	} {
		var in []stream.Record
		for i, title := range strings.Split(titles, "; ") {
			in = append(in, page(strings.TrimPrefix(fmt.Sprint(i), "0"), title))
		}
		out := runSite(t, stream.Site{URL: root}, group.Options{}, in...)
		expect(t, out[0].Site().Name+"; "+out.column(stream.Title), want)
	}
}

func TestALargeReferenceDoesNotNameTheSite(t *testing.T) {
	for _, homeTitle := range []string{"Acme", "Acme | Acme"} {
		in := []stream.Record{page("", homeTitle), page("a", "A | Acme"), page("b", "B | Acme")}
		for i := range 10 {
			in = append(in, page(fmt.Sprint("api/", i), fmt.Sprintf("Class%d | acme-core", i)))
		}
		expect(t, runSite(t, stream.Site{URL: root}, group.Options{}, in...)[0].Site().Name, "Acme")
	}
}

func TestHeadPrecedence(t *testing.T) {
	home := page("", "Title", stream.SiteName, "Page's", stream.Description, "Said in its record.")
	head := stream.Home{Title: "Other", SiteName: "Head's", Description: "Said at the start."}
	asked := stream.Site{URL: root, Home: head, Name: "Asked", Summary: "Asked for.", Details: "Kept."}
	for want, out := range map[string]result{
		"Title, All about / here., ":    runSite(t, stream.Site{URL: root}, group.Options{}, page("", "Title")),
		"Page's, Said in its record., ": runSite(t, stream.Site{URL: root}, group.Options{}, home),
		"Head's, Said at the start., ":  runSite(t, stream.Site{URL: root, Home: head}, group.Options{}, page("a", "A")),
		"Asked, Asked for., Kept.":      runSite(t, asked, group.Options{}, home),
		"Flag, Two\nlines, Kept.":       runSite(t, asked, group.Options{Name: "Flag", Summary: "Two\nlines"}, home),
		"ex.test, , ":                   runSite(t, stream.Site{URL: root}, group.Options{}, page("a", "A")),
	} {
		got := out[0].Site()
		expect(t, got.Name+", "+got.Summary+", "+got.Details, want)
	}
}

func TestTitleSuffix(t *testing.T) {
	out := run(t, group.Options{TitleSuffix: " (beta)"},
		page("a", "A (beta)"), page("b", "B (beta) notes"), page("c", "C:  (beta)"), page("d", "D"), page("e", "E"))
	expect(t, out.column(stream.Title), "A; B (beta) notes; C; D; E")
}

func TestEqualTitlesAreToldApart(t *testing.T) {
	same := func(path, heading string) stream.Record {
		return page(path, "Setup", stream.Heading, stream.TextField(heading))
	}
	others := pages("docs/1 docs/2 docs/3 docs/4 other/5")
	out := run(t, group.Options{}, append([]stream.Record{
		same("docs/go/setup", "Setup"), same("docs/rust/setup", "Setup"),
		same("docs/x", "Setup on Linux"), same("blog/setup", "Setup"),
	}, others...)...)
	expect(t, out[1:4].column(stream.Title), "Setup (go); Setup (rust); Setup on Linux")
	expect(t, out[9].Text(stream.Title), "Setup")
}

func TestNotes(t *testing.T) {
	long := stream.TextField(strings.TrimSpace(strings.Repeat("Own words. ", 30)))
	out := run(t, group.Options{},
		page("", "Home", stream.Description, "Site-wide."), page("a", "A", stream.Description, "Site-wide."),
		page("b", "B", stream.Description, " Two\nlines. "), page("c", "Same", stream.Description, "Same"),
		page("d", "D", stream.Description, long))
	expect(t, out.column(stream.Notes),
		"Site-wide.; All about /a here.; Two lines.; All about /c here.; "+string(long[:296]))
}

func TestKeywordsAreNoNotes(t *testing.T) {
	out := run(t, group.Options{},
		page("a", "Views", stream.Description, "Acme, API, Views"),
		page("b", "Forms", stream.Description, "About Forms"))
	expect(t, out.column(stream.Notes), "All about /a here.; About Forms")
}

func TestBoilerplateLeavesTextAndNotes(t *testing.T) {
	const footer = "\n\nTell us what you think of this page."
	var in []stream.Record
	code := "```\n" + strings.Repeat("code ", 200) + "\n```"
	for _, own := range []string{"Alpha does one thing.", "Beta does another thing.", code} {
		text := "# T\n\nThese pages are a draft.\n\n## Description\n\n" + own + footer
		in = append(in, page(own[:1], own[:1]).WithText(stream.Markdown, text))
	}
	out := run(t, group.Options{}, in...)
	expect(t, out[1].Text(stream.Markdown), "# T\n\n## Description\n\nAlpha does one thing.")
	expect(t, out.column(stream.Notes), "Alpha does one thing.; Beta does another thing.; ")
}

func TestDuplicates(t *testing.T) {
	canonical := func(path, to string) stream.Record { return page(path, path).WithText(stream.Canonical, to) }
	text := func(path, markdown string) stream.Record {
		return page(path, path, stream.Markdown, stream.TextField(markdown))
	}
	long := strings.Repeat("The same words. ", 20)
	for want, in := range map[string][]stream.Record{
		"Pages: /; skip duplicate: /index.html /?utm_source=x": pages("/ index.html ?utm_source=x"),

		"Pages: /new; skip duplicate: /old": {canonical("old", root+"new"), canonical("new", root+"new")},
		"Pages: / /a /b":                    {canonical("", root), canonical("a", root), canonical("b", root)},
		"Pages: /a /b /c": {
			canonical("a", root+"c"), canonical("b", root+"c"), canonical("c", root+"c"),
		},
		"Pages: /d /e": {canonical("d", "file:///x.html"), canonical("e", "file:///x.html")},
		"Pages: /f /g": {canonical("f", root+"g"), canonical("g", root+"f")},
		"Pages: /; skip duplicate: /copy": {
			text("copy", long+"[x]("+root+"copy#x)"), text("", long+"[x]("+root+"#x)"),
		},
		"Pages: /h /i": {text("h", "Coming soon."), text("i", "Coming soon.")},
	} {
		expect(t, run(t, group.Options{}, in...).outline(), want)
	}
}

func TestATwinGivesWayToItsPage(t *testing.T) {
	for original, twin := range map[string]string{
		"a.html": "a.md", "b.html": "b.html.md", "c": "c.md", "d/": "d.md", "e/": "e/index.md",
	} {
		for heading, want := range map[stream.TextField]string{"Install": "/" + twin, "Something else": ""} {
			out := run(t, group.Options{},
				page(twin, "Twin", stream.Heading, heading), page(original, "Page", stream.Heading, "Install"))
			_, skipped, _ := strings.Cut(out.outline(), "skip duplicate: ")
			expect(t, skipped, want)
		}
	}
}

func TestASentenceIsStockOnlyUnderDifferentTitles(t *testing.T) {
	const shared, own = "This chapter shows how the program is installed.", "Each product has a licence key of its own"
	for want, sameTitle := range map[string]bool{shared: true, own: false} {
		records := pages("/a /b /c /d /e /f /g")
		for _, product := range []string{"kiln", "loom", "mill", "pump", "vane"} {
			title := "Install"
			if !sameTitle {
				title += " the " + product
			}
			records = append(records, page("/"+product+"/install", title).
				WithText(stream.Markdown, shared+"\n\n"+own+", as the "+product+" shows."))
		}
		if notes := run(t, group.Options{}, records...).column(stream.Notes); strings.Count(notes, want) != 5 {
			t.Errorf("with one title %v: %s", sameTitle, notes)
		}
	}
}
