package extract

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
)

// texServices are the words by which the address of a service that draws TeX is known.
var texServices = byWord(map[bool]string{
	true: "tex latex mimetex mathtex math equation formula codecogs upmath chart",
})

// texParameters are those in which such services take the formula.
var texParameters = []string{"latex", "tex", "math", "formula", "eq", "from", "chl"}

var (
	texCommand = regexp.MustCompile(`\\[a-zA-Z]{2}|[_^]\{`)
	// drawingOptions are commands to the service, and no part of the formula.
	drawingOptions = regexp.MustCompile(`^(?:\s*\\(?:(?:dpi|bg|fg|fn)(?:\{\w*\}|_[a-z]+)|(?:inline|large|small|huge)\b))+`)
	texEntities    = strings.NewReplacer("&space;", " ", "&plus;", "+", "&hash;", "#")
)

// texInImage returns the formula in the address of an image that a service draws, or "".
func texInImage(img *html.Node) string {
	source := imageAddress(img)
	service, query, hasQuery := strings.Cut(source, "?")
	if !hasQuery && !strings.ContainsAny(source, `%\`) || !namesTeXService(service) {
		return ""
	}
	tex := texParameter(query)
	if strings.HasSuffix(service, "chart") && !strings.Contains(query, "cht=tx") { // any other chart
		return ""
	}
	if tex == "" {
		// The whole query, or else the path's last part, may be the formula.
		tex = unescaped(cmp.Or(query, service[strings.LastIndexByte(service, '/')+1:]))
		takesOnlyTeX := hasQuery && (strings.Contains(service, "codecogs") || strings.HasSuffix(service, "tex.cgi"))
		if !takesOnlyTeX && !texCommand.MatchString(tex) {
			return ""
		}
	}
	return strings.TrimSpace(drawingOptions.ReplaceAllString(texEntities.Replace(tex), ""))
}

func namesTeXService(address string) bool {
	for word := range wordsOf(address) {
		if texServices[word] {
			return true
		}
	}
	return false
}

// texParameter is lenient, since authors type such addresses by hand.
func texParameter(query string) string {
	for _, key := range texParameters {
		for pair := range strings.SplitSeq(query, "&") {
			value, found := strings.CutPrefix(pair, key+"=")
			if !found {
				continue
			}
			if strings.Contains(value, "%") && !strings.Contains(value, "%20") && !strings.Contains(value, " ") {
				value = strings.ReplaceAll(value, "+", " ") // it is encoded as a form is
			}
			return unescaped(value)
		}
	}
	return ""
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// texInAttribute returns the formula that an editor or a renderer keeps beside what it drew, or "".
func texInAttribute(n *html.Node) string {
	for _, a := range n.Attr {
		switch a.Key {
		case "data-math", "data-tex", "data-latex", "data-katex", "data-equation-content":
		case "data-formula", "data-equation", "data-expr", "data-value": // a spreadsheet has these too
			if !namesTeXService(strings.ReplaceAll(page.Attr(n, "class"), "katex", "tex")) || !isDrawnTeX(n, a.Val) {
				continue
			}
		default:
			continue
		}
		if tex := strings.TrimSpace(a.Val); !isSwitch(tex) && page.Find(n, isProseBlock) == nil {
			return tex
		}
	}
	return ""
}

func isDrawnTeX(n *html.Node, value string) bool {
	isDrawing := func(e *html.Node) bool { return page.HasClass(e, "katex") || e.Data == "mjx-container" }
	return texCommand.MatchString(value) || page.Find(n, isDrawing) != nil
}

// isSwitch is true of a value that only says that, or how, an element holds math.
func isSwitch(value string) bool {
	switch value {
	case "", "true", "false", "on", "off", "inline", "block", "display", "katex", "mathjax":
		return true
	}
	return false
}

func isProseBlock(n *html.Node) bool { return page.IsHeading(n) || n.Data == "p" }
