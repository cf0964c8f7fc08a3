package extract

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
)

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

var texEscapes = strings.NewReplacer(
	`\`, `\backslash `, "{", `\{`, "}", `\}`, "$", `\$`, "%", `\%`, "#", `\#`, "&", `\&`, "_", `\_`,
	"\u2061", " ", "\u2062", "", "\u2063", "", // invisible operators
)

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

func writeForm(out *strings.Builder, form string, children []*html.Node) {
	for at, c := range []byte(form) {
		if c < '0' || c > '9' {
			out.WriteByte(c)
		} else if child := int(c - '0'); child < len(children) {
			isBase := at == 0 && len(form) > 1
			writeOperand(out, children[child], isBase)
		}
	}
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
		writeForm(out, form, children)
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
