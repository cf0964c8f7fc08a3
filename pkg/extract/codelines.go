package extract

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// Line numbers that no class names are found by their structure.

// hasNumberedRows reports whether each child of n is a row that starts with its line number, in an element of its own.
//
// A highlighter marks the numbers of a numbered listing in the same way. But there a space or a
// stop follows each, so some number must be laid out apart from its line, or else touch a word.
func hasNumberedRows(n *html.Node) bool {
	first, count := 0, 0
	isBeside, touches := false, false
	for row := page.First(n); row != nil; row = page.Next(row) {
		if row.DataAtom == atom.Br {
			continue
		}
		cell := page.First(row)
		number, ok := numberIn(cell)
		if count == 0 {
			first = number
		}
		if !ok || number != first+count {
			return false
		}
		count++
		if line := page.Next(cell); line != nil {
			isBeside = isBeside || page.IsBlock(cell) || page.IsBlock(line)
			touches = touches || line == cell.NextSibling && startsWithCode(line)
		}
	}
	return isBeside && (count > 1 || first == 1) || touches && count > 1
}

// numberIn reads an element that holds a number and nothing else. It may be nil.
func numberIn(n *html.Node) (int, bool) {
	const maxLineNumber = 8 // bytes
	if n == nil || n.Type != html.ElementNode || !page.IsShort(n, maxLineNumber) {
		return 0, false
	}
	number, err := strconv.Atoi(page.Text(n))
	return number, err == nil
}

func startsWithCode(line *html.Node) bool {
	text := firstText(line)
	return text != "" && !strings.ContainsAny(text[:1], " \t\n.,:;)]|-")
}

// isNumberColumn reports whether n is the numbers from 1, one to a line, beside the element that has the code.
func isNumberColumn(n *html.Node) bool {
	code := page.Next(n)
	if page.Previous(n) != nil || code == nil || !page.IsBlock(code) && code.DataAtom != atom.Code {
		return false
	}
	count := 0
	for part := range n.Descendants() {
		for number := range strings.FieldsSeq(textOf(part)) {
			if count++; number != strconv.Itoa(count) {
				return false
			}
		}
	}
	return count > 1
}

// isTableOfLines reports whether a table has a row for each line of code. It
// must be framed as code, since a table of steps is numbered too.
func (s *sweeper) isTableOfLines(table *html.Node) bool {
	body := page.Only(table)
	if body == nil || !hasNumberedRows(body) {
		return false
	}
	isVerbatim := true
	for row := range page.Children(body) {
		line := page.Next(page.First(row))
		if line == nil || page.Next(line) != nil {
			return false
		}
		keeps, _ := keepsLines(line)
		isVerbatim = isVerbatim && (keeps || isOneOf(page.Only(line), atom.Pre) || styleOf(line).isMonospace())
	}
	return isVerbatim || s.isFramedAsCode(table) || s.isFramedAsCode(table.Parent)
}

func (s *sweeper) isFramedAsCode(n *html.Node) bool {
	return s.classes.of(n).has(codeFrame) || n.DataAtom == atom.Code || page.HasClass(n, "font-mono") ||
		styleOf(n).isMonospace()
}
