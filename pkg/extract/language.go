package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// maxWrappers is how many elements around a code block may name its language or title.
const maxWrappers = 4

// carriersOf lists where a theme may describe a code block, nearest first.
func carriersOf(block *html.Node) []*html.Node {
	// The code may be in the last cell of a table, or wrapped again inside the block.
	pre := block
	if inner := page.FindAll(block, withTag(atom.Pre)); len(inner) > 0 {
		pre = inner[len(inner)-1]
	}
	found := slices.Compact([]*html.Node{cmp.Or(page.FindTag(pre, atom.Code), pre), pre, block})
	for n, depth := block.Parent, 0; depth < maxWrappers && n != nil && isWrapper(n); n, depth = n.Parent, depth+1 {
		found = append(found, n)
	}
	return found
}

// isWrapper reports whether n may be a code block's frame: it has a few children, and no prose.
func isWrapper(n *html.Node) bool {
	const maxChildren = 6
	if !isOneOf(n, atom.Div, atom.Figure, atom.Code, atom.Td, atom.Tr, atom.Tbody, atom.Table) && !isCustomElement(n) {
		return false
	}
	count := 0
	for child := range page.Children(n) {
		count++
		if count > maxChildren || page.IsHeading(child) || isBareParagraph(child) && child.FirstChild != nil {
			return false
		}
	}
	return true
}

// languageName matches what may safely follow the backticks of a fence.
var languageName = regexp.MustCompile(`^[a-z0-9+#_./-]+$`)

func languageOf(carriers []*html.Node) string {
	for _, n := range carriers {
		switch name := strings.ToLower(namedLanguage(n)); {
		case noLanguage[name]:
			return ""
		case name != "":
			return languageName.FindString(name)
		}
	}
	return ""
}

// namedLanguage reads the ways in which highlighters name a language on one element.
func namedLanguage(n *html.Node) string {
	if name := page.FirstAttr(n, languageAttributes...); name != "" {
		return name
	}
	// Confluence keeps the options of SyntaxHighlighter in an attribute of their own.
	if brush := brushOption.FindStringSubmatch(page.FirstAttr(n, "data-syntaxhighlighter-params", "class")); brush != nil {
		return brush[1]
	}
	isCode := isOneOf(n, atom.Pre, atom.Code)
	// A class that is only a language's name counts on code, or beside the class of a highlighter.
	bare, isHighlighted := "", isCode
	for class := range page.Classes(n) {
		if name := prefixedLanguage(class); name != "" {
			return name
		}
		isHighlighted = isHighlighted || highlighterClasses[class]
		if name := strings.TrimSuffix(class, ";"); bare == "" && languages[name] {
			bare = name
		}
	}
	switch first, second, _ := strings.Cut(page.Attr(n, "class"), " "); {
	case isCode && languages[page.Attr(n, "lang")]:
		return page.Attr(n, "lang")
	case bare != "" && isHighlighted:
		return bare
	case first == "sourceCode" && n.DataAtom == atom.Code, // Pandoc and Hexo give second place to a name of any kind
		first == "highlight" && n.DataAtom == atom.Figure && holds(n, atom.Table):
		return second
	}
	return ""
}

var highlighterClasses = wordSet("highlight syntaxhighlighter hljs sourceCode mermaid")

var brushOption = regexp.MustCompile(`brush: *([\w#+-]+)`)

// labelledLanguages holds the names that a label spells otherwise than a fence does.
var labelledLanguages = map[string]string{"c#": "csharp", "f#": "fsharp", "objective-c": "objc", "golang": "go"}

// languageOfLabel returns the language that a label such as "Python" names, or "".
func languageOfLabel(text string) string {
	name := strings.ToLower(text)
	if languages[name] {
		return name
	}
	return labelledLanguages[name]
}

// prefixedLanguage reads "language-go" and "language-rust,no_run", but not "highlight-wrapper".
func prefixedLanguage(class string) string {
	for _, prefix := range languagePrefixes {
		name, ok := strings.CutPrefix(class, prefix)
		isPartOfFrame := classWords[name].has(innerPart|codeFrame) || name == "wrap" || name == "lines"
		if ok && name != "" && !isPartOfFrame {
			name, _, _ = strings.Cut(name, ",")
			return name
		}
	}
	return ""
}

// titleAttribute returns a file name that a style sheet shows above the block.
func titleAttribute(carriers []*html.Node) string {
	for _, n := range carriers {
		if title := page.FirstAttr(n, "data-filename", "data-file", "data-title", "title"); title != "" {
			if len(title) > maxCodeLabel || languages[strings.ToLower(title)] || page.Attr(n, "role") != "" {
				return ""
			}
			return page.Squeeze(title)
		}
	}
	return ""
}
