package gfm

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// Code writes text as a code span, on one line.
func Code(text string) string {
	if text = plaintext.Line(text); text == "" {
		return `""`
	}
	ticks := strings.Repeat("`", mostBackticks(text)+1)
	if text[0] == '`' || text[len(text)-1] == '`' {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// CodeBlock writes text as a fenced code block. The language is a plain word, or "".
func CodeBlock(text, language string) string {
	fence := strings.Repeat("`", max(mostBackticks(text)+1, 3))
	return fence + language + "\n" + plaintext.Newlines(text) + "\n" + fence
}
