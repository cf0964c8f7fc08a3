package agent

import "strings"

// Forbids reads a list of robots directives. The "none" of
// "max-image-preview: none" is a value, not a directive.
func Forbids(directives string) (indexing, following bool) {
	isValue := false
	for word := range strings.FieldsFuncSeq(strings.ToLower(directives), func(r rune) bool {
		return r == ',' || r == ';' || r <= ' '
	}) {
		if !isValue {
			indexing = indexing || word == "noindex" || word == "none"
			following = following || word == "nofollow" || word == "none"
		}
		isValue = strings.HasSuffix(word, ":")
	}
	return indexing, following
}
