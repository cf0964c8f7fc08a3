package extract

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A fence is a code block that has been converted.
type fence struct {
	node                  *html.Node
	code, language, title string
}

// convertCode reports whether n is a code block, which it then makes a fence.
func (s *sweeper) convertCode(n *html.Node, t traits) bool {
	if !s.isCodeBlock(n, t) {
		return false
	}
	text := codeText{classes: s.classes}
	text.read(n)
	f := fence{node: n, code: text.String(), language: languageOf(n), title: cmp.Or(text.title, titleAttribute(n))}
	if f.title != "" {
		f.node = page.Element(atom.Pre)
		page.Rename(n, atom.Div)
		n.Attr = nil
		page.SetChildren(n, boldLine(f.title), f.node)
	}
	gfm.Fence(f.node, f.code, f.language)
	s.fences++
	s.lastFence = f
	return true
}

func (s *sweeper) isCodeBlock(n *html.Node, t traits) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Listing, atom.Xmp:
		return true
	case atom.Table:
		return s.isNumberedCode(n)
	case atom.Code: // several lines, alone in a block that is no paragraph
		return n.Parent.DataAtom == atom.Div && page.Only(n.Parent) == n && page.FindTag(n, atom.Pre) == nil &&
			(page.FindTag(n, atom.Br) != nil || t.has(codeFrame|stacked))
	case atom.Div:
		first := page.First(n)
		if t.has(preformatted) && first != nil && first.Type == html.TextNode {
			return page.Only(n) == first && strings.Contains(strings.TrimSpace(first.Data), "\n")
		}
		return t.has(codeFrame) && first != nil && (first.Type == html.TextNode && page.HasClass(n, "mermaid") ||
			first.DataAtom == atom.Div && s.classes.of(first).has(codeLine))
	}
	return false
}

// isNumberedCode finds a table with line numbers in one column and code in the other.
func (s *sweeper) isNumberedCode(table *html.Node) bool {
	numbers := page.Find(table, func(e *html.Node) bool { return e.DataAtom == atom.Td || e.DataAtom == atom.Th })
	if numbers == nil {
		return false
	}
	if next := page.Next(numbers.Parent); next != nil && page.Next(numbers) == nil && s.classes.of(numbers).has(caption) {
		numbers = cmp.Or(page.First(next), numbers) // the first row is the title
	}
	code := page.Next(numbers)
	if code == nil {
		return false
	}
	isGutter := s.classes.of(numbers).has(gutter)
	if page.Next(code) != nil || !isGutter && (page.FindTag(numbers, atom.Pre) == nil || page.Next(numbers.Parent) != nil) {
		return false
	}
	if !isNumbers(numbers) || !s.classes.of(code).has(codeFrame) && page.FindTag(code, atom.Pre) == nil {
		return false
	}
	page.SetAttr(numbers, "class", "gutter")
	return true
}

// isNumbers reports whether n holds nothing but line numbers, such as 1 or "2:".
func isNumbers(n *html.Node) bool {
	for part := range n.Descendants() {
		if part.Type == html.TextNode && strings.Trim(part.Data, "0123456789.:| \t\n\u00a0") != "" {
			return false
		}
	}
	return true
}

// maxCodeLabel is the longest text, in bytes, beside a code block that is taken for a label.
const maxCodeLabel = 100

// tidyCodeFrame reads the labels that a frame puts beside its one code block.
// It keeps a title, and drops line numbers, the language's name and "Copy".
func (s *sweeper) tidyCodeFrame(frame *html.Node) {
	f := &s.lastFence
	inner := f.node
	for inner != nil && inner.Parent != frame {
		inner = inner.Parent
	}
	for child := range page.Children(frame) {
		if inner != nil && child != inner && !s.tidyCodeLabel(child, f) {
			page.Remove(child)
		}
	}
}

// tidyCodeLabel reports whether to keep n.
func (s *sweeper) tidyCodeLabel(n *html.Node, f *fence) bool {
	if page.IsHeading(n) || gfm.IsMade(n) || n.DataAtom == atom.P && len(n.Attr) == 0 || n.DataAtom == atom.Img {
		return true
	}
	t := s.classes.of(n)
	if t.has(gutter) && isNumbers(n) {
		return false
	}
	if !page.IsShort(n, maxCodeLabel) {
		return true
	}
	for child := range page.Children(n) {
		if child.DataAtom == atom.Button || s.isRedundantLabel(child, f) {
			page.Remove(child)
		}
	}
	if s.isRedundantLabel(n, f) {
		return false
	}
	if text := page.Text(n); text != "" && (t.has(caption) || n.DataAtom == atom.Figcaption) && page.FindTag(n, atom.A) == nil {
		page.Rename(n, atom.Div)
		n.Attr = nil
		page.SetChildren(n, boldLine(text))
	}
	return true
}

func (s *sweeper) isRedundantLabel(n *html.Node, f *fence) bool {
	text := page.Text(n)
	name := strings.ToLower(text)
	if f.language == "" && languages[name] && !s.classes.of(n).has(caption) {
		f.language = name
		gfm.Fence(f.node, f.code, name)
	}
	return text != "" && (name == f.language || noLanguage[name] || text == f.title || isCopyLabel(text) || text == "ⓘ")
}

func isCopyLabel(text string) bool {
	switch plaintext.Letters(text) {
	case "", "copy", "copied", "copycode", "copytoclipboard", "copycodetoclipboard", "copycopied":
		return true
	}
	return false
}
