package gfm

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

func (w *writer) inline(n *html.Node) {
	switch n.DataAtom {
	case atom.A:
		w.link(n)
	case atom.Em, atom.I, atom.Var, atom.Cite, atom.Dfn:
		w.styled(emphasis, n)
	case atom.Strong, atom.B:
		w.styled(strong, n)
	case atom.Del, atom.S, atom.Strike:
		w.styled(struck, n)
	case atom.Sup:
		w.script(superscript, n)
	case atom.Sub:
		w.script(subscript, n)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		w.code(n)
	case atom.Q:
		w.text.write("“")
		w.children(n)
		w.text.write("”")
	case atom.Rt:
		w.text.write("(")
		w.children(n)
		w.text.write(")")
	case atom.Rp:
	case atom.Br:
		w.lineBreak()
	case atom.Img:
		w.image(n)
	case atom.Input:
		w.checkbox(n)
	default:
		switch {
		case !IsMade(n):
			w.children(n)
		case n.Data == noteRef:
			w.text.noteRef(infoOf(n))
		default:
			w.math(rawText(n))
		}
	}
}

func (w *writer) styled(s style, n *html.Node) {
	opened := w.text.open(span{style: s})
	w.children(n)
	if opened {
		w.text.close()
	}
}

// script keeps the tags of a sub- or superscript, unless it is only a sign such as ®.
func (w *writer) script(s style, n *html.Node) {
	only := page.Only(n)
	if only != nil && only.Type == html.TextNode && strings.TrimFunc(only.Data, isRaised) == "" {
		w.children(n)
		return
	}
	w.styled(s, n)
}

func isRaised(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("®™℠©°", r) }

func (w *writer) lineBreak() {
	switch {
	case w.flat != noGap:
		w.text.addGap(w.flat)
	case w.text.gap == lineGap && !w.text.isOpen(linked): // two in a row are how old pages end a paragraph
		w.endParagraph()
	default:
		w.text.addGap(lineGap)
	}
}

func isStrong(n *html.Node) bool { return n.DataAtom == atom.Strong || n.DataAtom == atom.B }

func isCode(n *html.Node) bool {
	return n.DataAtom == atom.Code || n.DataAtom == atom.Kbd || n.DataAtom == atom.Samp || n.DataAtom == atom.Tt
}

// code writes a code span, which can hold no markup. A link that is all of it goes around it.
func (w *writer) code(n *html.Node) {
	only := page.Only(n)
	switch {
	case only != nil && only.Type == html.TextNode:
		w.text.code(only.Data, edgesOf(n, only.Data))
	case only != nil && only.DataAtom == atom.A && w.openLink(only):
		w.text.code(rawText(only), codeEdges{})
		w.text.close()
	case page.Find(n, needsLines) != nil:
		w.children(n)
	default:
		code := rawText(n)
		w.text.code(code, edgesOf(n, code))
	}
}

func (w *writer) math(tex string) {
	if tex = page.Squeeze(tex); tex != "" {
		w.text.markup("$", inertTeX(tex), "$")
	}
}

func (w *writer) checkbox(n *html.Node) {
	if !strings.EqualFold(page.Attr(n, "type"), "checkbox") {
		return
	}
	if page.Has(n, "checked") {
		w.text.markup("[x]")
	} else {
		w.text.markup("[ ]")
	}
	w.text.addGap(spaceGap)
}

func (w *writer) image(n *html.Node) {
	alt := page.Attr(n, "alt")
	if isEmoji(alt) {
		w.text.write(alt)
		return
	}
	source := w.imageSource(n)
	if source == "" || isDecoration(n) {
		return
	}
	w.text.beginContent()
	w.text.open(span{style: pictured, target: source, title: titleOf(n, alt)})
	w.text.beginContent()
	w.text.write(page.Squeeze(alt))
	w.text.close()
}

// ImageSources are the attributes that may hold an image's address. Those of
// pages that load images late come first, since their src is a placeholder.
var ImageSources = []string{"data-src", "data-lazy-src", "data-original", "src", "srcset", "data-srcset"}

func (w *writer) imageSource(n *html.Node) string {
	for _, key := range ImageSources {
		written := page.Attr(n, key)
		if strings.HasSuffix(key, "srcset") {
			written, _, _ = strings.Cut(strings.TrimSpace(written), " ")
			written = strings.TrimSuffix(written, ",")
		}
		if written != "" {
			if source := w.opts.Image(written); source != "" {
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
