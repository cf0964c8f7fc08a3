package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// codeText gathers the text of a code block as a reader would copy it.
type codeText struct {
	classes classifier
	text    []byte
	title   string
	owed    bool // a line has ended, and no line feed has been read for it
}

func (c *codeText) read(parent *html.Node) {
	isTabular := parent.DataAtom == atom.Table || parent.DataAtom == atom.Tbody || parent.DataAtom == atom.Tr
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.ElementNode:
			c.element(n)
		case n.Type != html.TextNode:
		case page.IsBlank(n.Data) && (isTabular || isBetweenBlocks(n)):
		default:
			c.write(n.Data)
		}
	}
}

// isBetweenBlocks reports whether white space only lays out the source around <div> or <pre> elements.
func isBetweenBlocks(n *html.Node) bool {
	isBlock := func(n *html.Node) bool { return n == nil || page.IsBlock(n) }
	return (n.PrevSibling != nil || n.NextSibling != nil) && isBlock(n.PrevSibling) && isBlock(n.NextSibling)
}

func (c *codeText) element(n *html.Node) {
	t := c.classes.of(n)
	isBlock := page.IsBlock(n)
	switch {
	case n.DataAtom == atom.Br:
		c.write("\n")
	case n.DataAtom == atom.Button, !isReadable(n), t.has(ornament | unseen), t.has(hidden) && !t.has(shown),
		t.has(copier) && isCopyLabel(page.Text(n)),
		(t.has(gutter) || isDecorative(n)) && !t.has(codeLine) && n.DataAtom != atom.Code && isNumbers(n):
	case isBlock && t.has(caption) && len(c.text) == 0:
		c.title = page.Text(n)
	case isBlock || t.has(codeLine) && page.Only(n.Parent) != n || isOneOfSeveral(n):
		c.line(n, t.has(codeLine) || n.DataAtom == atom.Tr || n.DataAtom == atom.Li)
	default:
		c.read(n)
	}
}

func isDecorative(n *html.Node) bool {
	return len(n.Attr) > 1 && (page.Attr(n, "aria-hidden") == "true" || page.Has(n, "data-nosnippet"))
}

// isOneOfSeveral finds each <code> of a <pre> that has one for each line.
func isOneOfSeveral(n *html.Node) bool {
	isCode := func(n *html.Node) bool { return n != nil && n.DataAtom == atom.Code }
	// DocBook marks words of a listing with <code class="literal">, and two may touch.
	return isCode(n) && n.Parent.DataAtom == atom.Pre && (isCode(n.PrevSibling) || isCode(n.NextSibling)) && !hasOwnText(n.Parent)
}

// hasOwnText looks at the ends of n alone, so that asking for each child stays cheap.
func hasOwnText(n *html.Node) bool {
	return isWords(n.FirstChild) || isWords(n.LastChild)
}

// line reads an element that stands on its own line. Themes end such a line
// inside the element, after it, or not at all.
func (c *codeText) line(n *html.Node, mayBeEmpty bool) {
	if c.owed || page.IsBlock(n) && len(c.text) > 0 && !c.endsLine() {
		c.text, c.owed = append(c.text, '\n'), false
	}
	start := len(c.text)
	c.read(n)
	if len(c.text) == start {
		c.owed = c.owed || mayBeEmpty
	} else {
		c.owed = c.owed || !c.endsLine()
	}
}

func (c *codeText) endsLine() bool { return c.text[len(c.text)-1] == '\n' }

func (c *codeText) write(text string) {
	if c.owed && !strings.HasPrefix(text, "\n") {
		c.text = append(c.text, '\n')
	}
	c.text, c.owed = append(c.text, text...), false
}

// String drops blank lines at the ends, and control characters, which a terminal would obey.
func (c *codeText) String() string {
	code := strings.Map(func(r rune) rune {
		switch {
		case r == '\u00a0':
			return ' '
		case r < ' ' && r != '\n' && r != '\t', r >= 0x7f && r < 0xa0:
			return -1
		}
		return r
	}, string(c.text))
	code = strings.TrimLeft(code, "\n")
	blank := code[len(strings.TrimRight(code, " \t\n")):]
	if at := strings.IndexByte(blank, '\n'); at >= 0 {
		return code[:len(code)-len(blank)+at]
	}
	return code
}
