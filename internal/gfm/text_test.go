package gfm_test

import (
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

func expect(t *testing.T, name string, fn func(string) string, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := fn(in); got != want {
			t.Errorf("%s(%q) = %q, want %q", name, in, got, want)
		}
	}
}

func TestOrdinaryTextGetsNoBackslash(t *testing.T) {
	for _, text := range []string{
		"Plans (2025) v1.2!", "snake_case and more_snake_case", "C# and F#", "a * b * c", "*args, **kwargs",
		"_thread — threads", "Q&A", "AT&T; R&D", "&copyright;", "a < b > c", "x <= 1", `C:\Users\me`, "~/bin and ~/lib",
		"1.2 Install", "-v and --verbose", "#hashtag", "a | b", "日本語のページ", "50% off + more", "*.js and *.css",
	} {
		for name, fn := range map[string]func(string) string{
			"Inline": gfm.Inline, "Heading": gfm.Heading, "Label": gfm.Label, "Notes": gfm.Notes,
		} {
			expect(t, name, fn, map[string]string{text: text})
		}
	}
}

func TestInline(t *testing.T) {
	expect(t, "Inline", gfm.Inline, map[string]string{
		"# Title":              `\# Title`,
		"- item":               `\- item`,
		"1. First":             `1\. First`,
		"> quote":              `\> quote`,
		"---":                  `\---`,
		"[a]: https://ex.test": `\[a]: https://ex.test`,
		"see [a](b) or [c]":    `see \[a\](b) or [c]`,
		"Vec<T>":               `Vec\<T>`,
		"&amp; &#38;":          `\&amp; \&#38;`,
		"__init__":             `\_\_init\_\_`,
		"`code`":               "\\`code\\`",
		`ends in \`:            `ends in \\`,
		" a\r\n\tb\x1b[2J ":    "a b [2J",
		"caf\xe9":              "caf\uFFFD",
	})
}

func TestHeading(t *testing.T) {
	expect(t, "Heading", gfm.Heading, map[string]string{
		"Press #": `Press \#`, "##": `\##`, "# Title": "# Title", "1. First": "1. First", "a\n## b": "a ## b",
	})
}

func TestNotesKeepHarmlessMarkup(t *testing.T) {
	expect(t, "Notes", gfm.Notes, map[string]string{
		"Run `make <target>` and ``a ` b``": "Run `make <target>` and ``a ` b``",
		"**Start** here, _not_ *there*.":    "**Start** here, _not_ *there*.",
		"one ` tick":                        "one \\` tick",
		"2*3*4 and __init__":                `2\*3\*4 and \_\_init\_\_`,
		"<b>x</b> [y](z)":                   `\<b>x\</b> \[y\](z)`,
	})
}

func TestQuote(t *testing.T) {
	expect(t, "Quote", gfm.Quote, map[string]string{
		" \n":                   "",
		"One.\r\n\r\n## Two\n":  "> One.\n>\n> \\## Two",
		"`a\n<b>`":              "> \\`a\n> \\<b>\\`",
		"Title\n===":            "> Title\n> \\===",
		"    indented `code`\n": "> indented `code`",
	})
}

func TestDestination(t *testing.T) {
	expect(t, "Destination", gfm.Destination, map[string]string{
		"https://ex.test/a b_(c)":       "https://ex.test/a%20b_%28c%29",
		"https://ex.test/é%20?a=1&b=2":  "https://ex.test/é%20?a=1&b=2",
		"https://ex.test/?a&copy;\n<x>": "https://ex.test/?a&amp;copy;%0A%3Cx%3E",
	})
}

func TestPlain(t *testing.T) {
	expect(t, "Plain", markdown.Plain, map[string]string{
		"**Bold** `a\\*b` &amp; \\*":       `Bold a\*b & *`,
		"![logo](x.png) [Name](/) <b></b>": "logo Name",
		"snake_case\nnext":                 "snake_case next",
		"<https://ex.test>":                "https://ex.test",
	})
}

func BenchmarkHostileText(b *testing.B) {
	for _, unit := range []string{"[", "](", "<", "<1", "&", "*a ", "__a", "`` ` ", `\`} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				markdown.Unescape(gfm.Quote(text))
			}
		})
	}
}
