package markdown

import (
	"errors"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func TestScanLinkSaysWhatIsWrong(t *testing.T) {
	for item, want := range map[string]error{
		"A":                    ErrNoLink,
		"[A(a)":                errOpenLabel,
		"[A [B](b)":            errOpenLabel,
		"[A `](a)`":            errOpenLabel,
		"[A [B](b)](a)":        errInnerLink,
		"[A] (a)":              errGap,
		"[A][a]":               errReference,
		"[A]: a":               errNoURL,
		"[A](<a)":              errOpenAngle,
		"[A](a":                errOpenURL,
		"[A](a(b)":             errOpenURL,
		"[A](a b)":             errSpaceInURL,
		`[A](a "tip)`:          errOpenTooltip,
		`[A [0]]( a(b) 'tip')`: nil,
		"[![logo](i.png)](a)":  nil,
		"[![logo](i].png)](a)": nil,
		"[![](]( )":            errOpenURL,
		"[]()":                 nil,
	} {
		if _, err := ScanLink(item, Span{0, len(item)}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", item, err, want)
		}
	}
}

var fullParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
	parser.WithInlineParsers(parser.DefaultInlineParsers()...),
)

// FuzzScanLink compares the scanner with goldmark, on one line with no HTML.
func FuzzScanLink(f *testing.F) {
	for _, seed := range []string{"A](a): notes", "A `]` [0]](a(b) \"tip\")", "![i](j)](a\\))", "A](a b)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		item := "[" + rest
		link, err := ScanLink(item, Span{0, len(item)})
		// goldmark takes a URL with unbalanced parentheses, and a tooltip with no space before it.
		if err != nil || strings.ContainsAny(item, "\r\n\v\f<") {
			return
		}
		full, ok := fullParser.Parse(text.NewReader([]byte(item))).FirstChild().FirstChild().(*ast.Link)
		if !ok || string(full.Destination) != link.Destination.Of(item) {
			t.Errorf("%q: got the URL %q, and goldmark %v", item, link.Destination.Of(item), full)
		}
	})
}
