package gfm

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

func (p *plugin) inline(n *html.Node) {
	switch n.DataAtom {
	case atom.A:
		p.link(n)
	case atom.Em, atom.I, atom.Var, atom.Cite, atom.Dfn:
		p.styled(emphasis, n)
	case atom.Strong, atom.B:
		p.styled(strong, n)
	case atom.Del, atom.S, atom.Strike:
		p.styled(struck, n)
	case atom.Sup:
		p.script(superscript, n)
	case atom.Sub:
		p.script(subscript, n)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		p.code(n)
	case atom.Q:
		p.text.write("“")
		p.children(n)
		p.text.write("”")
	case atom.Rt:
		p.text.write("(")
		p.children(n)
		p.text.write(")")
	case atom.Rp:
	case atom.Br:
		p.lineBreak()
	case atom.Img:
		p.image(n)
	case atom.Input:
		p.checkbox(n)
	default:
		switch {
		case !IsMade(n):
			p.children(n)
		case n.Data == noteRef:
			p.text.noteRef(infoOf(n))
		default:
			p.math(rawText(n))
		}
	}
}

func (p *plugin) styled(s style, n *html.Node) {
	if !p.text.open(span{style: s}) {
		p.children(n)
		return
	}
	p.children(n)
	p.text.close()
}

// script keeps the tags of a sub- or superscript, unless it is only a sign such as ®.
func (p *plugin) script(s style, n *html.Node) {
	if only := page.Only(n); only != nil && only.Type == html.TextNode && strings.TrimFunc(only.Data, isRaised) == "" {
		p.children(n)
		return
	}
	p.styled(s, n)
}

func isRaised(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("®™℠©°", r) }

func (p *plugin) lineBreak() {
	switch {
	case p.flat != noGap:
		p.text.part(p.flat)
	case p.text.gap == lineGap && !p.text.isOpen(linked): // two in a row are how old pages end a paragraph
		p.endParagraph()
	default:
		p.text.part(lineGap)
	}
}

func isCode(n *html.Node) bool {
	return n.DataAtom == atom.Code || n.DataAtom == atom.Kbd || n.DataAtom == atom.Samp || n.DataAtom == atom.Tt
}

// code writes a code span, which can hold no markup. A link that is all of it goes around it.
func (p *plugin) code(n *html.Node) {
	only := page.Only(n)
	switch {
	case only != nil && only.Type == html.TextNode:
		p.text.code(only.Data)
	case only != nil && only.DataAtom == atom.A && p.openLink(only):
		p.text.code(rawText(only))
		p.text.close()
	case page.Find(n, needsLines) != nil:
		p.children(n)
	default:
		p.text.code(rawText(n))
	}
}

func (p *plugin) math(tex string) {
	if tex = page.Squeeze(tex); tex != "" {
		p.text.markup("$", inertTeX(tex), "$")
	}
}

func (p *plugin) checkbox(n *html.Node) {
	if !strings.EqualFold(page.Attr(n, "type"), "checkbox") {
		return
	}
	if page.Has(n, "checked") {
		p.text.markup("[x]")
	} else {
		p.text.markup("[ ]")
	}
	p.text.part(spaceGap)
}

func (p *plugin) image(n *html.Node) {
	alt := page.Attr(n, "alt")
	if isEmoji(alt) {
		p.text.write(alt)
		return
	}
	source := p.imageSource(n)
	if source == "" || isDecoration(n) {
		return
	}
	p.text.beginContent()
	p.text.open(span{style: pictured, target: source, title: titleOf(n, alt)})
	p.text.beginContent()
	p.text.write(page.Squeeze(alt))
	p.text.close()
}

// ImageSources are the attributes that may hold an image's address. Those of
// pages that load images late come first, since their src is a placeholder.
var ImageSources = []string{"data-src", "data-lazy-src", "data-original", "src", "srcset", "data-srcset"}

func (p *plugin) imageSource(n *html.Node) string {
	for _, key := range ImageSources {
		written := page.Attr(n, key)
		if strings.HasSuffix(key, "srcset") {
			written, _, _ = strings.Cut(strings.TrimSpace(written), " ")
			written = strings.TrimSuffix(written, ",")
		}
		if written != "" {
			if source := p.opts.Image(written); source != "" {
				return source
			}
		}
	}
	return ""
}

// isEmoji reports whether an image's text is a few pictographs, which then stand for it.
func isEmoji(alt string) bool {
	return alt != "" && len(alt) <= 32 && !strings.ContainsFunc(alt, func(r rune) bool {
		return r < '\u2000' || unicode.IsLetter(r)
	})
}

// maxIcon is the largest width or height, in pixels, of an image that is taken
// for an icon or a tracking pixel when it has no text.
const maxIcon = 32

func isDecoration(img *html.Node) bool {
	if page.FirstAttr(img, "alt") != "" {
		return false
	}
	for _, key := range []string{"width", "height"} {
		if size, err := strconv.Atoi(page.Attr(img, key)); err == nil && size <= maxIcon {
			return true
		}
	}
	return page.Attr(img, "role") == "presentation" || page.Attr(img, "aria-hidden") == "true"
}
