package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

const deepestLevel = 6

// DemoteHeadings moves every heading of text down by levels, to H6 at most, and
// closes a code fence or an HTML block that would swallow what follows the text.
// Underlined headings become # headings. No other byte changes.
func DemoteHeadings(text string, levels int) string {
	edits, closer := demotions(text, levels)
	return Apply(text, edits) + closer
}

// IsClosed reports whether a heading after text and a blank line would be one.
func IsClosed(text string) bool {
	_, closer := demotions(text, 0)
	return closer == ""
}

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
	return slices.ContainsFunc(Headings(text), func(heading Block) bool { return heading.Level == 1 && !heading.Nested })
}

func hashes(level int) string { return "######"[:min(level, deepestLevel)] }

func setLevel(text string, heading *ast.Heading, level int) Edit {
	if start, ok := heading.Attribute(hashesAt); ok {
		return Edit{Span{start.(int), start.(int) + heading.Level}, hashes(level)}
	}
	lines := heading.Lines().Sliced(0, heading.Lines().Len())
	words := []string{hashes(level)}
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

// parseDemotions is [demotions] for a part of a text, by a parse. It learns
// whether a block is left open by putting a heading after the part.
func parseDemotions(whole string, part Span, levels int) (edits []Edit, closer string) {
	text, probe := part.Of(whole), "#"
	if part.End == len(whole) {
		probe = "\n\n#"
	}
	var last ast.Node
	for _, node := range newDocument(text + probe).allBlocks() {
		if heading, ok := last.(*ast.Heading); ok {
			edit := setLevel(text, heading, heading.Level+levels)
			edit.Span = Span{part.Start + edit.Start, part.Start + edit.End}
			edits = append(edits, edit)
		}
		last = node
	}
	switch open := last.(type) {
	case *ast.FencedCodeBlock:
		fence := strings.TrimLeft(text[open.Pos():], " ")
		return edits, "\n" + fence[:RunLength(fence)]
	case *ast.HTMLBlock:
		return edits, "\n" + htmlCloser(open.HTMLBlockType, text[open.Pos():])
	}
	return edits, ""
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

// HasTitle reports whether a text has an H1, or opens with another heading. A later one names only its own part.
func HasTitle(text string) bool {
	for block := range Blocks(text) {
		return block.Kind == Heading || HasH1(text)
	}
	return false
}
