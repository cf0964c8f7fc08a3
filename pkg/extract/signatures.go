package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// convertSignature makes a declaration one code span, in place of its highlighting and links.
func convertSignature(n *html.Node) {
	if page.IsBlock(n) {
		page.SetChildren(n, page.Element(atom.Code, page.NewText(page.Text(n))))
	}
}
