package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// maxMarkup is the length past which [Plain] leaves markup in: goldmark's
// inline parsers take quadratic time on some input, and no real title is as long.
const maxMarkup = 512

var inlineParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
	parser.WithInlineParsers(parser.DefaultInlineParsers()...),
)

// Plain returns the text that inline Markdown shows, on one line: no escapes,
// emphasis, code marks or tags, and a link or an image as its words.
func Plain(markdown string) string { return plain(markdown, false) }

// Title is [Plain], but keeps tags: in a name such as Vec<T> or <Image>, they are its words.
func Title(markdown string) string { return plain(markdown, true) }

func plain(markdown string, keepTags bool) string {
	markdown = plaintext.Line(markdown)
	if len(markdown) > maxMarkup || !hasMarkup(markdown) {
		return plaintext.Line(Unescape(markdown))
	}
	source := []byte(markdown)
	var out, pending strings.Builder // goldmark may end a text node between a backslash and its character
	verbatim := func(words []byte) {
		out.WriteString(unescape(pending.String(), false))
		out.Write(words)
		pending.Reset()
	}
	_ = ast.Walk(inlineParser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Text:
			if entering && node.IsRaw() {
				verbatim(node.Value(source))
			} else if entering {
				pending.Write(node.Value(source))
			}
		case *ast.RawHTML:
			if entering && keepTags {
				verbatim(node.Segments.Value(source))
			}
		case *ast.AutoLink:
			if entering {
				verbatim(node.Label(source))
			}
		default:
			verbatim(nil)
		}
		return ast.WalkContinue, nil
	})
	return plaintext.Line(out.String())
}

// hasMarkup is false for most titles, snake_case ones too, which then need no parse.
func hasMarkup(markdown string) bool {
	for i := 0; i < len(markdown); i++ {
		switch markdown[i] {
		case '\\':
			i++
		case '`', '*', '<', '[':
			return true
		case '_':
			if i == 0 || !isAlphanumeric(markdown[i-1]) {
				return true
			}
		}
	}
	return false
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
