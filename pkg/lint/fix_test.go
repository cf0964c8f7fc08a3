package lint_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

const linkC = "- [C](https://ex.test/c)\n"

var fixCases = []struct{ name, before, after string }{
	{"bare URL", "*  https://ex.test/a_(b)  \n", "*  [https://ex.test/a_(b)](https://ex.test/a_%28b%29)  \n"},
	{"bare URL with notes", "- <https://ex.test/a>: one\n- https://ex.test/b - two",
		"- [https://ex.test/a](https://ex.test/a): one\n- [https://ex.test/b](https://ex.test/b): two"},
	{"separators", "- [A](/a) — one\n- [B](/b)  two\n  three\n- [C](/c) -v is loud\n- [D](/d)：四\n",
		"- [A](https://ex.test/a): one\n- [B](https://ex.test/b): two\n  three\n- [C](https://ex.test/c): -v is loud\n- " +
			"[D](https://ex.test/d): 四\n"},
	{"relative URL", "- [A]( <../a b> \"tip\")\n  - [B](b_(c))\n",
		"- [A]( <https://ex.test/a%20b> \"tip\")\n  - [B](https://ex.test/d/b_%28c%29)\n"},
	{"duplicate link", linkA + "- [Again](/a): notes\n  more\n" + linkB + "- https://ex.test/b", linkA + linkB},
	{"duplicate in a loose list", linkA + "\n" + linkA + "\n" + linkB, linkA + "\n" + linkB},
	{"duplicate at a section's start", linkA + "\n## More\n\n" + linkA + "\n" + linkB, linkA + "\n## More\n\n" + linkB},
	{"section of duplicates", linkA + "\n## More\n\n" + linkA + linkA + "\n## Last\n" + linkB,
		linkA + "\n## Last\n" + linkB},
	{"duplicate section", linkA + "\n## More\n\n" + linkB + "\ndocs\n---\n\n" + strings.TrimSpace(linkC),
		linkA + linkC + "\n## More\n\n" + linkB},
	{"three of a section", linkA + "\n## Docs\n\nProse.\n\n" + linkB + "\n## Docs\n## Docs\n" + linkC,
		linkA + "\nProse.\n\n" + linkB + linkC},
	{"first of two is empty", "## Docs\n\n" + linkA, linkA},
}

func TestFix(t *testing.T) {
	opts := lint.Options{BaseURL: "https://ex.test/d/"}
	for _, c := range fixCases {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			before := "\uFEFF" + strings.ReplaceAll(section+c.before, "\n", lineEnd)
			want := "\uFEFF" + strings.ReplaceAll(section+c.after, "\n", lineEnd)
			got, changes := lint.Fix(before, opts)
			if got != want || len(changes) == 0 {
				t.Errorf("%s: %d changes\ngot  %q\nwant %q", c.name, len(changes), got, want)
			}
			if again, changes := lint.Fix(got, opts); again != got || changes != nil {
				t.Errorf("%s: a second run gives %q", c.name, again)
			}
		}
	}
}

func TestFixLeavesWhatHasNoOneAnswer(t *testing.T) {
	known := lint.Options{BaseURL: "https://ex.test/"}
	for body, opts := range map[string]lint.Options{
		"- [A](/a)\n":                                      {},
		"- [B](/b)\n":                                      {BaseURL: known.BaseURL, Spec: lint.Spec21},
		"- [A](www.example.com/a)\n":                       known,
		"- https://ex.test/a.\n":                           known,
		"- Guide: https://ex.test/a\n":                     known,
		"- [A](https://ex.test/a)'s guide\n":               known,
		"- [A](https://ex.test/a) -\n":                     known,
		"- [A](https://ex.test/a), [B](/b)\n":              known,
		linkA + linkA + "  " + linkB:                       known,
		linkA + "- [A](https://ex.test/a): or [B](/b)\n":   known,
		linkA + "### Part\n" + linkB + "## Docs\n" + linkC: known,
		"```\n- https://ex.test/a\n```\n":                  known,
		linkA + "- https://ex.test/c\n## Docs\n- [A](/a) - notes\n": {
			BaseURL: known.BaseURL,
			Disable: []string{"not-a-link", "link-notes", "relative-url", "duplicate-link", "duplicate-section"},
		},
	} {
		if got, changes := lint.Fix(section+body, opts); got != section+body || changes != nil {
			t.Errorf("%q became %q", body, got)
		}
	}
}

func FuzzCheckAndFix(f *testing.F) {
	for _, c := range ruleCases {
		f.Add(c.file[:min(len(c.file), 500)])
	}
	for _, c := range fixCases {
		f.Add(section + c.before)
	}
	opts := lint.Options{BaseURL: "https://ex.test/d/"}
	f.Fuzz(func(t *testing.T, file string) {
		report := lint.Check(file, opts)
		for _, format := range []lint.Format{lint.Text, lint.JSON, lint.GitHub, lint.SARIF} {
			var out bytes.Buffer
			err := lint.Write(&out, format, report)
			if err != nil || strings.ContainsFunc(out.String(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Errorf("%s prints %q, %v", format, out.String(), err)
			}
		}
		if doc := llmstxt.Parse(file); report.OK && (doc.Title != report.Title || len(doc.Sections) != len(report.Sections)) {
			t.Errorf("the parser gives %+v, and the linter %+v", doc, report)
		}
		for _, section := range report.Sections {
			for _, link := range section.Links {
				if u, err := address.Parse(link.URL); err == nil && link.Resolved != "" && link.Resolved != u.String() {
					t.Errorf("%q resolves to %q, and not to %q", link.URL, link.Resolved, u)
				}
			}
		}
		checkFix(t, file, opts)
	})
}

func TestFixOnShuffledLines(t *testing.T) {
	lines := []string{
		"", "", "## Docs", "## docs", "## More", "\nDocs\n---", "### Part", "# Other", "Prose.", "> Quote.", "```", "<!--",
		"-->", "***", "*",
		"- [A](a)", "- [A](a) - notes", "* [B](b) notes", "1. [B](b)", "2. [C](c)", "- https://ex.test/d/a",
		"- <https://ex.test/d/(e)>",
		"- [E]((e))", "  - [A](a)", "\t- [D](d)", "   - [B](b)", "  more", "    code", "- text", "- [F](f",
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		file := section
		for range random.IntN(12) {
			file += lines[random.IntN(len(lines))] + "\n"
		}
		checkFix(t, file, lint.Options{BaseURL: "https://ex.test/d/"})
	}
}

func checkFix(t *testing.T, file string, opts lint.Options) {
	fixed, _ := lint.Fix(file, opts)
	if again, _ := lint.Fix(fixed, opts); again != fixed {
		t.Fatalf("one run gives %q, and a second %q", fixed, again)
	}
	if after := lint.Check(fixed, opts); after.Errors > lint.Check(file, opts).Errors {
		t.Fatalf("%q became %q, which has new errors: %v", file, fixed, after.Issues)
	}
	for _, words := range []string{"Prose.", "> Quote.", "### Part", "# Other", "    code", "- text"} {
		// Only a duplicate's own paragraph may go.
		if apart := "\n\n" + words; strings.Count(fixed, words) < strings.Count(file, apart) {
			t.Fatalf("%q became %q, which lacks %q", file, fixed, words)
		}
	}
}
