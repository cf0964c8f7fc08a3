package extract

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
)

func isFormula(n *html.Node, t traits) bool {
	return t.has(formula) || n.DataAtom == atom.Math || n.DataAtom == 0 && n.Data == "mjx-container" ||
		n.DataAtom == atom.Script && strings.HasPrefix(page.Attr(n, "type"), "math/tex")
}

// convertMath makes n a formula, and reports whether the page gives one for it.
func convertMath(n *html.Node) bool {
	if next := page.Next(n); next != nil && next.DataAtom == atom.Script && n.DataAtom != atom.Script &&
		strings.HasPrefix(page.Attr(n, "class"), "MathJax") {
		page.SetChildren(n) // MathJax 2 keeps the source after what it drew
		return true
	}
	tex, display := texOf(n)
	if tex == "" {
		return false
	}
	display = display || page.IsBlock(n) || page.Attr(n, "display") == "true" ||
		page.HasClass(n, "katex-display") || page.HasClass(n, "display")
	gfm.Math(n, tex, display)
	return true
}

func texOf(n *html.Node) (tex string, display bool) {
	if n.DataAtom == atom.Script {
		if n.FirstChild == nil {
			return "", false
		}
		return n.FirstChild.Data, strings.Contains(page.Attr(n, "type"), "display")
	}
	if tex := page.FirstAttr(n, "data-tex", "data-latex"); tex != "" {
		return tex, false
	}
	// A class such as "math" may also be on a whole section about it.
	if page.Find(n, page.IsHeading) != nil || len(page.FindAll(n, func(e *html.Node) bool { return e.DataAtom == atom.Math })) > 1 {
		return "", false
	}
	if n.DataAtom == atom.Math {
		return texOfMathML(n), page.Attr(n, "display") == "block"
	}
	if math := page.FindTag(n, atom.Math); math != nil && !hasOwnText(n) && page.FindTag(n, atom.P) == nil {
		return texOf(math)
	}
	text := sourceText(n)
	if img := cmp.Or(page.FindTag(n, atom.Img), n); img.DataAtom == atom.Img && text == "" {
		text = page.FirstAttr(img, "alt")
		tex, display = cutDelimiters(text)
		return cmp.Or(tex, text), display
	}
	return cutDelimiters(text)
}

// sourceText returns the TeX that a page leaves for a script to draw.
func sourceText(n *html.Node) string {
	var out strings.Builder
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.TextNode {
			out.WriteString(child.Data)
		} else if !page.HasClass(child, "eqno") { // Sphinx numbers equations
			out.WriteString(sourceText(child))
		}
	}
	return strings.TrimSpace(out.String())
}

var texInText = regexp.MustCompile(`(?s)\\\(.+?\\\)|\\\[.+?\\\]|\$\$.+?\$\$`)

// convertTeXIn finds formulas in a text node, between the delimiters that MathJax
// and KaTeX look for by default. A single $ is not one: it is as often a price.
func convertTeXIn(text *html.Node) {
	if !strings.ContainsAny(text.Data, `\$`) || isInCode(text) {
		return
	}
	done := 0
	for _, at := range texInText.FindAllStringIndex(text.Data, -1) {
		tex, display := cutDelimiters(text.Data[at[0]:at[1]])
		math := page.Element(atom.Span)
		gfm.Math(math, tex, display)
		text.Parent.InsertBefore(page.NewText(text.Data[done:at[0]]), text)
		text.Parent.InsertBefore(math, text)
		done = at[1]
	}
	text.Data = text.Data[done:]
}

func isInCode(n *html.Node) bool {
	for n = n.Parent; n != nil && !page.IsBlock(n); n = n.Parent {
		if n.DataAtom == atom.Code || n.DataAtom == atom.Tt || n.DataAtom == atom.Kbd {
			return true
		}
	}
	return false
}

func cutDelimiters(text string) (tex string, display bool) {
	for _, d := range []struct {
		open, end string
		display   bool
	}{{`\[`, `\]`, true}, {"$$", "$$", true}, {`\(`, `\)`, false}, {"$", "$", false}} {
		if inner, ok := strings.CutPrefix(text, d.open); ok && strings.HasSuffix(inner, d.end) {
			return strings.TrimSuffix(inner, d.end), d.display
		}
	}
	if strings.HasPrefix(text, `\begin{`) {
		return text, true
	}
	return "", false
}

func texOfMathML(math *html.Node) string {
	annotation := page.Find(math, func(e *html.Node) bool {
		return e.Data == "annotation" && strings.Contains(strings.ToLower(page.Attr(e, "encoding")), "tex")
	})
	if annotation != nil {
		return sourceText(annotation)
	}
	if text := page.FirstAttr(math, "alttext"); text != "" {
		return text
	}
	var out strings.Builder
	writeTeX(&out, math)
	return out.String()
}

// mathForms says how the children of a MathML element are set in TeX. A digit stands for that child.
var mathForms = map[string]string{
	"mfrac": `\frac{0}{1}`, "mroot": `\sqrt[1]{0}`,
	"msup": "0^{1}", "msub": "0_{1}", "msubsup": "0_{1}^{2}",
	"mover": `\overset{1}{0}`, "munder": `\underset{1}{0}`, "munderover": "0_{1}^{2}",
	"semantics": "0", "mphantom": "",
}

// mathGroups gives what goes before, between and after the children of the other elements.
var mathGroups = map[string][3]string{
	"msqrt": {`\sqrt{`, "", "}"}, "mfenced": {"(", ", ", ")"}, "mtext": {`\text{`, "", "}"}, "mspace": {" "},
	"mtable": {`\begin{matrix}`, ` \\ `, `\end{matrix}`}, "mtr": {"", " & ", ""},
}

var texEscapes = strings.NewReplacer(`\`, `\backslash `, "{", `\{`, "}", `\}`, "$", `\$`, "%", `\%`, "#", `\#`, "&", `\&`,
	"_", `\_`, "\u2061", " ", "\u2062", "", "\u2063", "") // the last three are invisible operators

// writeOperand puts braces around the base of a power or an index, if it has several parts.
func writeOperand(out *strings.Builder, n *html.Node, isBase bool) {
	if !isBase || page.Only(n) != nil || n.Type == html.TextNode {
		writeTeX(out, n)
		return
	}
	out.WriteByte('{')
	writeTeX(out, n)
	out.WriteByte('}')
}

func writeTeX(out *strings.Builder, n *html.Node) {
	if n.Type == html.TextNode {
		out.WriteString(texEscapes.Replace(strings.TrimSpace(n.Data)))
		return
	}
	var children []*html.Node
	for child := page.First(n); child != nil; child = page.Next(child) {
		children = append(children, child)
	}
	if form, ok := mathForms[n.Data]; ok {
		for _, c := range []byte(form) {
			if index := int(c - '0'); c < '0' || c > '9' {
				out.WriteByte(c)
			} else if index < len(children) {
				writeOperand(out, children[index], form[0] == c && len(form) > 1)
			}
		}
		return
	}
	group := mathGroups[n.Data]
	out.WriteString(group[0])
	for i, child := range children {
		if i > 0 {
			out.WriteString(group[1])
		}
		writeTeX(out, child)
	}
	out.WriteString(group[2])
}
