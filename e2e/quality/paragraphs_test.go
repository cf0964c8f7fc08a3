package quality

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

const (
	minParagraphLetters = 40 // a shorter text is a label, and may be elsewhere on the page by chance
	pieceLetters        = 16 // a paragraph that is not there whole is looked for in pieces of this size
)

var (
	paragraph = cascadia.MustCompile("p, div.para")
	notRead   = cascadia.MustCompile(
		`head, nav, footer, script, style, noscript, template, [style*="display:none"], [style*="display: none"]`)
	notProse = cascadia.MustCompile("a, math")
)

// paragraphsLost needs no labels: a theme repeats itself, so a paragraph that only one page has is its author's.
func paragraphsLost(s site) (result tally) {
	pagesWith := map[string]int{}
	for _, p := range s.pages {
		for _, each := range p.paragraphs {
			pagesWith[letters(each.text)]++
		}
	}
	for _, p := range s.pages {
		for _, each := range p.paragraphs {
			if pagesWith[letters(each.text)] == 1 {
				result.addFault(!each.kept, fmt.Sprintf("%s: %.140q", p.name, each.text))
			}
		}
	}
	return result
}

// findParagraphs returns the paragraphs of a page that are mostly prose, each one once.
func findParagraphs(original, rendered *html.Node) []passage {
	twinLetters := letters(textOf(rendered))
	var found []passage
	seen := map[string]bool{}
	for _, node := range outerParagraphs(original) {
		text := textOf(node, notRead)
		all, prose := letters(text), letters(textOf(node, notRead, notProse))
		if seen[all] || utf8.RuneCountInString(all) < minParagraphLetters || 2*len(prose) <= len(all) {
			continue
		}
		seen[all] = true
		found = append(found, passage{strings.Join(strings.Fields(text), " "), hasMostOf(twinLetters, all)})
	}
	return found
}

func outerParagraphs(node *html.Node) []*html.Node {
	if node.Type == html.TextNode || notRead.Match(node) {
		return nil
	}
	if paragraph.Match(node) {
		return []*html.Node{node}
	}
	var found []*html.Node
	for child := range node.ChildNodes() {
		found = append(found, outerParagraphs(child)...)
	}
	return found
}

// letters returns the letters of a text in lower case, so that spacing, punctuation and markup do not count.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// hasMostOf reports whether a text has at least half of a paragraph's pieces. A formula, a footnote or a callout's
// label may rightly be written in another way than the page has it.
func hasMostOf(text, paragraph string) bool {
	if strings.Contains(text, paragraph) {
		return true
	}
	runes := []rune(paragraph)
	pieces, present := len(runes)/pieceLetters, 0
	for i := range pieces {
		if strings.Contains(text, string(runes[i*pieceLetters:(i+1)*pieceLetters])) {
			present++
		}
	}
	return 2*present >= pieces
}

func TestParagraphsLost(t *testing.T) {
	const (
		first  = "The ferry leaves the north quay at seven, unless there is fog."
		second = "Bicycles travel free of charge on every crossing except the last one of the day."
	)
	for _, c := range []struct {
		name, source, twin string
		count, total       int
	}{
		{"kept", "<p>" + first, strings.Replace(first, "north", "[*North*](https://a.example/)", 1), 0, 1},
		{"lost", "<p>" + first + `<div class="para">` + second, first, 1, 2},
		{"one word differs", "<p>" + second, strings.Replace(second, "every", "each", 1), 0, 1},
		{"only its start is kept", "<p>" + first + second, first[:30], 1, 1},
		{"twice on one page", "<p>" + first + "<p>" + first, "", 1, 1},
		{"short", "<p>Back to the top", "", 0, 0},
		{"mostly a link", "<p>See <a>" + first + "</a>", "", 0, 0},
		{"not read", "<nav><p>" + first + `</nav><p style="display: none">` + second, "", 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantTally(t, paragraphsLost(siteOf(t, sample{"a.md", c.source, c.twin})), c.count, c.total)
		})
	}
	t.Run("on two pages", func(t *testing.T) {
		wantTally(t, paragraphsLost(siteOf(t, sample{"a.md", "<p>" + first, ""}, sample{"b.md", "<p>" + first, ""})), 0, 0)
	})
}
