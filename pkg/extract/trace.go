package extract

import "golang.org/x/net/html"

// A tracer is told of each rule that applies, before a node is removed. It may be nil.
type tracer func(rule string, n *html.Node)

func (t tracer) applied(rule string, n *html.Node) {
	if t != nil {
		t(rule, n)
	}
}
