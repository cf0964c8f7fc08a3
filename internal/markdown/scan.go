package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// blocks reads the block structure alone, which is all that decides what a heading is.
var blocks = parser.NewParser(
	parser.WithBlockParsers(append(parser.DefaultBlockParsers(),
		util.Prioritized(markingParser{parser.NewATXHeadingParser()}, 599))...),
	parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(),
		util.Prioritized(extension.NewTableParagraphTransformer(), 200))...),
)

const startAttribute = "start"

// A markingParser notes where each # heading starts. The tree does not tell
// such a heading from an underlined one, and its own offsets are off after a tab.
type markingParser struct{ parser.BlockParser }

func (m markingParser) Open(parent ast.Node, reader gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, line := reader.Position()
	node, state := m.BlockParser.Open(parent, reader, pc)
	if node != nil {
		node.SetAttributeString(startAttribute, line.Start)
	}
	return node, state
}

// scan finds the headings of text, in order: it gives hashes the offset of each
// one that starts its line, and parsed the tree of each stretch that may hold
// others. It returns the line that closes a block left open at the end, or "".
//
// Parsing a whole site is slow, and CommonMark makes most of it needless. A
// line that starts in the first column and is a heading, opens a fence or
// follows a blank line ends every list, quote and paragraph. Only a fence or an
// HTML block at the top level reaches past it. So the text is cut at such
// lines, and a stretch is parsed only if one of its lines is in doubt.
func scan(text string, hashes func(start int), parsed func(tree ast.Node, offset int)) (closer string) {
	for start := 0; start < len(text); {
		line := text[start:lineEnd(text, start)]
		if isHeading(line) {
			hashes(start)
			start += len(line) + 1
			continue
		}
		if fence := FenceOf(line); fence != "" {
			if start = afterFence(text, start+len(line)+1, fence); start < 0 {
				return "\n" + fence
			}
			continue
		}
		end, inDoubt := stretch(text, start)
		if inDoubt {
			tree, closed := parse(text[start:end], end == len(text))
			if !closed && end < len(text) {
				end = len(text)
				tree, closed = parse(text[start:], true)
			}
			if parsed(tree, start); !closed {
				return "\n" + closerOf(tree.LastChild(), text[start:])
			}
		}
		start = end
	}
	return ""
}

// stretch finds the next line at which the text can be cut.
func stretch(text string, start int) (end int, inDoubt bool) {
	afterBlank := false
	var fence indentedFence
	for end = start; end < len(text); {
		line := text[end:lineEnd(text, end)]
		blank := isBlank(line)
		if end > start && !blank && (afterBlank && line[0] != ' ' && line[0] != '\t' || isHeading(line) || FenceOf(line) != "") {
			break
		}
		inDoubt = inDoubt || !blank && (!fence.follow(line) || isDoubtful(line, end == start || afterBlank))
		afterBlank = blank
		end += len(line) + 1
	}
	return min(end, len(text)), inDoubt || fence.marks != ""
}

// An indentedFence is one that starts in the second to fourth column, and so
// may be in a list or at the top level. If every line up to its closing one is
// indented as far, nothing stays open at the top level either way.
type indentedFence struct {
	marks  string // empty outside such a fence
	indent int
}

// follow takes a line that is not blank, and reports whether that still holds.
func (f *indentedFence) follow(line string) bool {
	indent := runOf(' ', line)
	switch {
	case f.marks == "" && indent < 4:
		f.marks, f.indent = FenceOf(line[indent:]), indent
	case f.marks != "" && closes(line, f.marks):
		f.marks = ""
		return indent == f.indent
	}
	return f.marks == "" || indent >= f.indent
}

// isDoubtful reports whether a line could be a heading in a list or a quote,
// underline a heading, or open an HTML block at the top level.
func isDoubtful(line string, afterBlank bool) bool {
	indent := runOf(' ', line)
	switch first := line[indent]; {
	case first >= 'A': // a letter or the like, as on most lines
		return false
	case first == '<':
		return indent < 4
	}
	rest := strings.TrimLeft(line, " \t>")
	if !afterBlank && rest != "" && (rest[0] == '=' || rest[0] == '-') && strings.Trim(rest, "=- \t") == "" {
		return true
	}
	return isHeading(strings.TrimLeft(rest, " \t>-+*0123456789.)"))
}

// parse tells whether source leaves nothing open by putting a heading after it.
func parse(source string, isLast bool) (tree ast.Node, closed bool) {
	probe := "#"
	if isLast {
		probe = "\n\n#"
	}
	tree = blocks.Parse(gmtext.NewReader(append([]byte(source), probe...)))
	if last := tree.LastChild(); last.Kind() == ast.KindHeading {
		tree.RemoveChild(tree, last)
		return tree, true
	}
	return tree, false
}

var rawTag = regexp.MustCompile(`(?i)script|pre|style|textarea`)

// closerOf returns the line that ends an open block.
func closerOf(open ast.Node, source string) string {
	opener := strings.TrimLeft(source[open.Pos():], " ")
	block, ok := open.(*ast.HTMLBlock)
	if !ok {
		return opener[:runOf(opener[0], opener)]
	}
	switch block.HTMLBlockType {
	case ast.HTMLBlockType1:
		return "</" + rawTag.FindString(opener) + ">"
	case ast.HTMLBlockType2:
		return "-->"
	case ast.HTMLBlockType3:
		return "?>"
	default:
		return "]]>" // which ends a declaration too
	}
}

func isHeading(line string) bool {
	level := runOf('#', line)
	return level > 0 && level <= deepest && (level == len(line) || line[level] == ' ' || line[level] == '\t')
}

// afterFence returns the offset after the line that closes fence, or -1.
func afterFence(text string, start int, fence string) int {
	for start < len(text) {
		line := text[start:lineEnd(text, start)]
		start += len(line) + 1
		if closes(line, fence) {
			return start
		}
	}
	return -1
}

// closes reports whether line would close fence at the top level.
func closes(line, fence string) bool {
	indent := runOf(' ', line)
	size := runOf(fence[0], line[indent:])
	return indent < 4 && size >= len(fence) && isBlank(line[indent+size:])
}

func isBlank(line string) bool {
	rest := line[runOf(' ', line):]
	return rest == "" || rest[0] == '\t' && strings.Trim(rest, " \t") == ""
}

// runOf counts how often c is repeated at the start of text.
func runOf(c byte, text string) int {
	size := 0
	for size < len(text) && text[size] == c {
		size++
	}
	return size
}

func lineEnd(text string, at int) int {
	if size := strings.IndexByte(text[at:], '\n'); size >= 0 {
		return at + size
	}
	return len(text)
}
