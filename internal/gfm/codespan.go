package gfm

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/page"
)

// code adds a code span. White space at its ends goes outside it.
func (p *paragraph) code(text string) {
	trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
	if len(trimmed) < len(text) {
		p.part(spaceGap)
	}
	if text = strings.TrimRightFunc(trimmed, unicode.IsSpace); text == "" {
		return
	}
	if len(p.pendingCode) == 0 || p.gap != noGap || p.begun < len(p.spans) {
		p.beginContent()
	}
	for _, r := range text {
		switch {
		case r == '\n' || r == '\r':
			if !slices.Equal(p.pendingCode[max(len(p.pendingCode)-1, 0):], []byte{' '}) {
				p.pendingCode = append(p.pendingCode, ' ')
			}
		case r == '\u00a0':
			p.pendingCode = append(p.pendingCode, ' ')
		case !page.IsInvisible(r):
			p.pendingCode = utf8.AppendRune(p.pendingCode, r)
		}
	}
	if len(text) < len(trimmed) {
		p.part(spaceGap)
	}
}

func (p *paragraph) endCode() {
	code := p.pendingCode
	if len(code) == 0 {
		return
	}
	ticks, pad := "`", ""
	if slices.Contains(code, '`') {
		ticks = strings.Repeat("`", longestRun(string(code), '`')+1)
		if code[0] == '`' || code[len(code)-1] == '`' {
			pad = " "
		}
	}
	p.buf = append(append(append(p.buf, ticks...), pad...), code...)
	p.buf = append(append(p.buf, pad...), ticks...)
	p.pendingCode, p.hasCode = code[:0], true
}
