package edition

import (
	"slices"

	"github.com/llmspipe/llmspipe/internal/address"
)

// Names reports whether a URL names a language: by a folder, a suffix as in a.ja.html, or a parameter.
func Names(url, lang string) bool {
	isLang := func(m mark) bool { return address.SameLanguage(m.name, lang) }
	return slices.ContainsFunc(languageMarks(new(site).locate(url)), isLang)
}
