package extract

import (
	"strings"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"golang.org/x/net/html"
)

func parse(source string) (*html.Node, error) {
	if err := checkSize(source); err != nil {
		return nil, err
	}
	// With scripting off, what <noscript> holds is parsed as elements and not as text.
	root, err := html.ParseWithOptions(strings.NewReader(strings.TrimPrefix(source, "\ufeff")),
		html.ParseOptionEnableScripting(false))
	if err != nil { // from a string, the parser fails only on depth
		return nil, fault.New(fault.Input, "%w: %w", errTooLarge, err)
	}
	return root, nil
}
