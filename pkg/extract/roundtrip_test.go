package extract_test

import (
	"flag"
	"fmt"
	"html"
	"os"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/llmspipe/llmspipe/pkg/extract"
)

func TestMain(m *testing.M) {
	// The command line is parsed later, so it can ask for another seed or more checks.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var gfm = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList, extension.Footnote),
	goldmark.WithRendererOptions(goldhtml.WithUnsafe()))

func render(t *rapid.T, markdown string) string {
	var out strings.Builder
	if err := gfm.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), "<wbr>", "")
}

// pieces are bits of text that mean something in Markdown.
var pieces = []string{
	"a", "word", "é", "夜", "1", "1.", "2)", "*", "**", "_", "__", "~", "~~", "`", "```",
	"[", "]", "(", ")", "[x]", "[^1]", "!",
	"<", ">", "<b>", "</", "<!--", "<a@b.c>", "&", "&amp;", "#", "-", "--", "+", "=", "|", ":", `\`, `"`, ".", "€",
}

func drawWord(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 3).Draw(t, "word"), "")
}

// escapeAll makes Markdown that is nothing but the text.
func escapeAll(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '~' { // goldmark counts an escaped one into a run
			out.WriteString("&#126;")
			continue
		}
		if r < 0x7f && !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789 ", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// drawInline returns Markdown with no style inside another of its kind.
func drawInline(t *rapid.T, within string) string {
	parts := make([]string, rapid.IntRange(1, 3).Draw(t, "parts"))
	for i := range parts {
		kind := rapid.SampledFrom([]string{"t", "t", "c", "e", "s", "d", "l", "i"}).Draw(t, "inline")
		switch delimiter := map[string]string{"e": "_", "s": "**", "d": "~~"}[kind]; {
		case kind == "t" || strings.Contains(within, kind):
			parts[i] = escapeAll(drawWord(t))
		case kind == "c":
			parts[i] = "`````````` " + strings.NewReplacer("|", "", `\`, "").Replace("c"+drawWord(t)) + " ``````````"
		case kind == "l":
			target := rapid.SampledFrom([]string{"a", "a_(b)", "a?b=1&c=2#d", "a%20b"}).Draw(t, "target")
			parts[i] = "[" + drawInline(t, within+kind) + "](https://ex.test/" + target + ")"
		case kind == "i":
			parts[i] = "![i" + escapeAll(drawWord(t)) + "](https://ex.test/i.png)"
		default:
			parts[i] = delimiter + drawInline(t, within+kind) + delimiter
		}
	}
	return strings.Join(parts, " ")
}

func indent(text, first, rest string) string {
	return first + strings.ReplaceAll(text, "\n", "\n"+rest)
}

func drawBlocks(t *rapid.T, depth int) string {
	blocks := make([]string, rapid.IntRange(1, 3).Draw(t, "blocks"))
	for i := range blocks {
		blocks[i] = drawBlock(t, depth, i)
	}
	return strings.Join(blocks, "\n\n")
}

func drawBlock(t *rapid.T, depth, place int) string {
	kinds := []string{"text", "break", "heading", "code", "table", "quote", "list", "list"}
	if depth == 0 {
		kinds = kinds[:5]
	}
	switch rapid.SampledFrom(kinds).Draw(t, "block") {
	case "break":
		return drawInline(t, "") + "  \n" + drawInline(t, "")
	case "heading":
		return strings.Repeat("#", rapid.IntRange(2, 6).Draw(t, "level")) + " " + drawInline(t, "")
	case "code":
		return "~~~~~~~~" + rapid.SampledFrom([]string{"", "go", "c++"}).Draw(t, "language") + "\n" +
			drawWord(t) + "\n\n  " + drawWord(t) + "\n~~~~~~~~"
	case "table":
		return fmt.Sprintf("| %s | %s |\n| :-- | --: |\n| %s | %s |",
			drawInline(t, ""), drawInline(t, ""), drawInline(t, ""), drawInline(t, ""))
	case "quote":
		return indent(drawBlocks(t, depth-1), "> ", "> ")
	case "list":
		return drawList(t, depth, place)
	}
	return drawInline(t, "")
}

func drawList(t *rapid.T, depth, place int) string {
	marker := rapid.SampledFrom([]string{"-+*"[place:place+1] + " ", "1. ", "7) "}).Draw(t, "marker")
	isTight := rapid.Bool().Draw(t, "tight")
	items := make([]string, rapid.IntRange(1, 3).Draw(t, "items"))
	for i := range items {
		text := rapid.SampledFrom([]string{"", "", "[ ] ", "[x] "}).Draw(t, "box") + drawInline(t, "")
		if !isTight {
			text += "\n\n" + drawBlocks(t, depth-1) + "\n"
		} else if depth > 1 && rapid.Bool().Draw(t, "nested") {
			text += "\n- " + drawInline(t, "")
		}
		items[i] = indent(text, marker, strings.Repeat(" ", len(marker)))
	}
	return strings.Join(items, "\n")
}

func TestMarkdownComesBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := render(t, "# Title\n\n"+drawBlocks(t, 3))
		page, err := extract.FromHTML("<main>"+want+"</main>", pageURL, extract.Options{})
		if got := render(t, page.Markdown); err != nil || got != want {
			t.Fatalf("error %v\n%s\nwhich reads as\n%s\nwant\n%s", err, page.Markdown, got, want)
		}
	})
}

var touchingTags = []string{"", "", "em", "strong", "del", "sup", "code", `a href="https://ex.test/"`}

func drawText(t *rapid.T) string {
	return strings.ReplaceAll(html.EscapeString(drawWord(t)), "&#34;", "&quot;")
}

// drawTouching returns HTML whose styles start and end in mid-word, which Markdown's delimiters often cannot.
func drawTouching(t *rapid.T, within string) string {
	var out strings.Builder
	previous := ""
	for i := range rapid.IntRange(1, 4).Draw(t, "parts") {
		if i > 0 && rapid.IntRange(0, 3).Draw(t, "space") == 0 {
			out.WriteByte(' ')
		}
		tag := rapid.SampledFrom(touchingTags).Draw(t, "tag")
		name, _, _ := strings.Cut(tag, " ")
		switch {
		case tag == "" || tag == previous || strings.Contains(within, "<"+name+">"):
			out.WriteString(drawText(t))
			tag = ""
		case tag == "code":
			out.WriteString("<code>" + drawText(t) + "</code>")
		default:
			out.WriteString("<" + tag + ">" + drawTouching(t, within+"<"+name+">") + "</" + name + ">")
		}
		previous = tag
	}
	return out.String()
}

func TestTouchingStylesComeBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := "<p>" + drawTouching(t, "") + "</p>\n"
		markdown, err := extract.ToMarkdown(want, extract.MarkdownOptions{})
		if got := render(t, markdown); err != nil || got != want {
			t.Fatalf("error %v\n%s\nwhich reads as\n%swant\n%s", err, markdown, got, want)
		}
	})
}

func TestTextInsidePluginsStaysText(t *testing.T) {
	plugin := wrapping("sup", "<sup>", "</sup>")
	rapid.Check(t, func(t *rapid.T) {
		want := "<p>a " + drawText(t) + " <sup>" + drawTouching(t, "<sup>") + "</sup> " + drawText(t) + "</p>\n"
		markdown, err := extract.ToMarkdownWith(want, extract.MarkdownOptions{}, plugin)
		if got := render(t, markdown); err != nil || got != want {
			t.Fatalf("error %v\n%s\nwhich reads as\n%swant\n%s", err, markdown, got, want)
		}
	})
}
