package quality

import (
	"fmt"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

var (
	// A <pre> around another, as mdBook writes them, is one block.
	preformatted = cascadia.MustCompile("pre:not(pre pre):not(.linenos pre)")
	lineNumbers  = cascadia.MustCompile(".linenos")
)

func codeKept(s site) (result tally) {
	for _, p := range s.pages {
		for _, block := range p.codeBlocks {
			result.addGood(block.kept, fmt.Sprintf("%s: %.100q", p.name, block.text))
		}
	}
	return result
}

// findCodeBlocks returns each <pre> that has text. It uses up one of the fences for each that is kept.
func findCodeBlocks(original *html.Node, unused map[string]int) []passage {
	var blocks []passage
	for _, pre := range preformatted.MatchAll(original) {
		if code := trimCode(textOf(pre, lineNumbers)); code != "" {
			blocks = append(blocks, passage{code, unused[code] > 0})
			unused[code]--
		}
	}
	return blocks
}

// fences counts the fenced code blocks of a document by their text.
func fences(document ast.Node, markdown []byte) map[string]int {
	found := map[string]int{}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor cannot fail
		if entering && node.Kind() == ast.KindFencedCodeBlock {
			found[trimCode(string(node.Lines().Value(markdown)))]++
		}
		return ast.WalkContinue, nil
	})
	return found
}

// trimCode takes away what a reader cannot see: the blank edges, and the difference between two kinds of space.
func trimCode(code string) string {
	code = strings.ReplaceAll(code, "\u00a0", " ")
	return strings.TrimRight(strings.TrimLeft(code, "\n"), " \t\n")
}

func TestCodeKept(t *testing.T) {
	for _, c := range []struct {
		name, source, twin string
		count, total       int
	}{
		{"a fence", "<pre>\n\na&nbsp;<b>b</b><br>  c\n</pre>", "```go\na b\n  c\n```", 1, 1},
		{"in a list", "<pre>a\n b</pre>", "- x\n\n  ```\n  a\n   b\n  ```", 1, 1},
		{"line numbers", `<pre><span class="linenos">1</span>a</pre><pre> </pre>`, "```\na\n```", 1, 1},
		{"nested", "<pre><pre>a</pre></pre>", "```\na\n```", 1, 1},
		{"other indentation", "<pre>a\n  b</pre>", "```\na\nb\n```", 0, 1},
		{"no fence", "<pre>a</pre>", "<pre>a</pre>\n\n    a", 0, 1},
		{"one fence for two blocks", "<pre>a</pre><pre>a</pre>", "```\na\n```", 1, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantTally(t, codeKept(siteOf(t, sample{"a.md", c.source, c.twin})), c.count, c.total)
		})
	}
}
