//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
)

// recipe matches a block of commands, and the block of output that follows it.
var recipe = regexp.MustCompile("(?s)\n## ([^\n]*)\n.*?```sh\n(.*?)```\n.*?```text\n(.*?)```\n")

func TestRecipes(t *testing.T) {
	text := projectFile(t, "docs/recipes.md")
	recipes := recipe.FindAllStringSubmatch(text, -1)
	if len(recipes) == 0 || len(recipes) != strings.Count(text, "```sh\n") {
		t.Fatalf("%d recipes have a heading and an output", len(recipes))
	}
	for _, parts := range recipes {
		t.Run(parts[1], func(t *testing.T) {
			for _, program := range []string{"jq", "python3", "parallel"} {
				if strings.Contains(parts[2], program+" ") {
					sitetest.Need(t, program)
				}
			}
			sh := newShell(t, "SITE="+serveSample(t).URL, "LLMS_SITE=https://example.com")
			if got := sh.output(parts[2]); got != parts[3] {
				t.Errorf("got\n%s", got)
			}
		})
	}
}

func TestTheManualNamesEveryFlagAndLinksToRealFiles(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	var manual strings.Builder
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)
	for _, page := range append(pages, filepath.Join(checkout, "README.md")) {
		text := projectFile(t, strings.TrimPrefix(page, checkout))
		manual.WriteString(text)
		for _, target := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), target[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			}
		}
	}
	sh := newShell(t)
	for _, tool := range tools {
		help := sh.output("llms-" + tool + " --help")
		if !strings.Contains(help, "Examples:") {
			t.Errorf("llms-%s has no examples", tool)
		}
		for _, flag := range regexp.MustCompile(`(?m)^ {2,3}(--[a-z-]+)`).FindAllStringSubmatch(help, -1) {
			if !strings.Contains(manual.String(), flag[1]) {
				t.Errorf("the manual does not name %s of llms-%s", flag[1], tool)
			}
		}
	}
}
