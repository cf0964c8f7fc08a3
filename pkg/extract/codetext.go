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
	gutter  *html.Node // a cell of line numbers that its markup may not name so; or nil

	text       []byte
	title      string
	needsBreak bool // a line has ended, and no line feed has been read for it
}

func (c *codeText) read(parent *html.Node) {
	isTabular := isOneOf(parent, atom.Table, atom.Tbody, atom.Tr)
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch n.Type {
		case html.ElementNode:
			c.element(n)
		case html.TextNode:
			isLayout := page.IsBlank(n.Data) && (isTabular || isBetweenBlocks(n))
			if !isLayout {
				c.write(n.Data)
			}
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
	switch {
	case n.DataAtom == atom.Br:
		c.write("\n")
	case n == c.gutter, isLineNumber(n, t), isCodeOrnament(n, t):
	case page.IsBlock(n) && t.has(caption) && len(c.text) == 0:
		c.title = page.Text(n)
	case page.IsBlock(n), t.has(codeLine) && page.Only(n.Parent) != n, isOneOfSeveral(n):
		c.line(n, t.has(codeLine) || isOneOf(n, atom.Tr, atom.Li))
	default:
		c.read(n)
	}
}

// isCodeOrnament finds what is inside a code block and no part of the code.
func isCodeOrnament(n *html.Node, t traits) bool {
	if n.DataAtom == atom.Button || !isReadable(n) || t.has(ornament|screenReaderOnly) || t.isHidden() {
		return true
	}
	return t.has(copyButton) && isCopyLabel(page.Text(n))
}

// isLineNumber spares a line, or all of the code, that is itself numbers.
func isLineNumber(n *html.Node, t traits) bool {
	return (t.has(gutter) || isDecorative(n)) && !t.has(codeLine) && n.DataAtom != atom.Code && isNumbers(n)
}

func isDecorative(n *html.Node) bool {
	return len(n.Attr) > 1 && (page.Attr(n, "aria-hidden") == "true" || page.Has(n, "data-nosnippet"))
}

// isOneOfSeveral finds each <code> of a <pre> that has one for each line. Where the
// <pre> has text of its own, they mark words instead, and two of them may touch.
func isOneOfSeveral(n *html.Node) bool {
	if n.DataAtom != atom.Code || n.Parent.DataAtom != atom.Pre {
		return false
	}
	return (isOneOf(n.PrevSibling, atom.Code) || isOneOf(n.NextSibling, atom.Code)) && !hasOwnText(n.Parent)
}

// line reads an element that stands on its own line. Themes end such a line
// inside the element, after it, or not at all.
func (c *codeText) line(n *html.Node, mayBeEmpty bool) {
	if c.needsBreak || page.IsBlock(n) && len(c.text) > 0 && !c.endsLine() {
		c.text = append(c.text, '\n')
		c.needsBreak = false
	}
	start := len(c.text)
	c.read(n)
	if len(c.text) == start {
		c.needsBreak = c.needsBreak || mayBeEmpty
	} else {
		c.needsBreak = c.needsBreak || !c.endsLine()
	}
}

func (c *codeText) endsLine() bool { return c.text[len(c.text)-1] == '\n' }

func (c *codeText) write(text string) {
	if c.needsBreak && !strings.HasPrefix(text, "\n") {
		c.text = append(c.text, '\n')
	}
	c.text = append(c.text, text...)
	c.needsBreak = false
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
