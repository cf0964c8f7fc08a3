package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// maxWrappers is how many elements around a code block may name its language or title.
const maxWrappers = 4

// carriers lists where a theme may describe a code block, nearest first.
func carriers(block *html.Node) []*html.Node {
	found := make([]*html.Node, 0, maxWrappers+3)
	pre := block
	if block.DataAtom == atom.Table {
		cells := page.FindAll(block, func(e *html.Node) bool { return e.DataAtom == atom.Pre })
		if len(cells) > 0 {
			pre = cells[len(cells)-1]
			found = append(found, pre)
		}
	}
	for child := range page.Children(pre) {
		if child.DataAtom == atom.Code {
			found = append([]*html.Node{child}, found...)
			break
		}
	}
	found = append(found, block)
	for n, left := block.Parent, maxWrappers; n != nil && left > 0 && isWrapper(n); n, left = n.Parent, left-1 {
		found = append(found, n)
	}
	return found
}

// isWrapper reports whether n may be a code block's frame: it has a few children, and no prose.
func isWrapper(n *html.Node) bool {
	const mostChildren = 6
	if n.DataAtom != atom.Div && n.DataAtom != atom.Figure && n.DataAtom != atom.Code && n.DataAtom != 0 &&
		n.DataAtom != atom.Td && n.DataAtom != atom.Tr && n.DataAtom != atom.Tbody && n.DataAtom != atom.Table {
		return false
	}
	count := 0
	for child := range page.Children(n) {
		if count++; count > mostChildren || page.IsHeading(child) || child.DataAtom == atom.P && len(child.Attr) == 0 {
			return false
		}
	}
	return true
}

func languageOf(block *html.Node) string {
	for _, n := range carriers(block) {
		if name := namedLanguage(n); name != "" {
			if name = strings.ToLower(name); noLanguage[name] || strings.ContainsFunc(name, isNotInLanguage) {
				return ""
			}
			return name
		}
	}
	return ""
}

func isNotInLanguage(r rune) bool {
	return (r < 'a' || r > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("+#-_./", r)
}

var languagePrefixes = []string{
	"language-", "lang-", // the HTML standard; Prettify
	"highlight-source-", "highlight-text-", "highlight-", // GitHub; Sphinx
	"src-", "brush:", "lang:", // Org mode; SyntaxHighlighter; Crayon
}

func namedLanguage(n *html.Node) string {
	if name := page.FirstAttr(n, "data-language", "data-lang", "language", "data-code-language", "data-enlighter-language"); name != "" {
		return name
	}
	bare := ""
	for class := range page.Classes(n) {
		for _, prefix := range languagePrefixes {
			name, ok := strings.CutPrefix(class, prefix)
			if t := classWords[name]; ok && name != "" && !t.has(part|codeFrame) && name != "wrap" && name != "lines" {
				name, _, _ = strings.Cut(name, ",") // mdBook: rust,no_run
				return name
			}
		}
		if class = strings.TrimSuffix(class, ";"); languages[class] && bare == "" {
			bare = class
		}
	}
	switch isCode := n.DataAtom == atom.Pre || n.DataAtom == atom.Code; {
	case isCode && languages[page.Attr(n, "lang")]: // GitHub, WordPress
		return page.Attr(n, "lang")
	case bare == "":
		return languageAfterMarker(n)
	case isCode || bare == "mermaid" || page.HasClass(n, "highlight") || page.HasClass(n, "syntaxhighlighter"):
		return bare
	}
	return ""
}

// languageAfterMarker reads a language of any name, where a generator always gives it second place.
func languageAfterMarker(n *html.Node) string {
	marker, name, _ := strings.Cut(page.Attr(n, "class"), " ")
	switch {
	case marker == "sourceCode" && n.DataAtom == atom.Code: // Pandoc
	case marker == "highlight" && n.DataAtom == atom.Figure && page.FindTag(n, atom.Table) != nil: // Hexo
	default:
		return ""
	}
	return name
}

// titleAttribute returns a file name that a style sheet shows above the block.
func titleAttribute(block *html.Node) string {
	for _, n := range carriers(block) {
		if title := page.FirstAttr(n, "data-filename", "data-file", "data-title", "title"); title != "" {
			if len(title) > maxCodeLabel || languages[strings.ToLower(title)] || page.Attr(n, "role") != "" {
				return ""
			}
			return page.Squeeze(title)
		}
	}
	return ""
}
