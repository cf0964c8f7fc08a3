package llmstxt_test

import (
	"bytes"
	"flag"
	"html"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

func TestMain(m *testing.M) {
	// The command line, which is read after this, can ask for another seed and more.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var pieces = []string{
	" ", " ", "\n", "\n\n", "\r", "\t", "\u00a0", "a", "b_c", "é", "1", "1.", ":", "!", "|", "=", "-", "+", "#", "##",
	">", "\"",
	"*", "**", "_", "__", "~", "~~", "`", "``", "```", "\\", "[", "]", "(", ")", "](", "]:", "[x](y)", "<", "<b>",
	"<!--", "-->",
	"@", "<1@x.y>", "&", "&amp;", "&#35;", ";", "%", "€", "\x00", "\xff", "---", "Base URL: x",
}

func text() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12),
		func(parts []string) string { return strings.Join(parts, "") })
}

func document() *rapid.Generator[llmstxt.Document] {
	title := text().Filter(func(s string) bool { return plaintext.Line(s) != "" })
	link := rapid.Custom(func(t *rapid.T) llmstxt.Link {
		return llmstxt.Link{Title: title.Draw(t, "title"), URL: "https://ex.test/" + text().Draw(t, "path"),
			Notes: text().Draw(t, "notes")}
	})
	section := rapid.Custom(func(t *rapid.T) llmstxt.Section {
		return llmstxt.Section{Title: title.Draw(t, "title"), Links: rapid.SliceOfN(link, 1, 2).Draw(t, "links")}
	})
	return rapid.Custom(func(t *rapid.T) llmstxt.Document {
		return llmstxt.Document{
			Title: title.Draw(t, "title"), Summary: text().Draw(t, "summary"),
			Details: rapid.SampledFrom([]string{"", "Prose.", "- one\n- two", "    code", "```\n## code\n```"}).Draw(t,
				"details"),
			Sections: rapid.SliceOfN(section, 0, 2).Draw(t, "sections"),
		}
	})
}

// tidied returns doc with its white space and URLs as the writer spells them.
func tidied(doc llmstxt.Document) llmstxt.Document {
	tidy := llmstxt.Document{Title: plaintext.Line(doc.Title), Summary: plaintext.Lines(doc.Summary), Details: doc.Details}
	for _, section := range doc.Sections {
		var links []llmstxt.Link
		for _, link := range section.Links {
			url := markdown.UnescapeDestination(gfm.Destination(link.URL))
			links = append(links, llmstxt.Link{Title: plaintext.Line(link.Title), URL: url, Notes: plaintext.Line(link.Notes)})
		}
		tidy.Sections = append(tidy.Sections, llmstxt.Section{Title: plaintext.Line(section.Title), Links: links})
	}
	return tidy
}

type failer interface{ Fatalf(string, ...any) }

func checkRoundTrip(t failer, doc llmstxt.Document) {
	file := doc.String()
	if got, want := llmstxt.Parse(file), tidied(doc); !reflect.DeepEqual(got, want) {
		t.Fatalf("%s\ngot  %#v\nwant %#v", file, got, want)
	}
	if report := lint.Check(file, lint.Options{}); !report.OK {
		t.Fatalf("%s\n%v", file, report.Issues)
	}
}

var (
	gfmReader = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	tags      = regexp.MustCompile(`<(\w+|!--)[^>]*>`)
)

func render(markdown string) string {
	var out bytes.Buffer
	_ = gfmReader.Convert([]byte(markdown), &out) // a buffer cannot fail
	return out.String()
}

// checkWithFullParser asks goldmark, inlines and all, what the file shows.
func checkWithFullParser(t failer, doc llmstxt.Document) {
	doc.Details = ""
	page := render(doc.String())
	wantTags, wantText := []string{"h1"}, []string{doc.Title + "</h1>"}
	for _, section := range doc.Sections {
		wantTags, wantText = append(wantTags, "h2", "ul"), append(wantText, section.Title+"</h2>")
		for _, link := range section.Links {
			wantTags, wantText = append(wantTags, "li", "a"), append(wantText, link.Title+"</a>")
		}
	}
	var gotTags []string
	for _, tag := range tags.FindAllStringSubmatch(page, -1) {
		if !slices.Contains([]string{"blockquote", "p", "code", "em", "strong", "del"}, tag[1]) {
			gotTags = append(gotTags, tag[1])
		}
	}
	if !slices.Equal(gotTags, wantTags) || strings.Count(page, "<blockquote>") > 1 {
		t.Fatalf("%s\nshows %s", doc, page)
	}
	for _, want := range wantText {
		end := strings.LastIndex(want, "</")
		if !strings.Contains(html.UnescapeString(page), ">"+plaintext.Line(want[:end])+want[end:]) {
			t.Fatalf("%s\nshows %s\nwithout %q", doc, page, want)
		}
	}
}

func checkInline(t failer, text string) {
	want := "<p>" + plaintext.Line(text) + "</p>\n"
	page := render(gfm.Inline(text))
	if plaintext.Line(text) != "" && (html.UnescapeString(page) != want || strings.Count(page, "<") != 2) {
		t.Fatalf("%q is written %q, which shows %q", text, gfm.Inline(text), page)
	}
}

func TestWhatIsWrittenParsesBackAndLints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRoundTrip(t, document().Draw(t, "document")) })
}

func TestTextNeverBecomesMarkup(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkWithFullParser(t, document().Draw(t, "document"))
		checkInline(t, text().Draw(t, "inline"))
	})
}

func FuzzWrite(f *testing.F) {
	f.Add("Plans [2025] *new*", "Run `make`.\n\n# Not <b>a</b> heading", "a b)&copy;")
	f.Fuzz(func(t *testing.T, title, prose, path string) {
		if plaintext.Line(title) == "" {
			return
		}
		links := []llmstxt.Link{{Title: title, URL: "https://ex.test/" + path, Notes: prose}}
		doc := llmstxt.Document{Title: title, Summary: prose, Sections: []llmstxt.Section{{Title: title, Links: links}}}
		checkRoundTrip(t, doc)
		checkWithFullParser(t, doc)
		checkInline(t, prose)
	})
}
