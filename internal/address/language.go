package address

import (
	"strings"

	"golang.org/x/text/language"
)

// IsLanguage reports whether name is a two-letter language code, with or
// without a region or script. Three letters would catch api, doc and faq.
func IsLanguage(name string) bool {
	hasSubtag := len(name) >= len("pt-BR") && len(name) <= len("zh-Hant-TW") && (name[2] == '-' || name[2] == '_')
	if len(name) != 2 && !hasSubtag {
		return false
	}
	_, err := language.Parse(name)
	return err == nil
}

// BaseLanguage returns a tag's language in lower case, without region or script: pt for pt_BR.
func BaseLanguage(tag string) string {
	base, _, _ := strings.Cut(normalTag(tag), "-")
	return base
}

// SameLanguage reports whether two tags name one language, whatever the region.
func SameLanguage(a, b string) bool { return normalTag(a) != "" && BaseLanguage(a) == BaseLanguage(b) }

// SameTag reports whether two tags differ only in spelling, as pt-BR and pt_br do.
func SameTag(a, b string) bool { return normalTag(a) == normalTag(b) }

func normalTag(tag string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"))
}
