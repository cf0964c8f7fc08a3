package gfm

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// code adds a code span. White space at its ends goes outside it.
func (p *paragraph) code(text string) {
	trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
	if len(trimmed) < len(text) {
		p.addGap(spaceGap)
	}
	text = strings.TrimRightFunc(trimmed, unicode.IsSpace)
	if text == "" {
		return
	}
	if len(p.pendingCode) == 0 || p.gap != noGap || p.begun < len(p.spans) {
		p.beginContent()
	}
	for _, r := range text {
		switch {
		case r == '\n' || r == '\r':
			if !bytes.HasSuffix(p.pendingCode, []byte(" ")) {
				p.pendingCode = append(p.pendingCode, ' ')
			}
		case r == '\u00a0':
			p.pendingCode = append(p.pendingCode, ' ')
		case !page.IsInvisible(r):
			p.pendingCode = utf8.AppendRune(p.pendingCode, r)
		}
	}
	if len(text) < len(trimmed) {
		p.addGap(spaceGap)
	}
}

func (p *paragraph) endCode() {
	if len(p.pendingCode) == 0 {
		return
	}
	code := string(p.pendingCode)
	p.pendingCode, p.hasCode = p.pendingCode[:0], true
	hasTickAtEnd := strings.HasPrefix(code, "`") || strings.HasSuffix(code, "`")
	if !hasTickAtEnd && !strings.Contains(code, "  ") && !strings.Contains(code, "\t") {
		p.buf = append(p.buf, p.library.write(atom.Code, code)...)
		return
	}
	// The library folds white space, and pads only the end that has a backtick, so that readers keep the space.
	ticks := strings.Repeat("`", longestRun(code, '`')+1)
	if hasTickAtEnd {
		code = " " + code + " "
	}
	p.buf = append(p.buf, ticks+code+ticks...)
}
