package address

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestMatchAgreesWithARegularExpression(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(letters string) string {
		text := make([]byte, random.IntN(7))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return string(text)
	}
	for range 20000 {
		pattern, path := word("ab/**$"), word("ab/$")
		body, anchored := strings.CutSuffix(pattern, "$")
		expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(body), `\*`, ".*")
		if anchored {
			expression += "$"
		}
		if want := regexp.MustCompile(expression).MatchString(path); MatchPattern(pattern, path) != want {
			t.Fatalf("Match(%q, %q) is not %v", pattern, path, want)
		}
	}
}

func TestAnyTakesEitherSpelling(t *testing.T) {
	for _, pattern := range []string{"/café au", "/caf%c3%a9%20au"} {
		if !MatchAny([]string{"/x", pattern}, "/caf%C3%A9%20au-lait") || MatchAny([]string{pattern}, "/cafe") {
			t.Errorf("%q", pattern)
		}
	}
}
