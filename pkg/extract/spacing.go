package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// isSetApart reports whether only a style sheet parts n from the word before it, as
// with a name and its badge, or a label and its value. It would wrongly split a word
// whose halves have classes of their own, outside a paragraph.
func (s *sweeper) isSetApart(n *html.Node) bool {
	before := n.PrevSibling
	if before == nil || before.Type != html.ElementNode || n.DataAtom != atom.Span && n.DataAtom != atom.Small && n.DataAtom != 0 {
		return false
	}
	if hasOwnText(n.Parent) {
		return false
	}
	last, first := before, n
	for last.LastChild != nil {
		last = last.LastChild
	}
	for first.FirstChild != nil {
		first = first.FirstChild
	}
	if last.Type != html.TextNode || first.Type != html.TextNode || len(last.Data) < 2 || first.Data == "" {
		return false
	}
	end := last.Data[len(last.Data)-1:]
	endsWord, startsWord := plaintext.Letters(end) != "", plaintext.Letters(first.Data[:1]) != ""
	switch {
	case !endsWord && end != ":":
		return false
	case n.DataAtom == 0, before.DataAtom == atom.Label, s.classes.of(n.Parent).has(flexRow):
		startsWord = startsWord || plaintext.Letters(first.Data) != "" && first.Data[0] != '.' && first.Data[0] != ','
	case !endsWord, n.Parent.DataAtom == atom.P, page.Attr(n, "class") == page.Attr(before, "class"):
		return false
	}
	return startsWord && !isInCode(n) // where tokens such as 10 and px touch
}
