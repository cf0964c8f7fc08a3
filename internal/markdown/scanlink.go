package markdown

import (
	"errors"
	"strings"
)

// A Link is an inline link, as [ScanLink] finds it.
type Link struct {
	Label       Span // between the brackets
	Destination Span // less its angle brackets, if it has them
	Rest        Span // what follows the link in its paragraph
}

// ErrNoLink is [ScanLink]'s error for text that does not even start with a bracket.
var ErrNoLink = errors.New("the item does not start with a link")

var (
	errOpenLabel   = errors.New(`its "[" is never closed`)
	errInnerLink   = errors.New("its name holds another link")
	errGap         = errors.New(`there is a space between "]" and "("`)
	errReference   = errors.New("a reference-style link is not enough")
	errNoURL       = errors.New(`no "(url)" follows the name`)
	errOpenAngle   = errors.New(`the "<" before its URL is never closed`)
	errOpenURL     = errors.New(`its "(" is never closed`)
	errSpaceInURL  = errors.New("its URL has a space, which must be written %20")
	errOpenTooltip = errors.New("the quotation mark after its URL is never closed")
)

const blank = " \t\r\n"

// ScanLink reads the CommonMark inline link at the start of a span of file, in
// one pass. The error says why there is none, which goldmark cannot.
func ScanLink(file string, in Span) (Link, error) {
	text := in.Of(file)
	if !strings.HasPrefix(text, "[") {
		return Link{}, ErrNoLink
	}
	labelEnd, err := scanLabel(text)
	if err != nil {
		return Link{}, err
	}
	switch rest := text[labelEnd+1:]; {
	case strings.HasPrefix(rest, "["):
		return Link{}, errReference
	case strings.HasPrefix(rest, "("):
	case strings.HasPrefix(strings.TrimLeft(rest, blank), "("):
		return Link{}, errGap
	default:
		return Link{}, errNoURL
	}
	destination, end, err := scanTarget(text, labelEnd)
	if err != nil {
		return Link{}, err
	}
	return Link{
		Label:       Span{in.Start + 1, in.Start + labelEnd},
		Destination: Span{in.Start + destination.Start, in.Start + destination.End},
		Rest:        Span{in.Start + end, in.End},
	}, nil
}

// scanLabel returns the offset of the bracket that closes the one at text[0].
func scanLabel(text string) (int, error) {
	var spans Spans   // made at the first backtick, since most labels have none
	var images []bool // for each open bracket within the label: whether it starts an image
	bang := -1        // where the latest unescaped ! is
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			if spans.runs == nil {
				spans = CodeSpans(text)
			}
			i = spans.Skip(text, i) - 1
		case '!':
			bang = i
		case '[':
			images = append(images, bang == i-1)
		case ']':
			last := len(images) - 1
			if last < 0 {
				return i, nil
			}
			if strings.HasPrefix(text[i:], "](") {
				end, err := skipImage(text, i, images[last])
				if err != nil {
					return 0, err
				}
				i = end - 1
			}
			images = images[:last]
		}
	}
	return 0, errOpenLabel
}

// skipImage returns the offset after an image within a label, whose "](" is at
// text[at]. A link may not stand there.
func skipImage(text string, at int, isImage bool) (int, error) {
	switch {
	case isImage:
		_, end, err := scanTarget(text, at)
		return end, err
	case strings.Contains(text[at+1:], "]("):
		return 0, errInnerLink
	default:
		return 0, errOpenLabel
	}
}

// scanTarget reads the parentheses after the "]" at text[at]. It returns the URL, and the offset after them.
func scanTarget(text string, at int) (Span, int, error) {
	destination, end, err := scanDestination(text, skipBlank(text, at+len("](")))
	if err == nil {
		end, err = scanClose(text, end)
	}
	return destination, end, err
}

// scanDestination returns the URL at start, and the offset after it.
func scanDestination(text string, start int) (Span, int, error) {
	if strings.HasPrefix(text[start:], "<") {
		end := indexUnescaped(text, start+1, "<>\r\n")
		if end < 0 || text[end] != '>' {
			return Span{}, 0, errOpenAngle
		}
		return Span{start + 1, end}, end + 1, nil
	}
	for depth, next := 0, start; ; {
		end := indexUnescaped(text, next, "()"+blank)
		switch {
		case end < 0:
			return Span{}, 0, errOpenURL
		case text[end] == '(':
			depth++
		case depth == 0:
			return Span{start, end}, end, nil
		case text[end] == ')':
			depth--
		default:
			return Span{}, 0, errOpenURL
		}
		next = end + 1
	}
}

// scanClose passes over an optional tooltip, and returns the offset after the closing parenthesis.
func scanClose(text string, start int) (int, error) {
	at := skipBlank(text, start)
	if at > start && at < len(text) && strings.IndexByte(`"'(`, text[at]) >= 0 {
		closer := strings.Replace(text[at:at+1], "(", ")", 1)
		end := indexUnescaped(text, at+1, closer+text[at:at+1])
		if end < 0 || text[end] != closer[0] {
			return 0, errOpenTooltip
		}
		at = skipBlank(text, end+1)
	}
	switch {
	case strings.HasPrefix(text[at:], ")"):
		return at + 1, nil
	case at > start && strings.Contains(text[at:], ")"):
		return 0, errSpaceInURL
	default:
		return 0, errOpenURL
	}
}

func skipBlank(text string, start int) int {
	return len(text) - len(strings.TrimLeft(text[start:], blank))
}

// indexUnescaped finds the first of chars at or after start that has no backslash, or -1.
func indexUnescaped(text string, start int, chars string) int {
	var wanted [256]bool
	for _, c := range []byte(chars) {
		wanted[c] = true
	}
	for i := start; i < len(text); i++ {
		if wanted[text[i]] {
			return i
		}
		if text[i] == '\\' && i+1 < len(text) && IsPunct(text[i+1]) {
			i++
		}
	}
	return -1
}

// Title returns the link's name as plain text.
func (l Link) Title(file string) string { return Title(l.Label.Of(file)) }

// URL returns the link's address without its escapes.
func (l Link) URL(file string) string {
	return strings.TrimSpace(UnescapeDestination(l.Destination.Of(file)))
}
