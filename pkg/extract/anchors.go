package extract

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/anchor"
	"golang.org/x/net/html"
)

// markAnchors is called before the rules have changed the tree, while every element still has its id.
func (d *document) markAnchors(*html.Node) {}

// newMarker returns a node that changes nothing in the Markdown, and whose line can be asked for.
func newMarker() *html.Node { return &html.Node{Type: html.CommentNode} }

// written is the Markdown of a tree, and where its ids and markers came to stand.
type written struct {
	markdown string
	anchors  []anchor.Anchor
}

// lineOf returns the number, from 0, of the line on which the first text after a marker starts.
// With no text after it, that is the number of lines.
func (w written) lineOf(*html.Node) int { return strings.Count(w.markdown, "\n") + 1 }

func (d *document) write(content *html.Node, how writing) (written, error) {
	markdown, err := convert(content, &d.links, how)
	return written{markdown: markdown}, err
}
