package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// settleHeading returns the words of the heading that names the page.
func (d *document) settleHeading(content *html.Node) string { return headingOf(content) }

func headingOf(content *html.Node) string {
	hasWords := func(n *html.Node) bool { return page.IsHeading(n) && page.Text(n) != "" }
	heading := page.Find(content, func(n *html.Node) bool { return n.DataAtom == atom.H1 && hasWords(n) })
	if heading == nil {
		heading = page.Find(content, hasWords)
	}
	if heading == nil {
		return ""
	}
	return page.Text(heading)
}
