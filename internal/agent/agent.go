// Package agent finds the name that robots.txt, robots meta tags and
// X-Robots-Tag address a crawler by, and reads the directives of the last two.
package agent

import (
	"cmp"
	"strings"
)

const (
	// Default is our User-Agent header, unless the user gives another.
	Default = "llms-txt"
	// Any stands for every crawler.
	Any = "*"
)

// Name finds a crawler's name in its User-Agent header: the first word, or the
// one after "compatible;" where it begins like a browser's.
func Name(userAgent string) string {
	name := Token(cmp.Or(strings.TrimSpace(userAgent), Default))
	if _, rest, found := strings.Cut(userAgent, "compatible;"); found && name == "mozilla" {
		return Token(strings.TrimSpace(rest))
	}
	return name
}

// Token returns the name that text starts with, in lower case. Digits count,
// though RFC 9309 has none, so that AI2Bot is not taken for a crawler named AI.
func Token(text string) string {
	if words := strings.Fields(text); len(words) > 0 && words[0] == Any {
		return Any
	}
	text = strings.ToLower(text)
	rest := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz0123456789_-")
	return text[:len(text)-len(rest)]
}

// Forbids reads a list of robots directives. The "none" of
// "max-image-preview: none" is a value, not a directive.
func Forbids(directives string) (indexing, following bool) {
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || r <= ' ' }
	isValue := false
	for word := range strings.FieldsFuncSeq(strings.ToLower(directives), isSeparator) {
		if !isValue {
			indexing = indexing || word == "noindex" || word == "none"
			following = following || word == "nofollow" || word == "none"
		}
		isValue = strings.HasSuffix(word, ":")
	}
	return indexing, following
}
