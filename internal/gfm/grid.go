package gfm

import (
	"slices"
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// A cell is a td or a th, at the row and column where it starts.
type cell struct {
	node        *html.Node
	row, column int
	text        string // its Markdown, once it is written
}

// A grid is a table's cells by row and column. A cell is in each slot that it
// spans, and a slot that no cell covers is nil.
type grid struct {
	rows       [][]*cell
	headerRows int
	width      int
}

func isCell(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th }

// rowsOf returns the cells of each row of a table, with those of its foot last.
func rowsOf(table *html.Node) [][]*html.Node {
	var rows, foot [][]*html.Node
	for section := range page.Children(table) {
		for tr := range page.Children(section) {
			if tr.DataAtom != atom.Tr {
				continue
			}
			if cells := page.FindAll(tr, isCell); section.DataAtom == atom.Tfoot {
				foot = append(foot, cells)
			} else {
				rows = append(rows, cells)
			}
		}
	}
	return append(rows, foot...)
}

// A table may have this many slots for each cell, and a few more. Spans that
// would take more are disregarded, which keeps the output in proportion.
const (
	slotsPerCell = 16
	spareSlots   = 256
)

func newGrid(rows [][]*html.Node) grid {
	budget := spareSlots
	for _, row := range rows {
		budget += slotsPerCell * len(row)
	}
	g, ok := layOut(rows, budget)
	if !ok {
		g, _ = layOut(rows, 0)
	}
	g.dropUnusedColumns()
	g.headerRows = countHeaderRows(rows)
	return g
}

// layOut places the cells, and fails if they take more slots than the budget.
// With no budget, each cell takes one slot.
func layOut(rows [][]*html.Node, budget int) (grid, bool) {
	g := grid{rows: make([][]*cell, len(rows))}
	used := 0
	for y, row := range rows {
		x := 0
		for _, n := range row {
			for x < len(g.rows[y]) && g.rows[y][x] != nil {
				x++
			}
			c, columns, height := &cell{node: n, row: y, column: x}, 1, 1
			if budget > 0 {
				columns, height = spanOf(n, "colspan"), min(spanOf(n, "rowspan"), len(rows)-y)
			}
			for below := y; below < y+height; below++ {
				missing := max(x+columns-len(g.rows[below]), 0)
				used += max(missing, columns)
				if budget > 0 && used > budget {
					return grid{}, false
				}
				g.rows[below] = append(g.rows[below], make([]*cell, missing)...)
				for i := range columns {
					g.rows[below][x+i] = c
				}
			}
			g.width = max(g.width, x+columns)
		}
	}
	return g, true
}

func spanOf(n *html.Node, key string) int {
	const largest = 1000 // as in browsers
	written := page.Attr(n, key)
	if written == "" {
		return 1
	}
	size, _ := strconv.Atoi(written)
	return min(max(size, 1), largest)
}

// dropUnusedColumns removes the columns in which no cell starts.
func (g *grid) dropUnusedColumns() {
	used := make([]bool, g.width)
	for _, row := range g.rows {
		for _, c := range row {
			if c != nil {
				used[c.column] = true
			}
		}
	}
	if !slices.Contains(used, false) {
		return
	}
	g.width = 0
	for y, row := range g.rows {
		kept := row[:0]
		for x, c := range row {
			if used[x] {
				kept = append(kept, c)
			}
		}
		g.rows[y], g.width = kept, max(g.width, len(kept))
	}
}

// startsAt reports whether a slot is the leftmost of its cell.
func (g *grid) startsAt(y, x int) bool {
	row := g.rows[y]
	return row[x] != nil && (x == 0 || row[x-1] != row[x])
}

// countHeaderRows counts the rows in the head. With no head, a first row of th
// or of bold cells is the header.
func countHeaderRows(rows [][]*html.Node) int {
	count := 0
	for count < len(rows) && len(rows[count]) > 0 && rows[count][0].Parent.Parent.DataAtom == atom.Thead {
		count++
	}
	if count > 0 && count == len(rows) {
		return 1
	}
	if count > 0 || len(rows) == 0 {
		return count
	}
	for _, n := range rows[0] {
		if n.DataAtom == atom.Th {
			count = 1
		} else if page.First(n) != nil {
			if !isBold(n) || len(rows) == 1 {
				return 0
			}
			count = 1
		}
	}
	return count
}

func isBold(n *html.Node) bool {
	for n = page.Only(n); n != nil; n = page.Only(n) {
		if isStrong(n) {
			return true
		}
	}
	return false
}
