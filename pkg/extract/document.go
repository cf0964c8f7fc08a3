package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
)

// A document is one HTML page while it is read: what every step shares.
type document struct {
	root    *html.Node
	head    *page.Head
	profile *profile.Profile
	links   linker
	classes classifier
	ids     pageIDs
	removals
}

// openDocument parses a page, recognises its generator, and marks what that generator's profile knows.
func openDocument(source string, links linker, _ *profile.Profile) (*document, error) {
	root, err := parse(source)
	if err != nil {
		return nil, err
	}
	head := page.ReadHead(root)
	d := &document{
		root: root, head: head, profile: profile.Recognise(head, root),
		links: links.withBase(head.Base), classes: classifier{},
	}
	d.profile.Mark(root)
	return d, nil
}

func (d *document) body() *html.Node {
	return cmp.Or(page.FindTag(d.root, atom.Body), page.Element(atom.Body)) // a frameset has none
}

// drawsTeX reports whether the page loads a script that draws the TeX in its text.
func (d *document) drawsTeX() bool {
	return slices.ContainsFunc(d.head.Scripts, func(script string) bool {
		script = strings.ToLower(script)
		return strings.Contains(script, "mathjax") || strings.Contains(script, "katex")
	})
}
