package gfm_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/gfm"
)

// convert writes a backtick as ´, which a raw string can hold.
func convert(source string) string {
	root, _ := html.Parse(strings.NewReader(source)) // these are not deep
	same := func(address string) string { return address }
	text, _ := gfm.Convert(root.LastChild.LastChild, gfm.Options{Link: same, Image: same}) // only plugins fail
	return strings.ReplaceAll(text.Markdown, "`", "´")
}

func TestBareURLsGetNoBackslash(t *testing.T) {
	expect(t, "Convert", convert, map[string]string{
		"See https://a.test/a_b?c=1&d=2.":       "See https://a.test/a_b?c=1&d=2.",
		"See https://a.test/__init__.py.":       "See <https://a.test/__init__.py>.",
		"(https://a.test/~a/~b), or":            "(<https://a.test/~a/~b>), or",
		"https://a.test/*.js and *b*":           `<https://a.test/*.js> and \*b\*`,
		"https://a.test/a_(b)[1](c)":            "<https://a.test/a_(b)[1](c)>",
		"https://a.test/&lt;id>":                `<https://a.test/>\<id>`,
		"https://a.test/_a_。次":                  "<https://a.test/_a_>。次",
		"www.a.test/_a_":                        `[www.a.test/\_a\_](http://www.a.test/_a_)`,
		"<a href=/b>at https://a.test/_a_/</a>": `[at https://a.test/\_a\_/](/b)`,
	})
}

func TestANewLineInCJKTextIsNoSpace(t *testing.T) {
	expect(t, "Convert", convert, map[string]string{
		"窯は、\n  火を\n入れる":                 "窯は、火を入れる",
		"窯を\n<b>二回</b>\n焼く":              "窯を**二回**焼く",
		"窯 火":                            "窯 火",
		"窯は\nGo\nです":                     "窯は Go です",
		"가마를\n굽다":                        "가마를 굽다",
		"<span>陶</span>\n<span>磁</span>": "陶 磁",
		"陶<code>a</code>\n磁<br>\n器":      "陶´a´ 磁  \n器",
	})
}

func TestSpacesInCodeSpans(t *testing.T) {
	expect(t, "Convert", convert, map[string]string{
		"by <code>, </code> or":           "by ´, ´ or",
		"with <code> </code>.":            "with ´ ´.",
		"as <code> a </code> is":          "as ´  a  ´ is",
		"the (<code>$ </code>) sign":      "the (´$ ´) sign",
		"<p><code>, </code>":              "´, ´",
		"an<code> int </code>x":           "an ´int´ x",
		"a<code> </code> b":               "a b",
		"<p><code>void </code>":           "´void´",
		"a <code>\n  b\n</code> c":        "a ´b´ c",
		"<code>a </code><code>b</code> c": "´a´ ´b´ c",
	})
}

func TestItemsKeepTheirNumbers(t *testing.T) {
	expect(t, "Convert", convert, map[string]string{
		"<ol><li>a<li><li>c<li></ol>":                      "1. a\n2.\n3. c",
		"<ol><li><p>a<li><li><p>c</ol>":                    "1. a\n2.\n\n3. c",
		"<ul><li>x<ol><li><li>b</ol></ul>":                 "- x\n\n  2. b",
		"<ol><li value=7>a<li>b</ol>":                      "7. a\n8. b",
		"<ol><li>a<li value=7>b<li>c</ol>":                 "1. a\n\n<!-- -->\n\n7. b\n8. c",
		"<ol start=0><li>a<li>b</ol>":                      "0. a\n1. b",
		"<ol reversed><li>a<li>b</ol>":                     "- 2\\. a\n- 1\\. b",
		"<ol start=-1><li>a</ol>":                          "- -1. a",
		"<ol type=a start=26><li>x<li>y</ol>":              "- z. x\n- aa. y",
		"<ol type=I start=1994><li> <p>x</p><p>y</ol>":     "- MCMXCIV. x\n\n  y",
		"<ol style='list-style: upper-alpha'><li>x</ol>":   "- A. x",
		"<ol type=a style='list-style:decimal'><li>x</ol>": "1. x",
	})
}

func TestALabelHasNoBracket(t *testing.T) {
	expect(t, "Label", gfm.Label, map[string]string{"operator[]": "operator&#91;&#93;", `a\]`: `a\\&#93;`})
}
