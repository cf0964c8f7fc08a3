package group_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// converted returns a page that was HTML, with no menus.
func converted(path, title, text string) stream.Record {
	return page(path, title).WithText(stream.Markdown, text).WithRaw(string(stream.Generator), `""`)
}

// listed returns the paths of the pages that are kept.
func (r result) listed() string { return strings.ReplaceAll(r.column(stream.URL), root, "/") }

func TestOnlyPagesAreListed(t *testing.T) {
	const teaser = "# Blog\n\n## [Rye](" + root + "blog/rye)\n\nRye is slow."
	out := run(t, group.Options{},
		converted("google1a2b3c4d5e6f7a8b.html", "", "google-site-verification: google1a2b3c4d5e6f7a8b.html"),
		converted("_static/macros.html", "", "{% macro head() %} {% endmacro %}"),
		converted("talk/assets/player.html", "Keynote", "# Keynote\n\n1/N"),
		converted("tags/", "Tags", "# Tags"),
		converted("blog/page/2/", "Blog", teaser),
		converted("assets/logo", "Logo", "# Logo\n\nThe logo may be used by any of our users."),
		converted("templates", "Templates", "# Templates\n\nA template starts with {% block body %} here."),
		page("blog/rye", "Rye"))
	for _, path := range []string{"/assets/logo", "/templates", "/blog/rye"} {
		if got := out.listed(); !strings.Contains(got, path) || strings.Count(got, ";") != 2 {
			t.Errorf("listed %s, want three pages with %s among them", got, path)
		}
	}
}

func TestACopyIsKnownWhateverItsLinksToItself(t *testing.T) {
	text := strings.Repeat("The kiln climbs slowly. ", 10)
	out := run(t, group.Options{},
		converted("ch01.html", "Firing", text+"[Cool]("+root+"firing.html#cool)"),
		converted("firing.html", "Firing", text+"[Cool](#cool)"))
	expect(t, out.listed(), "/firing.html")
}

func TestATitleGivesWayToTheAuthorsWords(t *testing.T) {
	titled := func(path string, title, heading stream.TextField) stream.Record {
		return page(path, string(title), stream.Heading, heading)
	}
	out := run(t, group.Options{DefaultSection: "All"},
		titled("quick_start", "quick_start", "A quick start"), titled("keys", "Api keys", "API keys"),
		titled("one", "Course", "Clay"), titled("two", "Course", "Glaze"),
		titled("setup", "Setup", "Setup"), titled("step-1", "Setup", "Tutorial"), titled("step-2", "Firing", "Tutorial"),
		titled("demo/", "index", ""), titled("act", "The `act` call", "The act call"))
	expect(t, out.column(stream.Title),
		"A quick start; API keys; Clay; Glaze; Setup; Setup (Tutorial); Firing; Heading of /demo/; The act call")
}

func TestTheHomePageIsWhereTheRootsScriptLeads(t *testing.T) {
	home := stream.Home{URL: root, Title: "Redirecting"}
	out := runSite(t, stream.Site{URL: root, Home: home}, group.Options{},
		converted("", "Redirecting", "Redirecting to [1.0/]("+root+"1.0/)..."),
		converted("1.0/", "Kiln", "# Kiln\n\nKiln is a planner of firings."), page("1.0/a", "A"),
		page("2.0/", "Kiln"), page("2.0/a", "A"))
	expect(t, out[0].Site().Name+": "+out[0].Site().Summary, "Kiln: Kiln is a planner of firings.")
	expect(t, out.listed(), "/1.0/; /1.0/a")
}

func TestAVersionChosenByItsNumberIsInDoubt(t *testing.T) {
	for paths, isInDoubt := range map[string]bool{"1.0/a 2.0/a": true, "1.0/a stable/a": false} {
		var messages string
		run(t, group.Options{Warn: func(w fault.Warning) { messages += w.Message }}, pages(paths)...)
		if strings.Contains(messages, "2.0 has the highest number") != isInDoubt {
			t.Errorf("%s: got %q", paths, messages)
		}
	}
}

func TestAStubGoesWithTheOthersEvenIfItsLinkIsBroken(t *testing.T) {
	in := pages("a b c")
	for _, target := range []string{"a", "b", "c", "gone"} {
		text := "# Old " + target + "\n\nThis edition is gone. Read [the current one](" + root + target + ")."
		in = append(in, page("old/"+target, "Old "+target, stream.Markdown, stream.TextField(text)))
	}
	expect(t, run(t, group.Options{}, in...).outline(), "Pages: /a /b /c; skip generated: /old/a /old/b /old/c /old/gone")
}

func TestTheNotFoundPageOfAVersionIsLeftOut(t *testing.T) {
	out := run(t, group.Options{}, page("docs/latest/a", "A"), page("docs/latest/404.html", "404 - Not found"))
	expect(t, out.outline(), "Docs: /docs/latest/a; skip generated: /docs/latest/404.html")
}

func TestAScrapThatNoMenuHasIsOptional(t *testing.T) {
	in := append(withNavigation(t, sidebar(branch("<b>Guide</b>", item("a")), branch("<b>Use</b>", item("b"))), "a b"),
		navigated("parts/OvenSnippet", "Ovensnippet", `{"prev":""}`).
			WithText(stream.Markdown, "# Ovensnippet\n\n```\nfire()\n```"))
	expect(t, run(t, group.Options{}, in...).outline(), "Guide: /a; Use: /b; Optional: /parts/OvenSnippet")
}

func TestATitleThatIsAPathThroughTheMenuKeepsItsEnd(t *testing.T) {
	out := run(t, group.Options{}, page("a", "Acme > Use > Gas > A"), page("b", "Acme > Use > B"),
		page("c", "Acme > Build > C"), page("d", "Acme > D"), page("e", "Acme > E"))
	expect(t, out.column(stream.Title), "A; B; C; D; E")
}

func TestAnIndexHasManyInitialsAndNotOneManyTimes(t *testing.T) {
	withLinks := func(path, letters string) stream.Record {
		text := "# Index\n"
		for _, letter := range letters {
			text += fmt.Sprintf("\n- [%c](https://ex.test/%[1]c) stands for [a value](https://ex.test/a)", letter)
		}
		return page(path, "Index").WithText(stream.Markdown, text)
	}
	got := run(t, group.Options{}, page("a", "A"), withLinks("names", "ABCDEFGH"), withLinks("class", "TTTTTTTT"))
	expect(t, got.outline(), "Pages: /a /class; skip generated: /names")
}
