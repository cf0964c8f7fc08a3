package gfm

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// maxCardText is the most text, in bytes, that a link around blocks is folded
// into one line for. In a larger one, only the heading or first line is the link.
const maxCardText = 240

func (p *plugin) link(n *html.Node) {
	if p.flat == noGap && page.Find(n, isBlock) != nil {
		p.card(n)
		return
	}
	if p.autolink(n) {
		return
	}
	if !p.openLink(n) {
		p.children(n)
		return
	}
	p.children(n)
	p.text.close()
}

// openLink reports whether it opened one: a link needs a target, and cannot be inside another.
func (p *plugin) openLink(a *html.Node) bool {
	target := p.targetOf(a)
	if target == "" {
		return false
	}
	if before := a.PrevSibling; before != nil && before.DataAtom == atom.A && before.FirstChild != nil {
		p.text.part(spaceGap) // a style sheet keeps such links apart
	}
	return p.text.open(span{style: linked, target: target, title: titleOf(a, "")})
}

func (p *plugin) targetOf(a *html.Node) string {
	if href, ok := page.Lookup(a, "href"); ok {
		return p.opts.Link(href)
	}
	return ""
}

// titleOf returns a title that the author wrote. Generators add titles that say
// nothing new, but to links that have a class, name an API or stand outside prose.
func titleOf(n *html.Node, alt string) string {
	title := page.Attr(n, "title")
	if title == "" || page.Has(n, "class") || n.FirstChild != nil && n.FirstChild.DataAtom == atom.Code ||
		n.Parent.DataAtom == atom.Div || n.Parent.DataAtom == atom.Dd {
		return ""
	}
	if title = page.Squeeze(title); strings.EqualFold(title, alt) || strings.EqualFold(title, page.Text(n)) {
		return ""
	}
	return title
}

// autolink writes a link whose text is its address as <address>.
func (p *plugin) autolink(a *html.Node) bool {
	text := a.FirstChild
	if text == nil || text != a.LastChild || text.Type != html.TextNode || !strings.HasPrefix(text.Data, "http") {
		return false
	}
	if p.text.isOpen(linked) || !strings.Contains(text.Data, "://") || strings.ContainsFunc(text.Data, breaksAutolink) {
		return false
	}
	if target := p.targetOf(a); target != text.Data && target != text.Data+"/" {
		return false
	}
	p.text.markup("<", text.Data, ">")
	return true
}

func breaksAutolink(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune("<>`|\\", r) }

// card writes a link around blocks as one link.
func (p *plugin) card(a *html.Node) {
	if p.targetOf(a) == "" {
		p.children(a)
		return
	}
	text := page.Text(a)
	heading := page.Find(a, page.IsHeading)
	isRich := page.Find(a, needsLines) != nil
	if isRich || len(text) > maxCardText || heading != nil && page.Text(heading) == text {
		if carrier := linkCarrier(a, heading); carrier != nil {
			inner := page.Element(atom.A)
			inner.Attr = a.Attr
			carrier.Parent.InsertBefore(inner, carrier)
			if carrier == heading {
				page.Prepend(heading, page.MoveChildren(inner, heading))
			} else {
				page.SetChildren(inner, carrier)
			}
		}
		p.children(a)
		return
	}
	p.endParagraph()
	p.flat = spaceGap
	p.link(a)
	p.flat = noGap
	p.endParagraph()
}

// linkCarrier returns the heading, or else the first text that is not in a code block.
func linkCarrier(a, heading *html.Node) *html.Node {
	if heading != nil {
		return heading
	}
	for n := range a.Descendants() {
		if n.Type == html.TextNode && !page.IsBlank(n.Data) && !IsMade(n.Parent) {
			return n
		}
	}
	return nil
}

// appendTarget writes what follows the text of a link or an image.
func appendTarget(out []byte, target, title string) []byte {
	out = append(out, "]("...)
	balanced := hasBalancedParentheses(target)
	for i := range len(target) {
		switch c := target[i]; {
		case c > ' ' && c != '<' && c != '>' && c != '\\' && c != '`' && c != '|' && c != '&' && c != 0x7f &&
			(balanced || c != '(' && c != ')'):
			out = append(out, c)
		case c == '&' && isEntity(target[i:]):
			out = append(out, "&amp;"...)
		case c == '&':
			out = append(out, c)
		default:
			const hex = "0123456789ABCDEF"
			out = append(out, '%', hex[c>>4], hex[c&0xf])
		}
	}
	if title != "" {
		out = append(out, ' ', '"')
		for i := range len(title) {
			if c := title[i]; c == '"' || c == '\\' || c == '`' || c == '&' && isEntity(title[i:]) {
				out = append(out, '\\')
			}
			out = append(out, title[i])
		}
		out = append(out, '"')
	}
	return append(out, ')')
}

// hasBalancedParentheses allows one level, which every reader takes.
func hasBalancedParentheses(target string) bool {
	open := false
	for i := range len(target) {
		if c := target[i]; c == '(' || c == ')' {
			if open == (c == '(') {
				return false
			}
			open = !open
		}
	}
	return !open
}
