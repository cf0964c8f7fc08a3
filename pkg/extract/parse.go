package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

func parse(source string) (*html.Node, error) {
	if err := checkSize(source); err != nil {
		return nil, err
	}
	root, err := page.Parse(source)
	if err != nil {
		return nil, fault.New(fault.Input, "%w: %w", errTooLarge, err)
	}
	restore(root)
	return root, nil
}

// restore undoes what editors and proxies have made of the author's markup. It runs
// before any rule, since those for code and for signatures read whole elements at once.
func restore(parent *html.Node) {
	var lists openLists
	for n := range page.Children(parent) {
		restore(n)
		if len(n.Attr) == 0 {
			continue
		}
		switch n.DataAtom {
		case atom.A, atom.Span:
			unmaskAddress(n)
		case atom.P, atom.Ul, atom.Ol:
			restoreMacro(n)
			lists = lists.take(n)
		case atom.Div, atom.Img, atom.Script:
			restoreMacro(n)
		}
	}
}
