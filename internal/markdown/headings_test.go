package markdown

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

func TestDemote(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"each level":          {"# a\n## b\n#### c\n##### d\n###### e", "### a\n#### b\n###### c\n###### d\n###### e"},
		"not headings":        {"#a\n\n####### b\n\n    # c\n\n\\# d", "#a\n\n####### b\n\n    # c\n\n\\# d"},
		"empty heading":       {"#\n> #", "###\n> ###"},
		"code":                {"```sh\n# a\n```\n# b", "```sh\n# a\n```\n### b"},
		"longer fence":        {"````\n```\n# a\n````\n# b", "````\n```\n# a\n````\n### b"},
		"code in a list":      {"- a\n\n  ```\n  # b\n  ```\n\n  # c", "- a\n\n  ```\n  # b\n  ```\n\n  ### c"},
		"code span":           {"```a```\n# b", "```a```\n### b"},
		"quote and list":      {"> ## a\n\n1. # b", "> #### a\n\n1. ### b"},
		"underlined":          {"a\nb\n===\n\n> c #\n> ---\n\n---", "### a b\n\n> #### c # #\n\n---"},
		"rule under a table":  {"| a |\n|---|\n| b |\n---", "| a |\n|---|\n| b |\n---"},
		"HTML block":          {"<pre>\n\n# a\n</pre>\n\n# b", "<pre>\n\n# a\n</pre>\n\n### b"},
		"open fence":          {"# a\n~~~~go\n# b", "### a\n~~~~go\n# b\n~~~~"},
		"open indented fence": {" ```\n\n# a", " ```\n\n# a\n```"},
		"fence ends its list": {"- ```\n  a\n# b", "- ```\n  a\n### b"},
		"open comment":        {"a\n\n<!-- b\n\n# c", "a\n\n<!-- b\n\n# c\n-->"},
		"open script":         {"<script>\nb", "<script>\nb\n</script>"},
	} {
		if got := DemoteHeadings(c.text, 2); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

var (
	prefixes = []string{"", "", "", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "1. ", "  - ", "> - ", "* "}
	bodies   = []string{
		"", "", "", "text", "more text", "# one", "## two", "##### five", "#", "#no", "```", "```go", "````", "~~~", "``` `",
		"===", "---", "-", "<div>", "</div>", "<pre>", "</pre>", "<!--", "-->", "<?", "<!X", "<![CDATA[", "| a |", "|---|",
		"***",
	}
	headingTag = regexp.MustCompile(`</?h[1-6]>`)
	reader     = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithUnsafe()))
)

func toHTML(t *testing.T, markdown string) string {
	var out bytes.Buffer
	if err := reader.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func randomText(random *rand.Rand, bodies []string) string {
	var lines []string
	for range 1 + random.IntN(9) {
		lines = append(lines, prefixes[random.IntN(len(prefixes))]+bodies[random.IntN(len(bodies))])
	}
	return strings.Join(lines, "\n")
}

// TestAgreesWithAFullParse checks the result against goldmark in its stock set-up.
func TestAgreesWithAFullParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := randomText(random, bodies)
		got, closed := DemoteHeadings(text, 2), IsClosed(text)
		if closed != strings.HasSuffix(toHTML(t, text+"\n\n## next\n"), "<h2>next</h2>\n") {
			t.Fatalf("%q: IsClosed is %v", text, closed)
		}
		if !strings.HasSuffix(toHTML(t, got+"\n\n## next\n"), "<h2>next</h2>\n") {
			t.Fatalf("%q swallows the next heading", got)
		}
		if strings.Count(got, "\n") < strings.Count(text, "\n") || !closed {
			continue // an underline has gone, and with it what the next line was read in the light of
		}
		want := headingTag.ReplaceAllStringFunc(toHTML(t, text), func(tag string) string {
			level := int(tag[len(tag)-2] - '0')
			return tag[:len(tag)-2] + strconv.Itoa(min(level+2, deepestLevel)) + ">"
		})
		if have := toHTML(t, got); have != want {
			t.Fatalf("%q became %q, which reads as\n%s\nand not as\n%s", text, got, have, want)
		}
	}
}

func BenchmarkDemote(b *testing.B) {
	text := strings.Repeat("## Title\n\n"+strings.Repeat("Some words and `code`. ", 12)+
		"\n\n- one\n- two\n\n```py\n# note\nx = 1\n```\n\n", 100)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		DemoteHeadings(text, 2)
	}
}
