package passage

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A block is the lines between two places where a page may be cut: a paragraph,
// a heading, a code block or a table's row, with the blank lines after it.
type block struct {
	text      string
	line      int // the number of its first line
	indent    int
	kind      markdown.Kind // of the innermost block that starts on that line
	level     int           // of a heading
	words     string        // of a heading or a paragraph, without the marks before it
	header    string        // of the table that it is a row of
	opensItem bool
	quoted    bool

	ids, symbols []string // what the page says is defined here
	symbolID     string   // the id of the first symbol
	section      *Section // the innermost
}

func splitBlocks(text string) []block {
	var blocks []block
	var starts []int
	for found := range markdown.Blocks(text) {
		if len(starts) == 0 || found.Whole.Start > starts[len(starts)-1] {
			blocks, starts = append(blocks, block{}), append(starts, found.Whole.Start)
		}
		b := &blocks[len(blocks)-1]
		b.kind, b.level, b.words = found.Kind, found.Level, found.Text.Of(text)
		b.quoted = found.Quoted || found.Kind == markdown.Quote
		b.opensItem = b.opensItem || found.Kind == markdown.Item
	}
	starts = append(starts, len(text))
	line := strings.Count(text[:starts[0]], "\n")
	split := make([]block, 0, len(blocks))
	for i, b := range blocks {
		b.text, b.line = text[starts[i]:starts[i+1]], line
		b.indent = indentOf(b.text)
		line += strings.Count(b.text, "\n")
		if b.kind == markdown.Table {
			split = appendRows(split, b)
		} else {
			split = append(split, b)
		}
	}
	return split
}

// appendRows adds a block for each row of a table. A table with no rows stays as it is.
func appendRows(blocks []block, table block) []block {
	const headerLines = 2
	lines := strings.SplitAfter(table.text, "\n")
	if len(lines) <= headerLines || isBlank(lines[headerLines]) {
		return append(blocks, table)
	}
	row := table
	row.header, row.words = lines[0]+lines[1], ""
	for i, line := range lines[headerLines:] {
		if isBlank(line) {
			blocks[len(blocks)-1].text += line
			continue
		}
		row.text = line
		if i > 0 { // the first row stands for the header too
			row.line, row.opensItem, row.indent = table.line+headerLines+i, false, indentOf(line)
		}
		blocks = append(blocks, row)
	}
	return blocks
}

// isBlank is also true of the empty lines of a quote.
func isBlank(line string) bool { return strings.Trim(line, "> \t\n") == "" }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// dedent takes up to so many spaces off each line.
func dedent(text string, spaces int) string {
	if spaces == 0 {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(line[min(spaces, indentOf(line)):])
	}
	return out.String()
}

// trimEnd drops the blank lines at the end of a text, and its last line feed.
func trimEnd(text string) string {
	for {
		last := strings.LastIndexByte(text, '\n')
		if last < 0 || !isBlank(text[last:]) {
			return text
		}
		text = text[:last]
	}
}

func (b block) isCode() bool { return b.kind == markdown.Code || b.kind == markdown.IndentedCode }
