package llmstxt_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

func TestLinkStaysOneLink(t *testing.T) {
	for want, link := range map[string]llmstxt.Link{
		"- [Plans (2025) v1.2!](https://ex.test/p)": {Title: "Plans (2025) v1.2!", URL: "https://ex.test/p"},
		`- [# a&#93; b](https://ex.test/a%20b%29)`:  {Title: "# a]\nb", URL: "https://ex.test/a b)"},
		`- [A](/a): x ## New - \[B\](https://ex.test/)`: {Title: "A", URL: "/a",
			Notes: "x\n\n## New\n- [B](https://ex.test/)"},
		"- [https://ex.test/a_b](https://ex.test/a_b)": {Title: " ", URL: "https://ex.test/a_b", Notes: "\n"},
	} {
		if got := link.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestParseHandWrittenFile(t *testing.T) {
	const file = "\n\nThe *Site*\n===\n\nBase URL: https://ex.test/\n\n> One\nand `two`.\n\nProse.\n\n```\n## not a " +
		"section\n```\n\n" +
		"Docs\n---\n\nLeft out.\n\n* [`A`](<a b> \"tip\") – first\n  continued\n  + [B](b\\))\n* no link\n\n## Empty ##\n"
	want := llmstxt.Document{
		Title: "The Site", Summary: "One\nand `two`.",
		Details: "Base URL: https://ex.test/\n\nProse.\n\n```\n## not a section\n```",
		Sections: []llmstxt.Section{
			{Title: "Docs", Links: []llmstxt.Link{{Title: "A", URL: "a b", Notes: "first continued"}, {Title: "B", URL: "b)"}}},
			{Title: "Empty"},
		},
	}
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		if got := llmstxt.Parse("\uFEFF" + strings.ReplaceAll(file, "\n", lineEnd)); !reflect.DeepEqual(got, want) {
			t.Errorf("with %q:\ngot  %#v\nwant %#v", lineEnd, got, want)
		}
	}
}

func TestBuildArrangesSections(t *testing.T) {
	section := func(title string, urls ...string) llmstxt.Section {
		s := llmstxt.Section{Title: title}
		for _, url := range urls {
			s.Links = append(s.Links, llmstxt.Link{Title: "T", URL: url})
		}
		return s
	}
	doc := llmstxt.Document{Title: "Site", Sections: []llmstxt.Section{
		section("Optional", "old", "a"), section("Install", "a"), section("Empty"),
		section("Dashboard", "mailto:a@ex.test"), section("install", "/b", "https://EX.test/demo/a"),
	}}
	const want = "# Site\n\n## Install\n\n- [T](https://ex.test/demo/a)\n- [T](https://ex.test/b)\n\n" +
		"## Dashboard\n\n- [T](mailto:a@ex.test)\n\n## Optional\n\n- [T](https://ex.test/demo/old)\n"
	if got, err := llmstxt.Build(doc, "https://me:secret@ex.test/demo"); got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if doc.Sections[1].Links[0].URL != "a" {
		t.Error("Build changed its argument")
	}
	if _, err := llmstxt.Build(doc, "ftp://ex.test"); !errors.Is(err, fault.InvalidURL) {
		t.Errorf("got %v for a site that is not on the web", err)
	}
}

func TestValidateListsEveryProblem(t *testing.T) {
	err := llmstxt.Document{
		Details:  "Intro\n\n### Usage",
		Sections: []llmstxt.Section{{Links: []llmstxt.Link{{Title: "A"}, {URL: "https://"}}}},
	}.Validate()
	want := []string{
		"name: it is missing, and llms.txt needs one for its H1",
		`details: "### Usage" is a heading, and none may come before the sections`,
		"sections[0].title: it is empty",
		"sections[0].links[0].url: it is empty",
		"sections[0].links[1].url: it has no host",
	}
	if failure, ok := errors.AsType[*fault.Error](err); !ok || failure.Kind != fault.Config ||
		!reflect.DeepEqual(failure.Details, want) {
		t.Errorf("got %v", err)
	}
}

func TestValidateDetails(t *testing.T) {
	for details, want := range map[string]string{
		"```sh\n# a comment\n```": "",
		"- one\n- two\n\n---":     "",
		"Usage\n---":              "is a heading",
		"```\nopen":               "never closed",
		"<!-- open":               "never closed",
		"Base URL: docs/":         "base URL",
	} {
		err := llmstxt.Document{Title: "Site", Details: details}.Validate()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("details %q: got %v, want %q", details, err, want)
		}
	}
}
