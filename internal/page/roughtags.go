package page

import (
	"iter"
	"strings"

	"golang.org/x/net/html/atom"
)

// A roughTag is a "<" and what follows it. It may be in a script or a comment, and so be no tag at all.
type roughTag struct {
	name  atom.Atom // 0 for a comment or an unknown name
	isEnd bool
	text  string // up to the next ">", or else the next "<"
	rest  string // the source after text
}

// roughTags is many times faster than the tokenizer. It serves to tell the few
// pages that need a pass of the tokenizer before they are parsed.
func roughTags(source string) iter.Seq[roughTag] {
	return func(yield func(roughTag) bool) {
		for start := strings.IndexByte(source, '<'); start >= 0; {
			source = source[start+1:]
			start = strings.IndexByte(source, '<')
			text := source
			if start >= 0 {
				text = source[:start]
			}
			if end := strings.IndexByte(text, '>'); end >= 0 {
				text = text[:end+1]
			}
			name, isEnd := strings.CutPrefix(text, "/")
			if !yield(roughTag{leadingName(name), isEnd, text, source[len(text):]}) {
				return
			}
		}
	}
}

func leadingName(text string) atom.Atom {
	var name [len("blockquote") + 1]byte
	length := 0
	for ; length < len(text) && length < len(name); length++ {
		c := text[length]
		if c == '>' || c == '/' || isSpace(c) {
			break
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		name[length] = c
	}
	return atom.Lookup(name[:length])
}
