package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// maxIconDepth is how many elements may wrap an icon.
const maxIconDepth = 4

// nameIcon gives a cell that shows only an icon, such as a tick, the icon's name.
func (s *sweeper) nameIcon(cell *html.Node) {
	first := page.First(cell)
	if first == nil || first.Type == html.TextNode || !s.isWordless(cell, maxIconDepth) {
		return
	}
	name := ""
	page.Find(cell, func(e *html.Node) bool {
		if name = page.FirstAttr(e, "aria-label", "title"); name == "" && (e.Data == "title" || s.classes.of(e).has(unseen)) {
			name = page.Text(e)
		}
		return name != ""
	})
	if name != "" && len(name) <= maxControl {
		page.SetChildren(cell, page.NewText(name))
	}
}

// isWordless reports whether n holds no more than icons and their names, within depth levels.
func (s *sweeper) isWordless(n *html.Node, depth int) bool {
	for child := page.First(n); child != nil; child = page.Next(child) {
		switch {
		case child.DataAtom == atom.Svg, s.classes.of(child).has(unseen):
		case child.DataAtom != atom.Span && child.DataAtom != atom.I && child.DataAtom != atom.Div, depth == 0:
			return false
		case page.Attr(child, "aria-hidden") != "true" && !s.isWordless(child, depth-1):
			return false
		}
	}
	return true
}
