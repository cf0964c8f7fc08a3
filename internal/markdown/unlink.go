package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A PlainLink is a link that [Unlink] has reduced to its words.
type PlainLink struct {
	Words       Span // in the text that Unlink was given
	Destination string
}

// Unlink puts its words in the place of each link and image, and returns the links.
// Every line keeps its number.
func Unlink(markdown string) (string, []PlainLink) {
	if !strings.Contains(markdown, "]") {
		return markdown, nil
	}
	d := newDocument(markdown)
	var edits []Edit
	var links []PlainLink
	for _, block := range d.allBlocks() {
		for _, link := range d.linksIn(block) {
			if link.node.Kind() == kindFootnoteMark {
				continue
			}
			opening := Span{link.node.Pos(), link.node.Pos() + len("[")}
			if link.node.Kind() == ast.KindImage {
				opening.End = opening.Start + len("![")
			} else {
				words := Span{opening.End, link.target.Start}
				links = append(links, PlainLink{words, UnescapeDestination(string(link.destination))})
			}
			lineFeeds := strings.Repeat("\n", strings.Count(link.target.Of(markdown), "\n"))
			edits = append(edits, Edit{Span: opening}, Edit{link.target, lineFeeds})
		}
	}
	return Apply(markdown, edits), links
}
