package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// placeStreamed does what React's inline script would. A server sends the slow
// parts of a page last, each in a hidden element with the id "S:n", and leaves a
// <template> with the id "B:n" or "P:n" where the part belongs.
func placeStreamed(body *html.Node) {
	var parts []*html.Node
	for n := range page.Children(body) {
		if strings.HasPrefix(page.Attr(n, "id"), "S:") && page.Has(n, "hidden") {
			parts = append(parts, n)
		}
	}
	if parts == nil {
		return
	}
	places := map[string]*html.Node{}
	for _, template := range page.FindAll(body, func(n *html.Node) bool { return n.DataAtom == atom.Template }) {
		if _, number, ok := strings.Cut(page.Attr(template, "id"), ":"); ok {
			places[number] = template
		}
	}
	for _, part := range parts {
		place := places[strings.TrimPrefix(page.Attr(part, "id"), "S:")]
		if place == nil || place.Parent == nil || !isShallow(place, part) {
			continue
		}
		if strings.HasPrefix(page.Attr(place, "id"), "B:") {
			dropFallback(place)
		}
		for part.FirstChild != nil {
			child := part.FirstChild
			part.RemoveChild(child)
			place.Parent.InsertBefore(child, place)
		}
	}
}

// isShallow reports whether place is outside part, and no deeper than the parser lets a page go.
func isShallow(place, part *html.Node) bool {
	const maxDepth = 512
	depth := 0
	for n := place; n != nil; n = n.Parent {
		depth++
		if n == part || depth > maxDepth {
			return false
		}
	}
	return true
}

// dropFallback removes the "Loading…" that stands between a template and the comment
// "/$". Where a minifier has taken the comments, its end is unknown, and it stays.
func dropFallback(template *html.Node) {
	end := template.NextSibling
	for end != nil && end.DataAtom != atom.Template && (end.Type != html.CommentNode || end.Data != "/$") {
		end = end.NextSibling
	}
	for end != nil && end.Type == html.CommentNode && template.NextSibling != end {
		page.Remove(template.NextSibling)
	}
}
