package prose

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

const (
	maxInline = 4000 // bytes of a block that are read, its links' addresses included
	maxWords  = 500  // bytes of its words; no first sentence needs more
)

// An inline is the start of a block, without its images, footnote marks and
// the addresses of its links.
type inline struct {
	markdown string
	unlinked int    // words outside links and code
	link     string // the words of its first link
	isEntry  bool   // a link, a dash and a gloss, as in a list of contents
}

func (in inline) plain() string { return markdown.Plain(in.markdown) }

func plain(markdown string) string { return inlineOf(markdown).plain() }

func inlineOf(text string) (in inline) {
	text = text[:min(len(text), maxInline)]
	var out strings.Builder
	for text != "" && out.Len() < maxWords {
		at := strings.IndexAny(text, "\\`[")
		if at < 0 {
			at = len(text)
		}
		before := text[:at]
		words, size := spanAt(text[at:])
		isLink := size > 0 && text[at] == '[' && len(words) < size
		if isLink && strings.HasSuffix(before, "!") {
			before, words, isLink = before[:at-1], "", false
		}
		if text = text[at+size:]; isLink && in.link == "" {
			in.link = words
			in.isEntry = out.Len()+len(before) == 0 && (strings.HasPrefix(text, " — ") || strings.HasPrefix(text, " - "))
		}
		in.unlinked += countWords(before[:min(len(before), maxWords)])
		out.WriteString(before)
		out.WriteString(words)
	}
	in.markdown = strings.ToValidUTF8(out.String()[:min(out.Len(), maxWords)], "")
	return in
}

// spanAt reads the escape, code span, link or footnote mark that starts text,
// and returns what stays of it and its size.
func spanAt(text string) (words string, size int) {
	switch {
	case text == "":
		return "", 0
	case text[0] == '\\':
		size = min(len(text), 2)
	case text[0] == '`':
		size = len(text) - len(strings.TrimLeft(text, "`"))
		if end := strings.Index(text[size:], text[:size]); end >= 0 {
			size += end + size
		}
	default:
		label := closing(text, '[', ']')
		if label > 0 && text[1] == '^' {
			return "", label
		}
		if target := closing(text[label:], '(', ')'); label > 0 && target > 0 {
			if words = text[1 : label-1]; strings.HasPrefix(words, "![") {
				words = ""
			}
			return words, label + target
		}
		size = 1
	}
	return text[:size], size
}

// closing returns the length of the bracketed text that starts text, or 0.
func closing(text string, open, shut byte) int {
	if text == "" || text[0] != open {
		return 0
	}
	depth := 0
	for i := 0; i < min(len(text), maxWords); i++ {
		switch text[i] {
		case '\\':
			i++
		case open:
			depth++
		case shut:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
