package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

const deepestLevel = 6

// DemoteHeadings moves every heading of text down by levels, to H6 at most, and
// closes a code fence or an HTML block that would swallow what follows the text.
// Underlined headings become # headings. No other byte changes.
func DemoteHeadings(text string, levels int) string {
	var edits []Edit
	closer := walkToEnd(text, func(node ast.Node) {
		if heading, ok := node.(*ast.Heading); ok {
			edits = append(edits, setLevel(text, heading, min(heading.Level+levels, deepestLevel)))
		}
	})
	return Apply(text, edits) + closer
}

// IsClosed reports whether a heading after text and a blank line would be one.
func IsClosed(text string) bool { return walkToEnd(text, func(ast.Node) {}) == "" }

// HeadingOf returns the level of the heading on a line, or 0, and the Markdown after its marks.
func HeadingOf(line string) (level int, words string) {
	for block := range Blocks(line) {
		if block.Kind == Heading && !block.Nested {
			return block.Level, strings.TrimLeft(line[block.At+block.Level:], " \t")
		}
	}
	return 0, ""
}

// HasH1 reports whether text has an H1 outside its lists and quotes.
func HasH1(text string) bool {
	for node := range newDocument(text).topBlocks {
		if heading, ok := node.(*ast.Heading); ok && heading.Level == 1 {
			return true
		}
	}
	return false
}

func setLevel(text string, heading *ast.Heading, level int) Edit {
	hashes := strings.Repeat("#", level)
	if start, ok := heading.Attribute(hashesAt); ok {
		return Edit{Span{start.(int), start.(int) + heading.Level}, hashes}
	}
	lines := heading.Lines().Sliced(0, heading.Lines().Len())
	words := []string{hashes}
	for _, line := range lines {
		words = append(words, strings.Trim(text[line.Start:line.Stop], blank))
	}
	if strings.HasSuffix(words[len(words)-1], "#") {
		words = append(words, "#") // or its own would be read as a closing sequence
	}
	underline := lineEnd(text, lines[len(lines)-1].Start) + 1
	return Edit{Span{lines[0].Start, lineEnd(text, underline)}, strings.Join(words, " ")}
}

func lineEnd(text string, at int) int {
	at = min(at, len(text))
	line, _, _ := strings.Cut(text[at:], "\n")
	return at + len(line)
}

// walkToEnd visits every block, and returns the line that closes one left open
// at the end, or "". It finds that out by putting a heading after the text.
func walkToEnd(text string, visit func(ast.Node)) (closer string) {
	var last ast.Node
	for node := range newDocument(text + "\n\n#").topBlocks {
		if last != nil {
			walkBlocks(last, visit)
		}
		last = node
	}
	switch open := last.(type) {
	case *ast.FencedCodeBlock:
		fence := strings.TrimLeft(text[open.Pos():], " ")
		return "\n" + fence[:RunLength(fence)]
	case *ast.HTMLBlock:
		return "\n" + htmlCloser(open.HTMLBlockType, text[open.Pos():])
	}
	return ""
}

var rawTag = regexp.MustCompile(`(?i)script|pre|style|textarea`)

func htmlCloser(kind ast.HTMLBlockType, block string) string {
	switch kind {
	case ast.HTMLBlockType1:
		return "</" + rawTag.FindString(block) + ">"
	case ast.HTMLBlockType2:
		return "-->"
	case ast.HTMLBlockType3:
		return "?>"
	default:
		return "]]>" // which ends a declaration too
	}
}
