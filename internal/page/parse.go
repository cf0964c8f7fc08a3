package page

import (
	"strings"

	"golang.org/x/net/html"
)

// Parse returns the tree of a page as its author meant it: self-closed elements
// are empty, <noscript> holds elements, and each shadow root is in its host.
//
// It fails only for a page that is too deep, or whose tree would be far larger than its source.
func Parse(source string) (*html.Node, error) {
	source = strings.TrimPrefix(source, "\ufeff")
	found := surveyOf(source)
	if found.unclosedFormatting {
		if err := checkReopening(source); err != nil {
			return nil, err
		}
	}
	if found.missingEndTags {
		source = closeElements(source, found.isXHTML)
	}
	root, err := html.ParseWithOptions(strings.NewReader(source), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, err
	}
	if found.shadowRoots {
		return root, composeShadowRoots(root)
	}
	return root, nil
}
