package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

const deepest = 6

// Demote moves every heading of text down by levels, to H6 at most, and closes
// a code fence or an HTML block that would swallow what follows the text.
// Underlined headings become # headings. No other byte changes.
func DemoteHeadings(text string, levels int) string {
	e := editor{text: text, levels: levels}
	closer := scan(text, e.hashes, e.parsed)
	if e.done == 0 && closer == "" {
		return text
	}
	e.replace(len(text), len(text), closer)
	return e.out.String()
}

// IsClosed reports whether a heading after text and a blank line would be one.
func IsClosed(text string) bool {
	return scan(text, func(int) {}, func(ast.Node, int) {}) == ""
}

// HasH1 reports whether text has an H1 outside its lists and quotes.
func HasH1(text string) (found bool) {
	scan(text, func(start int) { found = found || runOf('#', text[start:]) == 1 }, func(tree ast.Node, _ int) {
		for block := tree.FirstChild(); block != nil; block = block.NextSibling() {
			heading, ok := block.(*ast.Heading)
			found = found || ok && heading.Level == 1
		}
	})
	return found
}

type editor struct {
	text   string
	levels int
	out    strings.Builder
	done   int // text before this offset is in out
}

func (e *editor) replace(start, end int, with string) {
	if e.done == 0 {
		e.out.Grow(len(e.text) + len(e.text)/32)
	}
	e.out.WriteString(e.text[e.done:start])
	e.out.WriteString(with)
	e.done = end
}

func (e *editor) marker(level int) string { return "######"[:min(level+e.levels, deepest)] }

// hashes demotes the heading whose first # is at start.
func (e *editor) hashes(start int) {
	level := runOf('#', e.text[start:])
	e.replace(start, start+level, e.marker(level))
}

// parsed demotes the headings of a tree whose source starts at offset.
func (e *editor) parsed(node ast.Node, offset int) {
	heading, ok := node.(*ast.Heading)
	if !ok {
		for child := node.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
			e.parsed(child, offset)
		}
		return
	}
	if start, ok := heading.AttributeString(startAttribute); ok {
		at := offset + start.(int)
		e.hashes(at + strings.IndexByte(e.text[at:], '#'))
	} else {
		e.underlined(heading, offset)
	}
}

func (e *editor) underlined(heading *ast.Heading, offset int) {
	lines := heading.Lines().Sliced(0, heading.Lines().Len())
	words := []string{e.marker(heading.Level)}
	for _, line := range lines {
		words = append(words, strings.Trim(e.text[offset+line.Start:offset+line.Stop], " \t\n"))
	}
	if strings.HasSuffix(words[len(words)-1], "#") {
		words = append(words, "#") // or its own would be read as a closing sequence
	}
	underline := lineEnd(e.text, offset+lines[len(lines)-1].Start) + 1
	e.replace(offset+lines[0].Start, lineEnd(e.text, underline), strings.Join(words, " "))
}
