package gfm

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

const quoteMarker = "> "

func (p *plugin) block(n *html.Node) {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.heading(n)
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		p.list(n)
	case atom.Dl:
		p.definitions(n)
	case atom.Table:
		p.table(n)
	case atom.Pre:
		p.fence(rawText(n), infoOf(n))
	case atom.Blockquote:
		p.quote(n)
	case atom.Hr:
		p.rule()
	case atom.Summary, atom.Legend, atom.Dt:
		p.label(n)
	default:
		switch {
		case !IsMade(n):
			p.children(n)
		case n.Data == displayMath:
			p.displayMath(rawText(n))
		default:
			p.within(container{marker: "[^" + infoOf(n) + "]: ", indent: "    "}, n)
		}
	}
}

// flatBlock writes a block where only one line is allowed.
func (p *plugin) flatBlock(n *html.Node) {
	p.text.part(p.flat)
	switch {
	case n.DataAtom == atom.Pre:
		p.text.code(rawText(n))
	case n.Data == displayMath && IsMade(n):
		p.math(rawText(n))
	case n.DataAtom == atom.Li && p.flat == cellGap:
		p.text.bullet()
		p.children(n)
	case page.IsHeading(n) || n.DataAtom == atom.Dt:
		p.styled(strong, n)
	default:
		p.children(n)
	}
	p.text.part(p.flat)
}

func (p *plugin) endParagraph() {
	if text := p.text.finish(true); len(text) > 0 {
		p.out.block(paragraphBlock, text)
	}
}

// oneLine returns the content of n as a single line, which is valid until more text is read.
func (p *plugin) oneLine(n *html.Node, between gap) []byte {
	p.flat = between
	p.children(n)
	p.flat = noGap
	return p.text.finish(false)
}

func (p *plugin) within(c container, n *html.Node) {
	p.out.push(c)
	p.children(n)
	p.endParagraph()
	p.out.pop()
}

func (p *plugin) heading(n *html.Node) {
	text := p.oneLine(n, spaceGap)
	if len(text) == 0 {
		return
	}
	level := min(max(page.HeadingLevel(n)+p.opts.HeadingOffset, 1), 6)
	line := append(make([]byte, 0, len(text)+8), "###### "[6-level:]...)
	// Hashes at the end, after a space, would be read as a closing sequence.
	if rest := bytes.TrimRight(text, "#"); len(rest) == 0 || rest[len(rest)-1] == ' ' {
		line = append(append(line, rest...), '\\')
		text = text[len(rest):]
	}
	p.out.block(otherBlock, append(line, text...))
}

// label writes a summary or a term. It is bold, unless it has markup of its own that sets it apart.
func (p *plugin) label(n *html.Node) {
	marked := page.Find(n, func(e *html.Node) bool {
		return page.IsHeading(e) || e.DataAtom == atom.Pre || e.DataAtom == atom.Strong || e.DataAtom == atom.B ||
			n.DataAtom == atom.Dt && (isCode(e) || e.DataAtom == atom.A && page.Has(e, "href"))
	})
	if marked != nil {
		p.children(n)
	} else {
		p.styled(strong, n)
	}
}

func (p *plugin) quote(n *html.Node) {
	quote := container{kind: openingBlock, marker: quoteMarker, indent: quoteMarker}
	if kind := infoOf(n); kind != "" {
		quote.banner = "[!" + kind + "]"
	}
	p.within(quote, n)
}

func (p *plugin) rule() {
	if c := p.out.innermost(); !c.started && c.marker != "" {
		p.out.block(otherBlock, []byte("___")) // dashes would join the item's own
		return
	}
	p.out.block(otherBlock, []byte("---"))
}

func (p *plugin) fence(code, language string) {
	if page.IsBlank(code) {
		return
	}
	fence := strings.Repeat("`", max(longestRun(code, '`')+1, 3))
	text := make([]byte, 0, len(code)+len(language)+2*len(fence)+2)
	text = append(append(append(text, fence...), language...), '\n')
	text = append(append(append(text, code...), '\n'), fence...)
	p.out.block(fenceBlock, text)
}

// displayMath writes TeX between lines of $$. Readers without math take that for a
// paragraph, so a line that would open a block is joined to the one before.
func (p *plugin) displayMath(tex string) {
	text := []byte("$$")
	for line := range strings.Lines(tex) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		separator := byte('\n')
		if blockOpener([]byte(line)) >= 0 || line[0] == '<' {
			separator = ' '
		}
		text = append(append(text, separator), inertTeX(line)...)
	}
	if len(text) > len("$$") {
		p.out.block(otherBlock, append(text, "\n$$"...))
	}
}

// inertTeX adds spaces, which TeX ignores, where Markdown would see a tag or a link.
func inertTeX(tex string) string {
	var out strings.Builder
	for i := range len(tex) {
		out.WriteByte(tex[i])
		if i+1 < len(tex) && (tex[i] == '<' && tex[i+1] != ' ' || tex[i] == ']' && tex[i+1] == '(') {
			out.WriteByte(' ')
		}
	}
	return out.String()
}

func longestRun(text string, c byte) int {
	longest := 0
	for at := strings.IndexByte(text, c); at >= 0; at = strings.IndexByte(text, c) {
		end := at
		for end < len(text) && text[end] == c {
			end++
		}
		longest, text = max(longest, end-at), text[end:]
	}
	return longest
}

// rawText returns the text beneath n as it stands, with a line feed for each <br> and block.
func rawText(n *html.Node) string {
	for n.FirstChild != nil && n.FirstChild == n.LastChild {
		n = n.FirstChild
	}
	if n.Type == html.TextNode {
		return n.Data
	}
	var out strings.Builder
	for part := range n.Descendants() {
		if part.Type == html.TextNode {
			out.WriteString(part.Data)
		} else if part.DataAtom == atom.Br || page.IsBlock(part) {
			out.WriteByte('\n')
		}
	}
	return out.String()
}
