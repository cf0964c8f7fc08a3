package extract

import (
	"github.com/llmspipe/llmspipe/internal/anchor"
	"golang.org/x/net/html"
)

// findSymbols returns what the content defines. It is called before the rules have changed the tree.
func (d *document) findSymbols(*html.Node) []anchor.Symbol { return nil }
