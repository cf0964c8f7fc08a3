package markdown

import "strings"

// demotions returns the edits that move the headings of text down, and the line
// that closes a block left open at the end, or "".
//
// Parsing a whole site is slow, and CommonMark makes most of it needless. A
// line that starts in the first column and is a heading, opens a fence or
// follows a blank line ends every list, quote and paragraph. Only a fence or an
// HTML block at the top level reaches past it. So the text is cut at such
// lines, and a stretch is parsed only if one of its lines is in doubt.
func demotions(text string, levels int) (edits []Edit, closer string) {
	for start := 0; start < len(text); {
		line := text[start:lineEnd(text, start)]
		if isHeading(line) {
			level := RunLength(line)
			edits = append(edits, Edit{Span{start, start + level}, hashes(level + levels)})
			start += len(line) + 1
			continue
		}
		if fence := fenceOf(line); fence != "" {
			start = afterFence(text, start+len(line)+1, fence)
			if start < 0 {
				return edits, "\n" + fence
			}
			continue
		}
		end, inDoubt := nextCut(text, start)
		if inDoubt {
			found, closer := parseDemotions(text, Span{start, end}, levels)
			if closer != "" {
				found, closer = parseDemotions(text, Span{start, len(text)}, levels)
				return append(edits, found...), closer
			}
			edits = append(edits, found...)
		}
		start = end
	}
	return edits, ""
}

// longStretch is the size, in bytes, past which a list is also cut between its items.
const longStretch = 16 << 10

// nextCut finds the next line at which the text can be cut.
func nextCut(text string, start int) (end int, inDoubt bool) {
	afterBlank := false
	var fence indentedFence
	for end = start; end < len(text); {
		line := text[end:lineEnd(text, end)]
		blank := isBlank(line)
		startsBlock := afterBlank && !blank && line[0] != ' ' && line[0] != '\t' ||
			end-start > longStretch && strings.HasPrefix(line, "- ") && startsWithWords(line[len("- "):])
		if end > start && (startsBlock || isHeading(line) || fenceOf(line) != "") {
			break
		}
		inDoubt = inDoubt || !blank && (!fence.follow(line) || isDoubtful(line, end == start || afterBlank))
		afterBlank = blank
		end += len(line) + 1
	}
	return min(end, len(text)), inDoubt || fence.marks != ""
}

// An indentedFence is one that starts in the second to fourth column, and so
// may be in a list or at the top level. If every line up to its closing one is
// indented as far, nothing stays open at the top level either way.
type indentedFence struct {
	marks  string // empty outside such a fence
	indent int
}

// follow takes a line that is not blank, and reports whether that still holds.
func (f *indentedFence) follow(line string) bool {
	indent := runOf(' ', line)
	switch {
	case f.marks == "" && indent < 4:
		f.marks, f.indent = fenceOf(line[indent:]), indent
	case f.marks != "" && closes(line, f.marks):
		f.marks = ""
		return indent == f.indent
	}
	return f.marks == "" || indent >= f.indent
}

// isDoubtful reports whether a line could be a heading in a list or a quote,
// underline a heading, or open an HTML block at the top level.
func isDoubtful(line string, afterBlank bool) bool {
	indent := runOf(' ', line)
	switch first := line[indent]; {
	case first >= 'A': // a letter or the like, as on most lines
		return false
	case first == '<':
		return indent < 4
	}
	rest := strings.TrimLeft(line, " \t>")
	if !afterBlank && rest != "" && (rest[0] == '=' || rest[0] == '-') && strings.Trim(rest, "=- \t") == "" {
		return true
	}
	return isHeading(strings.TrimLeft(rest, " \t>-+*0123456789.)"))
}

func isHeading(line string) bool {
	level := runOf('#', line)
	return level > 0 && level <= deepestLevel && (level == len(line) || line[level] == ' ' || line[level] == '\t')
}

// afterFence returns the offset after the line that closes fence, or -1.
func afterFence(text string, start int, fence string) int {
	for start < len(text) {
		line := text[start:lineEnd(text, start)]
		start += len(line) + 1
		if closes(line, fence) {
			return start
		}
	}
	return -1
}

// closes reports whether line would close fence at the top level.
func closes(line, fence string) bool {
	indent := runOf(' ', line)
	size := runOf(fence[0], line[indent:])
	return indent < 4 && size >= len(fence) && isBlank(line[indent+size:])
}

func isBlank(line string) bool {
	rest := line[runOf(' ', line):]
	return rest == "" || rest[0] == '\t' && strings.Trim(rest, " \t") == ""
}

// runOf counts how often c is repeated at the start of text.
func runOf(c byte, text string) int {
	size := 0
	for size < len(text) && text[size] == c {
		size++
	}
	return size
}

// fenceOf returns the backticks or tildes with which a line opens a code block in its first column, or "".
func fenceOf(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	size := RunLength(line)
	if line[0] == '`' && strings.Contains(line[size:], "`") {
		return ""
	}
	return line[:size]
}
