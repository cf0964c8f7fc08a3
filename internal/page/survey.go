package page

import (
	"iter"
	"strings"

	"golang.org/x/net/html/atom"
)

// A survey says which repairs and checks a page may need. Each costs a further pass, and most pages need none.
type survey struct {
	isXHTML            bool
	unclosedFormatting bool // some formatting element does not plainly end in the line that it starts in
	missingEndTags     bool
	shadowRoots        bool

	open       []atom.Atom // formatting elements
	inNoscript bool
	inside     []atom.Atom // what is open in the <noscript>, and would outlast it
}

func surveyOf(source string) survey {
	s := survey{isXHTML: startsAsXHTML(source)}
	for tag := range roughTags(source) {
		if !s.unclosedFormatting {
			s.readFormatting(tag)
		}
		if !s.missingEndTags {
			s.readEndTags(tag)
		}
		if tag.name == atom.Template && strings.Contains(strings.ToLower(tag.text), "shadowroot") {
			s.shadowRoots = true
		}
	}
	s.unclosedFormatting = s.unclosedFormatting || len(s.open) > 0
	return s
}

func (s *survey) readFormatting(tag roughTag) {
	last := len(s.open) - 1
	switch {
	case !isFormatting(tag.name):
		s.unclosedFormatting = last >= 0 && !staysInLine(tag.name) && !tag.isWholeComment()
	case tag.isEnd:
		if last >= 0 && s.open[last] == tag.name {
			s.open = s.open[:last]
		}
	case !strings.HasSuffix(tag.text, ">") || strings.Count(tag.text, `"`)%2 != 0: // its end is unknown
		s.unclosedFormatting = true
	case tag.name != atom.A || len(tag.text) > maxPlainLink:
		s.open = append(s.open, tag.name)
	}
}

func (s *survey) readEndTags(tag roughTag) {
	switch {
	case s.inNoscript && (outlastsNoscript(tag.name) || len(s.inside) > 0):
		s.readInNoscript(tag)
	case tag.isEnd:
	case s.isXHTML && strings.HasPrefix(tag.text, cdataStart[1:]):
		s.missingEndTags = true
	case s.inNoscript || strings.HasSuffix(tag.text, "/>"):
		s.missingEndTags = isMeantEmpty(tag, s.isXHTML, s.inNoscript)
	}
	if tag.name == atom.Noscript {
		s.inNoscript = !tag.isEnd
	}
}

// readInNoscript lets pass only the plainest blocks, such as <div>Please turn on <b>JavaScript</b></div>.
func (s *survey) readInNoscript(tag roughTag) {
	last := len(s.inside) - 1
	switch {
	case !outlastsNoscript(tag.name):
		s.missingEndTags = !staysInLine(tag.name) || !tag.isEnd && isMeantEmpty(tag, s.isXHTML, true)
	case !tag.isEnd:
		s.inside = append(s.inside, tag.name)
		s.missingEndTags = isMeantEmpty(tag, s.isXHTML, true)
	case last >= 0 && s.inside[last] == tag.name:
		s.inside = s.inside[:last]
	default:
		s.missingEndTags = true
	}
}

// A roughTag is a "<" and what follows it. It may be in a script or a comment, and so be no tag at all.
type roughTag struct {
	name  atom.Atom // 0 for a comment or an unknown name
	isEnd bool
	text  string // up to the next ">", or else the next "<"
	rest  string // the source after text
}

func (t roughTag) isWholeComment() bool {
	return strings.HasPrefix(t.text, "!--") && strings.HasSuffix(t.text, "-->")
}

// roughTags is many times faster than the tokenizer.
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
