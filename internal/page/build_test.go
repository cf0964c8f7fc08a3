package page

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

var pagesDir = flag.String("pages", "../../pkg/extract/testdata/pages", "a folder of real pages to compare and time")

// difference describes the first node in which two trees differ, or returns "".
func difference(ours, theirs *html.Node) string {
	if ours == nil || theirs == nil {
		if ours == theirs {
			return ""
		}
		return fmt.Sprintf("one tree lacks a node: %+v, the library has %+v", ours, theirs)
	}
	if ours.Type != theirs.Type || ours.Data != theirs.Data || ours.DataAtom != theirs.DataAtom ||
		ours.Namespace != theirs.Namespace || !slices.Equal(ours.Attr, theirs.Attr) {
		return fmt.Sprintf("got %q %q, the library has %q %q", ours.Data, ours.Attr, theirs.Data, theirs.Attr)
	}
	for a, b := ours.FirstChild, theirs.FirstChild; a != nil || b != nil; a, b = a.NextSibling, b.NextSibling {
		if found := difference(a, b); found != "" {
			return ours.Data + " > " + found
		}
	}
	return ""
}

// compare reports whether the builder took the page, and fails if its tree is not the library's.
func compare(t *testing.T, name, source string) bool {
	t.Helper()
	ours := new(Arena).build(source)
	if ours == nil {
		return false
	}
	theirs, err := html.ParseWithOptions(strings.NewReader(closeElements(source)), html.ParseOptionEnableScripting(false))
	if err != nil {
		t.Fatalf("%q: %v", name, err)
	}
	if found := difference(ours, theirs); found != "" {
		t.Fatalf("%q: %s", name, found)
	}
	return true
}

func eachPage(t testing.TB, visit func(path, source string)) {
	err := filepath.WalkDir(*pagesDir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".html" {
			return err
		}
		data, err := os.ReadFile(path)
		visit(path, Decode(data, ""))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheBuilderGivesTheLibrarysTreeForRealPages(t *testing.T) {
	built, all := 0, 0
	eachPage(t, func(path, source string) {
		if all++; compare(t, path, source) {
			built++
		}
	})
	if t.Logf("built %d of %d pages", built, all); built == 0 {
		t.Error("the builder took no page")
	}
}

var (
	generatedTags = strings.Fields(`a b code em font nobr span p p div ul ol li li dl dt dd h1 h2 pre table caption
		colgroup col thead tbody tr tr td td th form button select option optgroup input hr br img template noscript
		script style title textarea iframe svg g path foreignObject math mi ruby rt object details search x-y
		link meta head body html DIV`)
	generatedAttributes = []string{
		"", "", "", "", ` id=a`, ` b="1" A='2' b=3`, ` viewBox="0 1" xlink:href=x`, ` href=/a/`, "/", ` c /`,
		` t="?a&copy=1&lt;&amp&not;&#38"`, ` =x "y" z = 1`, ` u=`,
	}
	generatedTexts = []string{
		"a", " ", "\n", "\r\n", "\nb &amp; &notit; &#10;", "1 < 2", "<!-- c -->", "<!-->", "<!--a--!>", "<?x?>",
		"<![CDATA[>]]>", "<!--<script>", "&#32;", "&#13;", "<!DOCTYPE svg>",
	}
	generatedStarts = []string{
		"", "<!DOCTYPE html>", "<!doctype html>\n<html lang=en><head><title>a</title></head>\n<body>", "<body>",
		`<?xml version="1.0"?><!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "a.dtd"><html><body>`,
		"<!doctype html><table><tr><td>", "<svg>",
	}
)

// generate writes elements that mostly nest, with a tag left out or added now and then.
func generate(out *strings.Builder, random *rand.Rand, depth int) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range random.IntN(4) {
		tag := pick(generatedTags)
		switch chance := random.IntN(20); {
		case chance < 6 || depth == 0:
			out.WriteString(pick(generatedTexts))
		case chance == 6:
			out.WriteString("</" + tag + ">")
		default:
			out.WriteString("<" + tag + pick(generatedAttributes) + ">")
			generate(out, random, depth-1)
			if chance > 10 {
				out.WriteString("</" + tag + ">")
			}
		}
	}
}

func generatedPage(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var out strings.Builder
	out.WriteString(generatedStarts[random.IntN(len(generatedStarts))])
	generate(&out, random, 1+random.IntN(4))
	out.WriteString([]string{"", "</body>\n<!--a--></html>\n<!--b-->", "</html><p>"}[random.IntN(3)])
	return out.String()
}

var generatedPages = flag.Uint64("generated", 100_000, "how many pages to generate")

func TestTheBuilderGivesTheLibrarysTreeForGeneratedPages(t *testing.T) {
	built := uint64(0)
	for seed := range *generatedPages {
		if source := generatedPage(seed); compare(t, source, source) {
			built++
		}
	}
	if built < *generatedPages/10 {
		t.Errorf("the builder took only %d pages", built)
	}
}

func TestTheBuilderTakesWhatGeneratorsWrite(t *testing.T) {
	for _, source := range []string{
		`<!doctype html><meta charset=utf-8><title>a</title><ul><li><p>b<li>c</ul><table><tr><td>d<td>e<tr><th>f</table>`,
		`<body><svg viewBox="0 0 1 1"><title>a</title><use xlink:href="#b"/></svg><math><mi>x</mi></math>`,
		`<html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a"/></head><body><a id="b"/><td-x/></body></html>`,
		`<body><noscript><iframe src="a"></iframe></noscript><template><p>b</p></template></body><script>c</script>`,
		`<section><p>a<div>b</div></p><a href="c"><img src="d"></img></a></br><!DOCTYPE svg><svg/></section>`,
	} {
		if !compare(t, source, source) {
			t.Errorf("left to the library: %s", source)
		}
	}
}

func FuzzBuild(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(generatedPage(seed))
	}
	f.Fuzz(func(t *testing.T, source string) {
		compare(t, source, source)
		ScanWhole(source, nil)
		FindComponents(source)
	})
}

func BenchmarkParse(b *testing.B) {
	var sources []string
	size := 0
	eachPage(b, func(_, source string) { sources, size = append(sources, source), size+len(source) })
	for name, parse := range map[string]func(string) (*html.Node, error){
		"ours":    Parse,
		"library": func(source string) (*html.Node, error) { return html.Parse(strings.NewReader(source)) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, source := range sources {
					_, _ = parse(source) // a page that is too deep takes its time too
				}
			}
		})
	}
}
