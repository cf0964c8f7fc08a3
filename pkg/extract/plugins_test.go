package extract_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// highlights is a plugin that writes <mark> as ==text==.
type highlights struct{}

func (highlights) Name() string { return "highlights" }

func (highlights) Init(c *converter.Converter) error {
	render := func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
		var content bytes.Buffer
		ctx.RenderChildNodes(ctx, &content, n)
		fmt.Fprintf(w, "==%s==", &content)
		return converter.RenderSuccess
	}
	c.Register.RendererFor("mark", converter.TagTypeInline, render, converter.PriorityStandard)
	return nil
}

func ExampleToMarkdownWith() {
	source := "<h2>A <mark>new <em>way</em></mark></h2>"
	markdown, err := extract.ToMarkdownWith(source, extract.MarkdownOptions{}, highlights{})
	fmt.Println(markdown, err)
	// Output: ## A ==new *way*== <nil>
}

// A pluginFunc is a plugin whose Init is the function.
type pluginFunc func(*converter.Converter)

func (pluginFunc) Name() string { return "test" }

func (f pluginFunc) Init(c *converter.Converter) error {
	f(c)
	return nil
}

func rendererFor(tag string, render func(ctx converter.Context, n *html.Node) string) pluginFunc {
	return func(c *converter.Converter) {
		c.Register.Renderer(func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
			if n.Data != tag {
				return converter.RenderTryNext
			}
			fmt.Fprint(w, render(ctx, n))
			return converter.RenderSuccess
		}, converter.PriorityLate)
	}
}

func childrenOf(ctx converter.Context, n *html.Node) string {
	var content bytes.Buffer
	ctx.RenderChildNodes(ctx, &content, n)
	return content.String()
}

func wrapping(tag, before, after string) pluginFunc {
	return rendererFor(tag, func(ctx converter.Context, n *html.Node) string {
		return before + childrenOf(ctx, n) + after
	})
}

func checkPlugin(t *testing.T, plugin converter.Plugin, cases []conversion) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, err := extract.ToMarkdownWith(c.html, extract.MarkdownOptions{BaseURL: pageURL}, plugin)
			if want := strings.ReplaceAll(c.want, "´", "`"); err != nil || got != want {
				t.Errorf("got (error %v)\n%q\nwant\n%q", err, got, want)
			}
		})
	}
}

func TestInlinePlugin(t *testing.T) {
	checkPlugin(t, highlights{}, []conversion{
		{"paragraph", "<p>a <mark>b <b>c</b></mark>, d", "a ==b **c**==, d"},
		{"in itself", "<mark>a <mark>b</mark> c</mark>", "==a ==b== c=="},
		{"heading", "<h2><mark>C#</mark></h2>", "## ==C#=="},
		{"link", `<a href="/a"><mark>a]</mark></a>`, `[==a\]==](https://ex.test/a)`},
		{"item", "<ul><li><mark>a</mark></ul>", "- ==a=="},
		{"cell", "<table><tr><th>A<tr><td><mark>a|b<br>c</mark></table>", "| A |\n| --- |\n| ==a\\|b <br> c== |"},
		{"text stays text", "<p>*a <mark>b* snake_case &lt;i&gt;</mark>", `\*a ==b\* snake_case \<i>==`},
	})
}

func TestBlockPlugin(t *testing.T) {
	checkPlugin(t, wrapping("figure", "\n\n:::figure\n\n", "\n\n:::\n\n"), []conversion{
		{"alone", "a<figure># b</figure>c", "a\n\n:::figure\n\n\\# b\n\n:::\n\nc"},
		{"in an item", "<ul><li><figure><p>a<p>b</figure></ul>", "- :::figure\n\n  a\n\n  b\n\n  :::"},
		{"code", "<figure><pre>a\n\n\n\n\nb</pre></figure>", ":::figure\n\n´´´\na\n\n\n\n\nb\n´´´\n\n:::"},
		{"cell", "<table><tr><th>A<tr><td><figure>a</figure></table>", "| A |\n| --- |\n| :::figure <br> a <br> ::: |"},
	})
	checkPlugin(t, wrapping("li", "(", ")"), []conversion{{"items", "<ol><li>a<li>b</ol>", "1. (a)\n2. (b)"}})
	checkPlugin(t, wrapping("dt", "(", ")"), []conversion{{"terms", "<dl><dt>a<dd>b</dl>", "- (a)\n\n  b"}})
	checkPlugin(t, wrapping("td", "(", ")"), []conversion{
		{"cells", "<table><tr><th>A<tr><td>a</table>", "| A |\n| --- |\n| (a) |"},
	})
}

func TestPluginSeesThePage(t *testing.T) {
	diagrams := rendererFor("pre", func(_ converter.Context, n *html.Node) string { return page.Attr(n, "data-src") })
	checkPlugin(t, diagrams, []conversion{{"attributes", `<pre data-src="a.dot">a</pre>`, "a.dot"}})

	links := rendererFor("a", func(ctx converter.Context, n *html.Node) string {
		return string(ctx.EscapeContent([]byte("[a]"))) + " " + ctx.AssembleAbsoluteURL(ctx, "a", page.Attr(n, "href"))
	})
	checkPlugin(t, links, []conversion{{"addresses", `<a href="../b c">a</a>`, `\[a\] https://ex.test/guide/b%20c`}})
}

func TestPluginHooks(t *testing.T) {
	type shouting struct{}
	hooks := pluginFunc(func(c *converter.Converter) {
		c.Register.TagType("small", converter.TagTypeRemove, converter.PriorityStandard)
		c.Register.PreRenderer(func(_ converter.Context, doc *html.Node) {
			page.Remove(page.Find(doc, page.IsHeading))
		}, converter.PriorityStandard)
		rendererFor("u", func(ctx converter.Context, n *html.Node) string {
			return childrenOf(ctx.WithValue(shouting{}, true), n)
		})(c)
		c.Register.TextTransformer(func(ctx converter.Context, text string) string {
			if ctx.Value(shouting{}) != nil {
				return strings.ToUpper(text)
			}
			return text
		}, converter.PriorityStandard)
		c.Register.PostRenderer(func(_ converter.Context, markdown []byte) []byte {
			return append(markdown, '!')
		}, converter.PriorityStandard)
	})
	checkPlugin(t, hooks, []conversion{{"all", "<h2>a</h2><p>b<u> <i>c</i> </u>d<small>e</small>", "b *C* d!"}})
}

func TestStockPluginsAsOwn(t *testing.T) {
	checkPlugin(t, strikethrough.NewStrikethroughPlugin(strikethrough.WithDelimiter("~")), []conversion{
		{"strikethrough", "<p>~a<del> <b>b</b> </del>c", `\~a ~**b**~ c`},
	})
	checkPlugin(t, table.NewTablePlugin(), []conversion{
		{
			"table", "<table><tr><th>A<tr><td><code>a|b</code> c_d</table>",
			"| A          |\n|------------|\n| ´a\\|b´ c_d |",
		},
		{"declined table", "<table><tr><th>A<tr><td><p>a<p>b</table>", "| A |\n| --- |\n| a <br> b |"},
	})
	const source = "<h2>C#</h2><ul><li><i>a &lt; b</i><pre>c\nd</pre></ul>"
	got, err := extract.ToMarkdownWith(source, extract.MarkdownOptions{},
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(commonmark.WithEmDelimiter("_")))
	if want := "## C\\#\n\n- _a < b_\n  \n  ```\n  c\n  d\n  ```"; err != nil || got != want {
		t.Errorf("commonmark: got %q, error %v", got, err)
	}
}

func TestIdlePluginChangesNothing(t *testing.T) {
	for name := range hardPages {
		source := hardPage(name, 3)
		want, _ := extract.ToMarkdown(source, extract.MarkdownOptions{})
		got, err := extract.ToMarkdownWith(source, extract.MarkdownOptions{}, highlights{})
		if err != nil || got != want {
			t.Errorf("%s: got %q, want %q, error %v", name, got, want, err)
		}
	}
}

func TestPluginsInExtraction(t *testing.T) {
	const source = "<nav><a href=/>Home</a></nav><main><p>Some <mark>words</mark>.</main>"
	const want = "Some ==words==."
	opts := extract.Options{Plugins: []converter.Plugin{highlights{}}}
	if got, err := extract.FromHTML(source, pageURL, opts); err != nil || got.Markdown != want {
		t.Errorf("FromHTML: got %q, error %v", got.Markdown, err)
	}
	var got string
	records := stream.Of(stream.Page(pageURL).WithText(stream.Body, source))
	for record, err := range extract.Run(t.Context(), records, opts) {
		if err != nil {
			t.Fatal(err)
		}
		got += record.Text(stream.Markdown)
	}
	if got != want {
		t.Errorf("Run: got %q", got)
	}
}

func TestPluginThatFailsToStart(t *testing.T) {
	broken := table.NewTablePlugin(table.WithNewlineBehavior("x"))
	_, err := extract.ToMarkdownWith("a", extract.MarkdownOptions{}, broken)
	if !errors.Is(err, fault.Config) || !strings.Contains(err.Error(), `"table"`) {
		t.Errorf("got the error %v", err)
	}
}
