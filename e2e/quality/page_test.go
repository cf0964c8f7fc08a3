package quality

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// A page is what the figures need to know of an HTML file and its twin. The trees of a whole manual are too large to
// keep.
type page struct {
	name        string // the twin's path in the output folder
	codeBlocks  []passage
	paragraphs  []passage
	links       []string
	anchors     map[string]bool
	opensWithH1 bool
	themeText   string // the first of themeTexts that the twin has
}

// A passage is a piece of an HTML page, and whether its twin has it.
type passage struct {
	text string
	kept bool
}

// themeTexts are the permalinks and pagers of Sphinx and DocBook, as they would look in Markdown.
var themeTexts = []string{"¶\n", "[¶", "[Prev]", "[Next]", "Previous topic"}

var gfm = goldmark.New(
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList, extension.Footnote),
	goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()),
)

func readPage(name string, source, twin []byte) (page, error) {
	original, err := html.Parse(bytes.NewReader(source))
	if err != nil {
		return page{}, err
	}
	document := gfm.Parser().Parse(text.NewReader(twin))
	var markup bytes.Buffer
	if err := gfm.Renderer().Render(&markup, twin, document); err != nil {
		return page{}, err
	}
	rendered, err := html.Parse(&markup)
	if err != nil {
		return page{}, err
	}
	first, isHeading := document.FirstChild().(*ast.Heading)
	read := page{
		name:        name,
		codeBlocks:  findCodeBlocks(original, fences(document, twin)),
		paragraphs:  findParagraphs(original, rendered),
		links:       findLinks(rendered),
		anchors:     findAnchors(rendered),
		opensWithH1: isHeading && first.Level == 1 && first.HasChildren(),
	}
	if i := slices.IndexFunc(themeTexts, func(s string) bool { return bytes.Contains(twin, []byte(s)) }); i >= 0 {
		read.themeText = themeTexts[i]
	}
	return read, nil
}

// textOf returns the text in a node, less that of the elements which one of leaveOut matches.
func textOf(node *html.Node, leaveOut ...cascadia.Selector) string {
	var all strings.Builder
	var visit func(*html.Node)
	visit = func(n *html.Node) {
		switch {
		case n.Type == html.TextNode:
			all.WriteString(n.Data)
		case slices.ContainsFunc(leaveOut, func(s cascadia.Selector) bool { return s.Match(n) }):
		case n.Data == "br":
			all.WriteByte('\n')
		default:
			for child := range n.ChildNodes() {
				visit(child)
			}
		}
	}
	visit(node)
	return all.String()
}

// attributes returns the values that a node has for these attributes.
func attributes(node *html.Node, names ...string) []string {
	var found []string
	for _, attribute := range node.Attr {
		if slices.Contains(names, attribute.Key) {
			found = append(found, attribute.Val)
		}
	}
	return found
}

// A sample is a twin's path, its page's HTML and its Markdown.
type sample struct{ name, source, twin string }

func siteOf(t *testing.T, samples ...sample) site {
	t.Helper()
	var s site
	for _, each := range samples {
		read, err := readPage(each.name, []byte(each.source), []byte(each.twin))
		check(t, err)
		s.pages = append(s.pages, read)
	}
	return s
}
