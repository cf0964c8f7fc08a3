package lint_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/lint"
)

const (
	head    = "# Site\n\n> Summary.\n\n"
	section = head + "## Docs\n\n" // its first item is on line 7
	linkA   = "- [A](https://ex.test/a)\n"
	linkB   = "- [B](https://ex.test/b)\n"
)

// brief spells issues as "rule line:column, …".
func brief(issues []lint.Issue) string {
	var parts []string
	for _, issue := range issues {
		parts = append(parts, fmt.Sprintf("%s %d:%d", issue.Rule, issue.Line, issue.Column))
	}
	return strings.Join(parts, ", ")
}

var ruleCases = []struct{ name, file, want, says string }{
	{"clean", section + linkA, "", ""},
	{"byte order mark", "\uFEFF" + head, "", ""},
	{"empty", "", "h1-first 1:1", "empty"},
	{"blank", " \n\t\n", "h1-first 1:1", "empty"},
	{"prose first", "Hello\n\n" + head, "h1-first 1:1", "a paragraph"},
	{"H2 first", "## Docs\n" + linkA, "h1-first 1:1", "an H2"},
	{"no space in H1", "#Site\n", "h1-first 1:1", "plain space"},
	{"indented H1", "    # Site\n", "h1-first 1:5", "indented"},
	{"invisible start", "\u200b# Site\n", "h1-first 1:1", `\u200b`},
	{"front matter", "---\nlayout: none\n---\n" + head, "h1-first 1:1", "front matter"},
	{"empty H1", "#\n\n> Summary.\n", "h1-empty 1:1", ""},
	{"second H1", head + "Other\n===\n", "multiple-h1 5:1", "line 1"},
	{"H3 in the top", head + "### Usage\n", "heading-level 5:1", "2.1 allows"},
	{"H6 in a section", section + "###### More\n" + linkA, "heading-level 7:1", "H6"},
	{"headings in fences", head + "```\n# a\n### b\n```\n\n~~~\n## c\n~~~\n", "", ""},
	{"empty H2", head + "##\n" + linkA, "section-title 5:1", ""},
	{"broken link", section + linkA + "- [B](https://ex.test/b c)\n", "link-syntax 8:3", "%20"},
	{"reference link", section + linkA + "- [B][b]\n", "link-syntax 8:3", "reference"},
	{"no name", section + "- [ ](https://ex.test/a)\n", "link-title 7:3", ""},
	{"tags as names", section + "- [<Image>](https://ex.test/a)\n## Docs<T>\n" + linkB, "", ""},
	{"no URL", section + "- [Éa]()\n", "link-url 7:8", ""},
	{"bad URLs", section + "- [A](https://)\n- [B](http://[x/)\n- [C](http://ex.test:99999/)\n- [D](<http://e x/>)\n",
		"invalid-url 7:7, invalid-url 8:7, invalid-url 9:7, invalid-url 10:8", "no host"},
	{"placeholder host", section + "- [A](https://<your-site>/a)\n", "invalid-url 7:7", "host"},
	{"odd but good URLs", section +
		"- [A](https://ex.test/100%)\n- [B](HTTPS://bücher.test/a_(b))\n- [C](<https://ex.test/a b> \"tip\")\n", "", ""},
	{"no summary", "# Site\n\nProse.\n\n> Late.\n", "summary 1:1", ""},
	{"only an H1", "# Site", "summary 1:1", ""},
	{"empty summary", "# Site\n>\n", "summary 1:1", ""},
	{"bare URL", section + linkB + "- https://ex.test/a\n", "not-a-link 8:3", "bare URL"},
	{"bold link", section + linkA + "- **[B](https://ex.test/b)**\n-\n", "not-a-link 8:3, not-a-link 9:1",
		"start with its link"},
	{"lists in the top", head + "- prose\n- [broken\n", "", ""},
	{"dash before notes", section + "- [A](https://ex.test/a) - notes\n", "link-notes 7:25", `"-"`},
	{"continued item", section +
		"- [A](https://ex.test/a): one\n  two\nthree\n\n  four\n  - five\n  ### six\n  ```\n  ## seven\n  ```\n", "", ""},
	{"nested link", section + "- Guides\n\t- [A](https://ex.test/a) - notes\n", "not-a-link 7:3", ""},
	{"opening paragraph", section + "Prose.\n\n" + linkA, "section-content 7:1", "2.1 allows"},
	{"other content", section + linkA + "\nProse.\n\n> Quote.\n\n```\ncode\n```\n<!-- comment -->\n",
		"section-content 9:1, section-content 11:1, section-content 13:1", "a paragraph"},
	{"pasted bullet", section + "• [A](https://ex.test/a)\n", "empty-section 5:1, section-content 7:1", `not "•"`},
	{"no bullet", section + "[A](https://ex.test/a): notes\n", "empty-section 5:1, section-content 7:1", `no "- "`},
	{"empty sections", section + "## More\n", "empty-section 5:1, empty-section 7:1", `"Docs"`},
	{"same section", section + linkA + "## DOCS\n" + linkB, "duplicate-section 8:1", "line 5"},
	{"same link", section + linkA + "## More\n- [B](https://EX.test:443/a)\n", "duplicate-link 9:7", "line 7"},
	{"same link by dots", section + linkA + "- [B](https://ex.test/b/../a)\n", "duplicate-link 8:7", ""},
	{"other links",
		section + linkA + "- [B](https://ex.test/a#b)\n- [C](https://ex.test/a?ref=c)\n- [D](https://ex.test/a/)\n", "", ""},
	{"relative", section + "- [A](/a)\n", "relative-url 7:7", "2.1 allows"},
	{"no scheme", section + "- [A](example.com/a)\n", "relative-url 7:7", `lacks "https://"`},
	{"base line", head + "Base URL: https://ex.test/d\n\n## Docs\n- [A](a)\n", "", ""},
	{"base line first", "# Site\n\nBase URL: https://ex.test/d\n\n> Summary.\n## Docs\n- [A](a)\n", "", ""},
	{"bad base line", head + "Base URL: /docs\n", "invalid-url 5:11", "base URL"},
	{"mailto", section + "- [A](mailto:a@ex.test)\n", "url-scheme 7:7", ""},
	{"password", section + "- [A](ftp://me:secret@ex.test/)\n", "url-scheme 7:7", `"ftp://ex.test/"`},
	{"at the size limit", head + strings.Repeat("é\n", (50_000-len(head))/2), "", ""},
	{"past the size limit", head + strings.Repeat("é", 50_001-len(head)), "too-large 1:1", "50001"},
	{"HTML with no head", "<div id=app></div>\n\n<script src=a.js></script>\n", "h1-first 1:1, html-document 1:1",
		"HTML page"},
	{"Markdown between tags", "<div>\n\n# Site\n\n> Summary\n\n</div>\n", "h1-first 1:1", "HTML"},
	{"HTML page", "<!-- x -->\n<!DOCTYPE html>\n<p>\n\n### a\n\n## b\n", "h1-first 1:1, html-document 1:1", "HTML page"},
}

func TestRules(t *testing.T) {
	for _, c := range ruleCases {
		t.Run(c.name, func(t *testing.T) {
			report := lint.Check(c.file, lint.Options{})
			if got := brief(report.Issues); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if c.says != "" &&
				!slices.ContainsFunc(report.Issues, func(i lint.Issue) bool { return strings.Contains(i.Message, c.says) }) {
				t.Errorf("no message says %q: %v", c.says, report.Issues)
			}
			for _, lineEnd := range []string{"\r\n", "\r"} {
				if other := lint.Check(strings.ReplaceAll(c.file, "\n", lineEnd), lint.Options{}); !reflect.DeepEqual(other,
					report) {
					t.Errorf("with %q: got %+v, want %+v", lineEnd, other, report)
				}
			}
			if second := lint.Check(c.file, lint.Options{Spec: lint.Spec2}); !reflect.DeepEqual(second, report) {
				t.Errorf("edition 2 gives %v", second.Issues)
			}
		})
	}
}

func TestEdition21DropsJustTheFindingsThatSaySo(t *testing.T) {
	for _, c := range ruleCases {
		want := slices.DeleteFunc(lint.Check(c.file, lint.Options{}).Issues, func(issue lint.Issue) bool {
			return strings.Contains(issue.Message, "2.1 allows")
		})
		if got := lint.Check(c.file, lint.Options{Spec: lint.Spec21}).Issues; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", c.name, got, want)
		}
	}
}

func TestOtherSpellingsGiveTheSameOutline(t *testing.T) {
	const clean = "# Site\n\n> Summary.\n\n## Docs\n\n- [A](https://ex.test/a): notes\n"
	want := lint.Check(clean, lint.Options{})
	for _, file := range []string{
		"Site\n====\n> Summary.\n\nDocs\n----\n* [A](https://ex.test/a): notes",
		" # Site #\n\n>Summary.  \n\n##\tDocs\n \n+ [A](https://ex.test/a):notes  \n\n\n",
		"# Site\n\n> Summary.\n\n## Docs\n\n- [A](https://ex.test/a) :\n  notes\n",
	} {
		if got := lint.Check(file, lint.Options{}); !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\ngot  %+v\nwant %+v", file, got, want)
		}
	}
}

func TestBaseOfRelativeLinks(t *testing.T) {
	const links = "\n\n## Docs\n- [A](a.md)\n"
	for _, c := range []struct{ top, option, want string }{
		{"", "", ""},
		{"", "https://me:secret@ex.test/d/llms.txt", "https://ex.test/d/a.md"},
		{"Base URL: https://ex.test/d", "", "https://ex.test/d/a.md"},
		{"Prose.\nBase URL: <https://ex.test/d/>", "", "https://ex.test/d/a.md"},
		{"> Quote.\nBase URL: https://ex.test", "", "https://ex.test/a.md"},
		{"Base URL: https://ex.test/d/", "http://localhost:8080", "http://localhost:8080/a.md"},
		{"```\nBase URL: https://ex.test/d/\n```", "", ""},
	} {
		if got := lint.Check(head+c.top+links, lint.Options{BaseURL: c.option}).Sections[0].Links[0].Resolved; got != c.want {
			t.Errorf("%q and %q: got %q, want %q", c.top, c.option, got, c.want)
		}
	}
}

func TestDisabledRulesAreNotCounted(t *testing.T) {
	report := lint.Check("# Site\n### More\n", lint.Options{Disable: []string{"heading-level", "dead-link"}}).
		WithIssues(lint.Issue{Rule: "dead-link", Severity: lint.Warning})
	if got := brief(report.Issues); got != "summary 1:1" || !report.OK || report.Errors != 0 || report.Warnings != 1 {
		t.Errorf("got %+v", report)
	}
}

func BenchmarkCheck(b *testing.B) {
	const size, mostLines = 10_000_000, 1_000_000
	var index strings.Builder
	for i := 0; index.Len() < size; i++ {
		fmt.Fprintf(&index, "- [Page %d](https://ex.test/guide/page-%[1]d.html): What page %[1]d is about\n", i)
	}
	b.Run("index", func(b *testing.B) { benchmark(b, section+index.String()) })
	for name, unit := range map[string]string{
		"brackets": "[", "ticks": "`a`` ", "bullets": "- ", "quotes": "\n>>>>>>>>>>>>>>>>>>>>", "blank": "\n", "lazy": "a\n",
		"items": "\n- a", "nested": "\n  - a", "headings": "\n## a", "markup": "\n- [*a* `b`](c)",
		"stars": "\n- [" + strings.Repeat("*a _b [", 70) + strings.Repeat("]", 70) + "](c)",
	} {
		times := size / len(unit)
		if strings.Contains(unit, "\n") {
			times = min(times, mostLines)
		}
		b.Run(name, func(b *testing.B) { benchmark(b, section+"- "+strings.Repeat(unit, times)) })
	}
}

func benchmark(b *testing.B, file string) {
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		lint.Check(file, lint.Options{})
	}
}
