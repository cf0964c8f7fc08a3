package extract

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Explain takes the decisions that [Run] would, and writes them to w for a person
// to read: for each page the generator, the element that holds the content, and
// each removal with its rule and its first words. It uses no cache.
func Explain(ctx context.Context, w io.Writer, in stream.Seq, opts Options) error {
	opts.CacheDir, opts.Memory = "", nil
	s, err := newStage(opts)
	if err != nil {
		return err
	}
	s.explains = true
	out := bufio.NewWriter(w)
	for done, err := range stream.Map(ctx, withSite(in), runtime.GOMAXPROCS(0), s.process) {
		if err != nil {
			return cmp.Or(out.Flush(), err)
		}
		for _, line := range done.explain() {
			if _, err := fmt.Fprintln(out, plaintext.Printable(line)); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// An explanation is how one HTML page was read.
type explanation struct {
	content string // the element, as a selector
	notes   []removalNote
}

func (o outcome) explain() []string {
	isOurSkip := o.Type() == stream.TypeSkip && o.Text(stream.SkipStage) == stageName
	if o.Type() != stream.TypePage && !isOurSkip {
		return nil
	}
	lines := []string{cmp.Or(o.URL(), "the page")}
	if isOurSkip {
		lines = append(lines, fmt.Sprintf("  skipped: %s (%s)", o.Reason(), o.Text(stream.SkipDetail)))
	}
	if o.how == nil {
		if !isOurSkip {
			lines = append(lines, "  no HTML: its text is kept as written")
		}
		return append(lines, "")
	}
	lines = append(lines,
		"  generator: "+cmp.Or(o.Text(stream.Generator), "none recognised"), "  content: "+o.how.content)
	for _, note := range countRepeats(o.how.notes) {
		lines = append(lines, "  "+note.String())
	}
	return append(lines, "")
}

// A repeatedNote stands for equal removals, such as the ¶ after every heading.
type repeatedNote struct {
	removalNote
	times int
}

func countRepeats(notes []removalNote) []repeatedNote {
	var counted []repeatedNote
	index := map[removalNote]int{}
	for _, note := range notes {
		if _, seen := index[note]; !seen {
			index[note] = len(counted)
			counted = append(counted, repeatedNote{removalNote: note})
		}
		counted[index[note]].times++
	}
	return counted
}

func (n repeatedNote) String() string {
	verb := "removed"
	if n.isGuess {
		verb = "removed on a guess"
	}
	line := fmt.Sprintf("%s, %s: %s", verb, n.rule, n.words)
	if n.times > 1 {
		line += fmt.Sprintf(" (%d times)", n.times)
	}
	return line
}

// openingWords returns the start of the text that a reader would see in n.
func openingWords(n *html.Node) string {
	const maxWords, maxRunes = 12, 80
	var words []string
	for part := range n.Descendants() {
		if part.Type == html.TextNode && isReadable(part.Parent) {
			words = append(words, strings.Fields(part.Data)...)
		}
		if len(words) > maxWords {
			words = append(words[:maxWords], "…")
			break
		}
	}
	text := []rune(strings.Join(words, " "))
	if len(text) > maxRunes {
		return string(text[:maxRunes]) + "…"
	}
	return string(text)
}

// selectorOf names an element as --select would.
func selectorOf(n *html.Node) string {
	if id := page.FirstAttr(n, "id"); id != "" {
		return n.Data + "#" + id
	}
	name := n.Data
	for class := range page.Classes(n) {
		return name + "." + class
	}
	if role := page.FirstAttr(n, "role"); role != "" {
		name += "[role=" + role + "]"
	}
	return name
}
