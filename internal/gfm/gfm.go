// Package gfm writes HTML as GitHub Flavored Markdown. It knows what the
// standard elements mean and nothing of themes: for code, math, callouts and
// footnotes, the caller first puts in the nodes that [Fence], [Math], [Alert],
// [Note] and [NoteRef] make.
//
// It is a plugin for html-to-markdown, and stands in for that library's base and
// commonmark plugins. Those walk the tree a dozen times, escape without looking
// at the rest of the paragraph, and take quadratic time on some pages.
package gfm

import (
	"strings"
	"sync"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// Options says how one tree is written.
type Options struct {
	// Link and Image return the address to write for an href or a src. For "",
	// a link becomes plain text and an image is left out.
	Link, Image   func(string) string
	HeadingOffset int // added to each heading's level, which stays between 1 and 6
}

// Convert returns the Markdown of root, with no final newline. It may change the tree.
func Convert(root *html.Node, opts Options) (string, error) {
	p := plugins.Get().(*plugin)
	p.opts = opts
	markdown, err := p.converter.ConvertNode(&html.Node{Type: html.DocumentNode, FirstChild: root})
	// Not deferred: after a panic the plugin is in mid-page, and must not be used again.
	p.opts, p.ctx, p.out = Options{}, nil, lines{}
	plugins.Put(p)
	return strings.TrimSuffix(string(markdown), "\n"), err
}

// plugins gives each worker a converter of its own, since a converter locks on every node.
var plugins = sync.Pool{New: func() any {
	p := &plugin{}
	p.converter = converter.NewConverter(converter.WithPlugins(p))
	return p
}}

type plugin struct {
	converter *converter.Converter
	ctx       converter.Context
	opts      Options

	out  lines
	text paragraph // what has been read of the current paragraph
	// flat is set where Markdown allows only one line, and says what parts blocks there.
	flat gap
}

func (*plugin) Name() string { return "gfm" }

// Init registers one renderer, since the converter sorts its renderers for each node.
func (p *plugin) Init(c *converter.Converter) error {
	c.Register.Renderer(p.render, converter.PriorityStandard)
	return nil
}

func (p *plugin) render(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	if n.Type == html.DocumentNode {
		p.ctx, p.out = ctx, lines{w: w}
		p.node(n.FirstChild)
	} else {
		p.endParagraph()
		p.block(n)
	}
	p.endParagraph()
	return converter.RenderSuccess
}

func (p *plugin) children(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		p.node(n)
	}
}

func (p *plugin) node(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		p.text.write(n.Data)
	case n.Type != html.ElementNode:
	case !isBlock(n):
		p.inline(n)
	case p.flat != noGap:
		p.flatBlock(n)
	default:
		p.ctx.RenderNodes(p.ctx, p.out.w, n)
	}
}

func isBlock(n *html.Node) bool {
	return page.IsBlock(n) || n.Namespace == namespace && n.Data == displayMath
}

// namespace marks the nodes that this package makes, which no page can forge.
const namespace = "gfm"

const (
	inlineMath  = "math"
	displayMath = "display-math"
	noteRef     = "note-ref"
)

// become turns n, in its place, into one of our nodes. The info is kept as its only attribute.
func become(n *html.Node, tag atom.Atom, name, info string) {
	n.DataAtom, n.Data, n.Namespace = tag, name, namespace
	n.Attr = []html.Attribute{{Key: "info", Val: info}}
}

func infoOf(n *html.Node) string {
	if n.Namespace != namespace {
		return ""
	}
	return n.Attr[0].Val
}

// Fence makes n a code block. The language must be one word, or empty.
func Fence(n *html.Node, code, language string) {
	become(n, atom.Pre, "pre", language)
	page.SetChildren(n, page.NewText(code))
}

// Math makes n a formula, on lines of its own if display is set.
func Math(n *html.Node, tex string, display bool) {
	name := inlineMath
	if display {
		name = displayMath
	}
	become(n, 0, name, "")
	page.SetChildren(n, page.NewText(tex))
}

// Alert makes n a blockquote of a kind, such as NOTE. With no kind it is a plain one.
func Alert(n *html.Node, kind string) { become(n, atom.Blockquote, "blockquote", kind) }

// Note makes n the text of a footnote. The label must be one word.
func Note(n *html.Node, label string) { become(n, atom.Aside, "aside", label) }

// NoteRef makes n a reference to a footnote.
func NoteRef(n *html.Node, label string) {
	become(n, 0, noteRef, label)
	page.SetChildren(n)
}

// IsMade reports whether n was made by one of this package's functions.
func IsMade(n *html.Node) bool { return n.Namespace == namespace }
