package address

import (
	"fmt"
	"slices"
	"strings"
)

// Match reports whether path starts with pattern, in which * stands for any
// characters and a final $ for the end. Both are compared byte for byte.
//
// Taking each literal part at its first place is enough when * is the only
// wildcard, so nothing is ever tried twice.
func MatchPattern(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	part, pattern, more := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, part)
	if !more {
		return ok && (!anchored || path == "")
	}
	for ok {
		if part, pattern, more = strings.Cut(pattern, "*"); !more && anchored {
			return strings.HasSuffix(path, part)
		}
		if _, path, ok = strings.Cut(path, part); !more {
			break
		}
	}
	return ok
}

// Any reports whether one of a user's patterns matches an escaped path and
// query. A pattern may spell spaces and other letters than ASCII either way.
func MatchAny(patterns []string, path string) bool {
	path = EscapePattern(path)
	return slices.ContainsFunc(patterns, func(p string) bool { return MatchPattern(EscapePattern(p), path) })
}

// Escape percent-encodes spaces and the bytes beyond ASCII, and puts the hex
// digits of escapes in upper case.
func EscapePattern(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '%' && i+2 < len(text) && isHex(text[i+1]) && isHex(text[i+2]):
			out.WriteString(strings.ToUpper(text[i : i+3]))
			i += 2
		case c == ' ' || c >= 0x80:
			fmt.Fprintf(&out, "%%%02X", c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func isHex(c byte) bool { return strings.IndexByte("0123456789abcdefABCDEF", c) >= 0 }

// Check refuses a pattern that could match no path.
func CheckPattern(pattern string) error {
	if !strings.HasPrefix(pattern, "/") && !strings.HasPrefix(pattern, "*") {
		return fmt.Errorf("must be a path that starts with / or *, such as /docs/ or *.pdf$, not %q", pattern)
	}
	return nil
}
