package extract

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// A fence is a code block that has been converted.
type fence struct {
	node                  *html.Node
	code, language, title string
}

// convertCode makes a fence of a code block.
func (s *sweeper) convertCode(n *html.Node, t traits) effect {
	text := codeText{classes: s.classes}
	if n.DataAtom == atom.Table {
		text.gutter = s.lineNumberCell(n)
	}
	if text.gutter == nil && !s.isCodeBlock(n, t) {
		return notApplicable
	}
	text.read(n)
	if n.DataAtom == atom.Script {
		code := strings.TrimPrefix(strings.TrimSpace(text.String()), "<![CDATA[")
		text.text = []byte(html.UnescapeString(strings.TrimSuffix(code, "]]>")))
	}
	carriers := carriersOf(n)
	f := fence{
		node: n, code: text.String(),
		language: cmp.Or(languageOf(carriers), text.language), title: cmp.Or(text.title, titleAttribute(carriers)),
	}
	if f.title != "" {
		f.node = page.Element(atom.Pre)
		becomePlain(n, atom.Div)
		page.SetChildren(n, boldLine(f.title), f.node)
	}
	gfm.Fence(f.node, f.code, f.language)
	s.fences++
	s.lastFence = f
	return finished
}

func (s *sweeper) isCodeBlock(n *html.Node, t traits) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Listing, atom.Xmp:
		return true
	case atom.Code, atom.Samp, atom.Tt: // it keeps its lines, or has several and is alone in a <div>
		keeps := (t.has(keepsLines) || s.keepsLines && !t.has(joinsLines)) && !isInSentence(n) && s.hasLines(n)
		isAlone := n.DataAtom == atom.Code && n.Parent.DataAtom == atom.Div && page.Only(n.Parent) == n
		hasRows := isAlone && (holds(n, atom.Br) || t.has(codeFrame|inlineBlock) || hasNumberedRows(n))
		return (keeps || hasRows) && !holds(n, atom.Pre)
	case atom.Textarea: // the source of a demo, for an editor to show
		return s.isStated && s.hasLines(n)
	case atom.Script: // older Confluence
		return page.Attr(n, "type") == "syntaxhighlighter"
	case atom.Table:
		return s.isTableOfLines(n)
	case atom.Div:
		first := page.First(n)
		isMermaid := t.has(codeFrame) && isWords(first) && page.HasClass(n, "mermaid")
		hasLineBlocks := t.has(codeFrame) && isOneOf(first, atom.Div) && s.classes.of(first).has(codeLine)
		return isMermaid || hasLineBlocks || s.isStyledAsCode(n, t) || hasNumberedRows(n) && s.isFramedAsCode(n)
	}
	return isOneOf(n, atom.P, atom.Span) && s.isStyledAsCode(n, t)
}

// isStyledAsCode finds lines that keep their spaces and are set as code, as an editor puts them on the clipboard.
func (s *sweeper) isStyledAsCode(n *html.Node, t traits) bool {
	if !t.has(keepsLines) || isInSentence(n) {
		return false
	}
	isCode := s.isFramedAsCode(n)
	isNoToken := func(e *html.Node) bool {
		return !isOneOf(e, atom.Span, atom.Br, atom.Font, atom.B, atom.I, atom.A, atom.Code) &&
			(e.DataAtom != atom.Div || !isCode)
	}
	neverWraps := n.DataAtom == atom.Div && styleOf(n).value("white-space") == "pre"
	return (isCode || neverWraps) && page.Find(n, isNoToken) == nil && s.hasLines(n)
}

func (s *sweeper) isFramedAsCode(n *html.Node) bool {
	return n.DataAtom == atom.Code || s.classes.of(n).has(codeFrame) || page.HasClass(n, "font-mono") ||
		styleOf(n).isMonospace()
}

func (s *sweeper) hasLines(n *html.Node) bool {
	text := codeText{classes: s.classes}
	text.read(n)
	return strings.Contains(strings.TrimSpace(text.String()), "\n")
}

// maxCodeLabel is the longest text, in bytes, beside a code block that is taken for a label.
const maxCodeLabel = 100

// tidyCodeFrame reads the labels that a frame puts beside its one code block. It keeps a title, and drops line numbers,
// the language's name and "Copy". In a box that nothing names as a frame, only a first child can be such a label.
func (s *sweeper) tidyCodeFrame(frame *html.Node, isNamed bool) {
	code := closest(s.lastFence.node, func(n *html.Node) bool { return n.Parent == frame })
	for label := range page.Children(frame) {
		if code == nil || label == code || isAuthorsBlock(label) {
			continue
		}
		isBar := page.Previous(label) == nil && page.Next(label) == code && page.Next(code) == nil &&
			isOneOf(label, atom.Div, atom.Span) && page.IsShort(label, maxCodeLabel) && page.Find(label, isAuthorsBlock) == nil
		switch {
		case isNumberColumn(label), isNamed && s.classes.of(label).has(gutter) && isNumbers(label):
			page.Remove(label)
		case isNamed && page.IsShort(label, maxCodeLabel), isBar && languageOfLabel(labelText(label, s.classes)) != "":
			s.tidyCodeLabel(label)
		}
	}
}

func isAuthorsBlock(n *html.Node) bool {
	return page.IsHeading(n) || gfm.IsMade(n) || n.DataAtom == atom.Img || isBareParagraph(n)
}

// isBareParagraph reports whether n is a paragraph as Markdown makes one, with no attributes.
func isBareParagraph(n *html.Node) bool { return n.DataAtom == atom.P && len(n.Attr) == 0 }

func (s *sweeper) tidyCodeLabel(n *html.Node) {
	for child := range page.Children(n) {
		s.dropRedundantLabel(child)
	}
	s.dropRedundantLabel(n)
	isTitle := s.classes.of(n).has(caption) || n.DataAtom == atom.Figcaption
	if text := page.Text(n); text != "" && isTitle && !holds(n, atom.A) {
		becomePlain(n, atom.Div)
		page.SetChildren(n, boldLine(text))
	}
}

// isCopyLabel recognises "Copy" in any language, and a text with no letters, which is the button's icon.
func isCopyLabel(text string) bool { return !hasLetters(text) || wording.CopyButton.Matches(text) }

// dropRedundantLabel removes a label that says no more than the latest fence does.
// A fence with no language first takes it from a label that names one.
func (s *sweeper) dropRedundantLabel(n *html.Node) {
	f, text := &s.lastFence, page.Text(n)
	name := cmp.Or(languageOfLabel(text), strings.ToLower(text))
	if f.language == "" && languages[name] && !s.classes.of(n).has(caption) {
		f.language = name
		gfm.Fence(f.node, f.code, name)
	}
	isRedundant := name == f.language || noLanguage[plaintext.Letters(name)] || text == f.title || isCopyLabel(text)
	if text != "" && isRedundant || n.DataAtom == atom.Button {
		page.Remove(n)
	}
}
