package address

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The stages of a release, in order.
const (
	development = iota
	alpha
	beta
	otherPrerelease
	candidate
	final
	post
)

var stages = map[string]int{
	"dev": development, "snapshot": development, "nightly": development, "a": alpha, "alpha": alpha, "b": beta, "beta": beta,
	"c": candidate, "rc": candidate, "pre": candidate, "preview": candidate, "post": post,
}

var (
	shape = regexp.MustCompile(`^v?(\d{4}-\d\d-\d\d|\d+(?:\.\d+)*)([-._]?[a-z0-9]+(?:[-._][a-z0-9]+)*)?(?:\+[a-z0-9.-]+)?$`)
	token = regexp.MustCompile(`\d+|[a-z]+`)
)

type version struct {
	numbers []string
	stage   int
	rest    []string // the words and numbers after the stage's name
}

func parse(name string) (version, bool) {
	parts := shape.FindStringSubmatch(strings.ToLower(name))
	if parts == nil {
		return version{}, false
	}
	v := version{numbers: token.FindAllString(parts[1], -1), stage: final, rest: token.FindAllString(parts[2], -1)}
	if len(v.rest) == 0 {
		return v, true
	}
	if stage, known := stages[v.rest[0]]; known {
		// Other words than these would make a version of 2.0rc1.bak, or of the hash 3b7f.
		v.stage, v.rest = stage, v.rest[1:]
		return v, isSemantic(parts) || !slices.ContainsFunc(v.rest, func(word string) bool { return !isNumber(word) && word != "dev" && word != "post" })
	}
	v.stage = otherPrerelease
	return v, isSemantic(parts)
}

// isSemantic reports whether a name has the three numbers and the hyphen after which any word may stand.
func isSemantic(parts []string) bool { return strings.Count(parts[1], ".") == 2 && parts[2][0] == '-' }

// Valid reports whether name is a version.
func IsRelease(name string) bool {
	_, ok := parse(name)
	return ok
}

// Sort drops the names that are no version, and returns the rest with the newest last.
func SortVersions(names []string) []string {
	parsed := map[string]version{}
	for _, name := range names {
		if v, ok := parse(name); ok {
			parsed[name] = v
		}
	}
	return slices.SortedFunc(maps.Keys(parsed), func(a, b string) int {
		x, y := parsed[a], parsed[b]
		return cmp.Or(compareTokens(x.numbers, y.numbers), x.stage-y.stage, compareTokens(x.rest, y.rest), len(x.numbers)-len(y.numbers), cmp.Compare(a, b))
	})
}

// compareTokens takes a missing token for 0, so that 2.0 equals 2.0.0.
func compareTokens(a, b []string) int {
	at := func(tokens []string, i int) string {
		if i >= len(tokens) {
			return ""
		}
		return strings.TrimLeft(tokens[i], "0")
	}
	for i := range max(len(a), len(b)) {
		x, y := at(a, i), at(b, i)
		if order := cmp.Or(rank(x)-rank(y), cmp.Compare(x, y)); order != 0 {
			return order
		}
	}
	return 0
}

// rank puts dev before numbers, short numbers before long ones, and words last.
func rank(token string) int {
	const longestName = 255
	switch {
	case token == "dev":
		return -1
	case isNumber(token):
		return len(token)
	}
	return longestName
}

func isNumber(token string) bool { return strings.Trim(token, "0123456789") == "" }
