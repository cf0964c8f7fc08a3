package markdown

import (
	"iter"
	"regexp"
	"strings"
)

// A stretch is a part of a text that reads the same on its own: see [demotions] for where a text can be cut.
// Most are one heading, fence or paragraph, and need no parse of their blocks.
type stretch struct {
	Span
	block        Block // its one block, if it is known
	isKnown      bool
	lacksHeading bool // of one whose blocks are not known
}

// stretches divides a text. From where a block may reach past a cut, the rest is one stretch.
func stretches(text string) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		if strings.Contains(text, "\r") {
			yield(stretch{Span: Span{0, len(text)}})
			return
		}
		for start := 0; start < len(text); {
			if line := text[start:lineEnd(text, start)]; line == "" {
				start++
				continue
			}
			next := stretchAt(text, start)
			if !yield(next) {
				return
			}
			start = next.End
		}
	}
}

func stretchAt(text string, start int) stretch {
	line := text[start:lineEnd(text, start)]
	afterLine := min(start+len(line)+1, len(text))
	rest := stretch{Span: Span{start, len(text)}}
	if isHeading(line) {
		level := RunLength(line)
		words := strings.TrimPrefix(line[level:], " ")
		heading := Block{Kind: Heading, Level: level, At: start, Whole: Span{start, afterLine}}
		heading.Text = Span{start + len(line) - len(words), start + len(line)}
		return stretch{Span: heading.Whole, block: heading, isKnown: words != "" && words == strings.Trim(words, " \t#")}
	}
	if fence := fenceOf(line); fence != "" {
		end := afterFence(text, afterLine, fence)
		if end < 0 {
			return rest
		}
		whole := Span{start, min(end, len(text))}
		code := Block{Kind: Code, At: start, Whole: whole, Text: Span{start, start}}
		return stretch{Span: whole, block: code, isKnown: true}
	}
	if paragraph, isPlain := plainParagraphAt(text, start); isPlain {
		return stretch{Span: paragraph.Whole, block: paragraph, isKnown: true}
	}
	end, inDoubt := nextCut(text, start)
	if lines := text[start:end]; mayDefine(lines) || !areAllInItems(lines) && mayReachOn(lines) {
		return rest // a definition holds for the whole text
	}
	return stretch{Span: Span{start, end}, lacksHeading: !inDoubt}
}

// plainParagraphAt finds a paragraph of which no line could be anything else, and that a blank line ends.
func plainParagraphAt(text string, start int) (Block, bool) {
	end := start
	for line := range strings.Lines(text[start:]) {
		if line == "\n" {
			break
		}
		if !isPlainLine(line) {
			return Block{}, false
		}
		end += len(line)
	}
	words := strings.TrimRight(text[start:end], " \t\n")
	return Block{Kind: Paragraph, At: start, Whole: Span{start, end}, Text: Span{start, start + len(words)}}, true
}

func isPlainLine(line string) bool {
	switch line[0] {
	case '[':
		return !strings.Contains(line, "]:") && strings.Contains(line, "](")
	case '`':
		return !strings.HasPrefix(line, "```")
	case '*':
		words := strings.TrimLeft(line, "*")
		return words != "" && words[0] > ' '
	case '_', '|', '~':
		return false
	}
	return line[0] >= 'A'
}

var (
	// spansBlankLines matches the start of the HTML blocks that a blank line does not end.
	spansBlankLines = regexp.MustCompile(`(?i)^<(?:[!?]|script|pre|style|textarea)`)
	// idTag starts a paragraph, and no HTML block.
	idTag = regexp.MustCompile(`^<a id="[^"]*"></a>`)
)

// mayReachOn reports whether a fence or an HTML block may be open at the top level after some lines.
func mayReachOn(lines string) bool {
	var fence indentedFence
	afterHTML := false // which may hold a line that only looks like a fence
	for line := range strings.Lines(lines) {
		line = strings.TrimSuffix(line, "\n")
		if isBlank(line) {
			continue
		}
		indent := runOf(' ', line)
		mayBeHTML := indent < 4 && line[indent] == '<' && !idTag.MatchString(line[indent:])
		isOpenHTML := mayBeHTML && (spansBlankLines.MatchString(line[indent:]) || !strings.HasSuffix(lines, "\n\n"))
		if !fence.follow(line) || isOpenHTML || afterHTML && fence.marks != "" {
			return true
		}
		afterHTML = afterHTML || mayBeHTML
	}
	return fence.marks != ""
}

// areAllInItems reports whether each line plainly starts an item in the first column, or is indented into one.
func areAllInItems(lines string) bool {
	width := 0 // of the latest item's marker
	for line := range strings.Lines(lines) {
		if line == "\n" || width > 0 && runOf(' ', line) >= width {
			continue
		}
		marker, words, _ := strings.Cut(line, " ")
		if marker != "-" && marker != "1." || words == "" || words[0] <= ' ' || words[0] == '-' {
			return false
		}
		width = len(marker) + 1
	}
	return true
}

// movedBy returns the block as it lies in a text in which so many bytes come before its own.
func (b Block) movedBy(offset int) Block {
	b.At += offset
	b.Text, b.Whole.Start = b.Text.movedBy(offset), b.Whole.Start+offset
	if !b.Nested {
		b.Whole.End += offset
	}
	return b
}

func (s Span) movedBy(offset int) Span { return Span{s.Start + offset, s.End + offset} }

// editBlocks returns a text with the edits that edit finds in its blocks. It parses a
// stretch at a time, to keep the tree small, and only those that pass a test.
func editBlocks(text string, mayChange func(string) bool, edit func(*document) []Edit) string {
	if mayDefineLink(text) {
		return Apply(text, edit(newDocument(text)))
	}
	var out strings.Builder
	done := 0
	for s := range stretches(text) {
		if s.isKnown && s.block.Kind == Code || !mayChange(s.Of(text)) {
			continue
		}
		d := newDocument(s.Of(text))
		if s.isKnown && !strings.Contains(s.block.Text.Of(text), "\n") {
			d.only = s.block.Text.movedBy(-s.Start)
		}
		if edits := edit(d); len(edits) > 0 {
			if done == 0 {
				out.Grow(len(text))
			}
			out.WriteString(text[done:s.Start])
			out.WriteString(Apply(s.Of(text), edits))
			done = s.End
		}
	}
	if done == 0 {
		return text
	}
	out.WriteString(text[done:])
	return out.String()
}

// mayDefineLink is [mayDefine], but false for a text that defines only footnotes.
func mayDefineLink(text string) bool {
	if !strings.Contains(text, "]:") {
		return false
	}
	for line := range strings.Lines(text) {
		if mayDefine(line) && !strings.HasPrefix(line, "[^") {
			return true
		}
	}
	return false
}
