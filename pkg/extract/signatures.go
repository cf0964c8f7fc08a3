package extract

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
)

// maxSignature is the longest text, in bytes, that is taken for a signature with no profile to say so.
const maxSignature = 500

// A call is a name and its parameters, and then at most a result or a qualifier.
const call = `[\pL_$][\pL\d_$.:#]*[!?]?\(.*\)(?: ?(?::|->|→|⇒|=>) ?\S.*| const|;)?$`

var (
	bareCall  = regexp.MustCompile(`^` + call)
	typedCall = regexp.MustCompile(`^(?:[\pL_][\w.:<>,\[\]]*[ *&]+(?:= )?){0,4}` + call)
	// A plural looks like a call: "Author(s)".
	plural = regexp.MustCompile(`\pL\((?:e?s|e?n)\)$`)
)

// findSignatures marks the signatures of a page whose generator says nothing of them.
func findSignatures(content *html.Node) {
	for n := range content.Descendants() {
		mayBe := n.DataAtom == atom.Dt || page.HeadingLevel(n) > 1 || isNamedSignature(n)
		if mayBe && !page.Has(n, profile.MarkKey) && page.IsShort(n, maxSignature) && isOneLine(n) &&
			isSignatureText(n, declaredText(n)) {
			profile.Give(n, profile.Signature)
		}
	}
}

func isOneLine(n *html.Node) bool { return page.Find(n, page.IsBlock) == nil }

// isSignatureText lets types stand before the name, except in a heading, which may be "Calling fire()".
func isSignatureText(n *html.Node, text string) bool {
	if !strings.Contains(text, "(") || plural.MatchString(text) {
		return false
	}
	if page.IsHeading(n) && !isNamedSignature(n) {
		return bareCall.MatchString(text)
	}
	return typedCall.MatchString(text)
}

// isNamedSignature is also true of what closes a post in a forum, so the text must bear it out.
func isNamedSignature(n *html.Node) bool {
	if !isOneOf(n, atom.Div, atom.P) && !page.IsHeading(n) {
		return false
	}
	for word := range wordsOf(page.Attr(n, "class")) {
		switch word {
		case "signature", "sig", "prototype", "proto", "declaration", "decl":
			return true
		}
	}
	return false
}

// declaredText returns the text of a declaration without its labels, tooltips and permalink.
func declaredText(n *html.Node) string {
	var text strings.Builder
	writeDeclared(&text, n)
	return page.Squeeze(text.String())
}

func writeDeclared(text *strings.Builder, parent *html.Node) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode:
			text.WriteString(n.Data)
		case n.Type != html.ElementNode, isBesideDeclaration(n):
		case page.IsBlock(n), n.DataAtom == atom.Br:
			text.WriteByte(' ')
			writeDeclared(text, n)
			text.WriteByte(' ')
		default:
			writeDeclared(text, n)
		}
	}
}

func isBesideDeclaration(n *html.Node) bool {
	if isSignatureLabel(n) || profile.Has(n, profile.Remove) || n.DataAtom == atom.Button || !isReadable(n) {
		return true
	}
	if n.DataAtom != atom.A {
		return false
	}
	const maxLabel = 12 // bytes
	if !page.IsShort(n, maxLabel) {
		return false
	}
	switch strings.ToLower(page.Text(n)) {
	case "¶", "#", "§", "🔗", "[source]", "[src]":
		return true
	}
	return false
}

func isSignatureLabel(n *html.Node) bool {
	return profile.Has(n, profile.Badge) || profile.Has(n, profile.Version)
}

// cellGaps are the spaces that come of a signature's being laid out as a table.
var cellGaps = strings.NewReplacer(" ( ", "(", "( ", "(", " )", ")", " ,", ",")

// convertSignature makes a declaration one code span, in place of its highlighting
// and links. Its labels follow it.
func convertSignature(n *html.Node) {
	text := declaredText(n)
	if text == "" {
		return
	}
	if holds(n, atom.Td) {
		text = cellGaps.Replace(text)
	}
	code := page.Element(atom.Code, page.NewText(text))
	if link := page.Find(n, func(e *html.Node) bool { return profile.Has(e, profile.SignatureLink) }); link != nil {
		code = page.Element(atom.A, code)
		page.SetAttr(code, "href", page.Attr(link, "href"))
	}
	parts := append(markersIn(n), code)
	var labels []string
	for _, label := range page.FindAll(n, isSignatureLabel) {
		if words := strings.Trim(page.Text(label), "()[]:"); words != "" {
			labels = append(labels, words)
		}
	}
	if labels != nil {
		parts = append(parts, page.NewText(" ("+strings.Join(labels, ", ")+")"))
	}
	page.SetChildren(n, parts...)
}

func markersIn(n *html.Node) []*html.Node {
	var markers []*html.Node
	for part := range n.Descendants() {
		if part.Type == html.CommentNode {
			markers = append(markers, part)
		}
	}
	return markers
}
