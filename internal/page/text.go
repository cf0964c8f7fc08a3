package page

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// isSpace reports whether c is white space as HTML counts it.
func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

// IsBlank reports whether text is nothing but white space.
func IsBlank(text string) bool {
	for i := range len(text) {
		if !isSpace(text[i]) {
			return false
		}
	}
	return true
}

// Text returns the words beneath n, on one line. Blocks and line breaks part words.
func Text(n *html.Node) string {
	if only := n.FirstChild; only != nil && only == n.LastChild && only.Type == html.TextNode {
		return Squeeze(only.Data)
	}
	var out strings.Builder
	writeText(&out, n)
	return Squeeze(out.String())
}

// IsShort reports whether n holds at most limit bytes, white space aside, in a
// number of nodes to match. It stops as soon as it knows.
func IsShort(n *html.Node, limit int) bool {
	const nodesPerByte = 4
	nodes := limit * nodesPerByte
	for part := range n.Descendants() {
		if part.Type == html.TextNode {
			limit -= len(strings.TrimSpace(part.Data))
		}
		if nodes--; limit < 0 || nodes < 0 {
			return false
		}
	}
	return true
}

func writeText(out *strings.Builder, n *html.Node) {
	if n.Type == html.TextNode {
		out.WriteString(n.Data)
		return
	}
	apart := IsBlock(n) || n.DataAtom == atom.Br
	if apart {
		out.WriteByte(' ')
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		writeText(out, child)
	}
	if apart {
		out.WriteByte(' ')
	}
}

// Squeeze folds each run of white space into one space, trims the ends, and
// drops characters that cannot be seen.
func Squeeze(text string) string {
	isUnusual := func(r rune) bool { return r < ' ' || r > '~' }
	if !strings.ContainsFunc(text, isUnusual) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	text = strings.Map(func(r rune) rune {
		if IsInvisible(r) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(text), " ")
}

// IsInvisible reports whether r is a control character or only a hint for
// breaking lines. Joiners and direction marks are neither: they change how text reads.
func IsInvisible(r rune) bool {
	switch r {
	case '\t', '\n', '\f', '\r':
		return false
	case '\u00ad', '\u200b', '\u2060', '\ufeff':
		return true
	}
	return r < ' ' || r >= 0x7f && r < 0xa0
}

// IsBlock reports whether a browser, by default, sets n on lines of its own.
func IsBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Dialog, atom.Dir, atom.Div, atom.Dl, atom.Dt, atom.Fieldset,
		atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5,
		atom.H6, atom.Header, atom.Hgroup, atom.Hr, atom.Html, atom.Legend, atom.Li, atom.Listing, atom.Main,
		atom.Menu, atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Tbody,
		atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul, atom.Xmp:
		return true
	}
	return false
}

// HeadingLevel returns 1 to 6 for a heading, and 0 for any other node.
func HeadingLevel(n *html.Node) int {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return int(n.Data[1] - '0')
	}
	return 0
}

// IsHeading reports whether n is one of h1 to h6.
func IsHeading(n *html.Node) bool { return HeadingLevel(n) > 0 }
