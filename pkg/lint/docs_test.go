package lint_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/lint"
)

// TestDocsShowEachRule runs the examples in the manual's table of rules.
func TestDocsShowEachRule(t *testing.T) {
	manual := string(must(os.ReadFile("../../docs/lint.md")))
	for _, rule := range lint.Rules() {
		row := regexp.MustCompile("(?m)^\\| `" + rule.Name + "` \\| " + string(rule.Severity) +
			` \| .+ \| (.+) \| (.+) \|`).FindStringSubmatch(manual)
		if row == nil {
			t.Errorf("%s is not in the table", rule.Name)
			continue
		}
		for i, wantFound := range []bool{true, false} {
			example, isMarkdown := strings.CutPrefix(strings.TrimSuffix(row[1+i], "`"), "`")
			if strings.HasPrefix(example, "- ") {
				example = section + example
			}
			issues := lint.Check(strings.ReplaceAll(example, "⏎", "\n"), lint.Options{}).Issues
			if found := slices.ContainsFunc(issues, func(i lint.Issue) bool { return i.Rule == rule.Name }); isMarkdown &&
				found != wantFound {
				t.Errorf("%s: %s gives %s", rule.Name, row[1+i], brief(issues))
			}
		}
	}
}
