package markdown

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// shortcutText is mostly of the lines that the shortcuts take, with those that could mislead them between.
func shortcutText(random *rand.Rand) string {
	more := []string{
		"",
		"",
		"",
		"",
		"",
		"[a](b) c",
		"`[a](b)`",
		"`a",
		"**a** [b](#c)",
		"* *",
		"## [a](b) #",
		"#  a",
		"é  ",
		"[a]",
		"[a]: b",
		"[^1]: [a](b)",
		"[^1]",
		`<a href="b">`,
		`<a id="a"></a>[b](c)`,
		"a | [b](c)",
		":-|-",
		"\\",
		"{a}",
		"-- a",
	}
	var parts []string
	for range 1 + random.IntN(3) {
		parts = append(parts, randomText(random, slices.Concat(bodies, more)), more[random.IntN(len(more))])
	}
	return strings.Join(parts, []string{"\n", "\n\n"}[random.IntN(2)])
}

func TestShortcutsAgreeWithAParseOfTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 150000 {
		text := shortcutText(random)
		if strings.Contains(text, "\t") {
			continue // after one, goldmark's offsets overshoot by as much as the text allows
		}
		all := slices.Collect(parseBlocks(text, false))
		if got := slices.Collect(Blocks(text)); !slices.Equal(got, all) {
			t.Fatalf("%q has the blocks\n%+v, want\n%+v", text, got, all)
		}
		headings := slices.DeleteFunc(all, func(block Block) bool { return block.Kind != Heading })
		if got := Headings(text); !slices.Equal(got, headings) {
			t.Fatalf("%q has the headings\n%+v, want\n%+v", text, got, headings)
		}
		if want, _ := RewriteLinks(text, strings.ToUpper, false); MapLinks(text, strings.ToUpper) != want {
			t.Fatalf("%q became %q, want %q", text, MapLinks(text, strings.ToUpper), want)
		}
	}
}

func TestALongListIsParsedInStretches(t *testing.T) {
	text := strings.Repeat("- [a](b)\n  - c\n", longStretch)
	for s := range stretches(text) {
		if len(s.Of(text)) > 2*longStretch {
			t.Fatalf("a stretch has %d bytes", len(s.Of(text)))
		}
	}
	if !slices.Equal(slices.Collect(Blocks(text)), slices.Collect(parseBlocks(text, false))) {
		t.Error("the stretches have other blocks than the whole")
	}
}

func BenchmarkOutline(b *testing.B) {
	text := strings.Repeat("## Title\n\n"+strings.Repeat("Some words and `code`.\n\n", 4)+
		"- one\n- two\n\n```py\n# note\nx = 1\n```\n\n", 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for range Outline(text) {
			continue
		}
	}
}
