package command

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/web"
)

type settings struct {
	name, only string
	tags, args []string
	js         *bool
	web        web.Options
	printed    strings.Builder
}

func parseArgs(t *testing.T, args ...string) (*settings, error) {
	s := &settings{}
	tool := Tool{
		Name: "llms-test", Summary: "try -things", Args: "[ARG...]", Description: "One.\n.Two 'quoted'\n\nThree \\n.",
		Flags: append([]Flag{
			String(&s.name, "name", "TEXT", "it's [a] name"), String(&s.only, "only", "TEXT", "").CommandLineOnly(),
			Strings(&s.tags, "tag", "TAG", ""), Force(&s.js, true, "js", ""), Force(&s.js, false, "no-js", ""),
		}, CrawlFlags(&s.web)...),
		Run: func(_ context.Context, env *Env) error {
			s.args = env.Args
			return nil
		},
	}
	return s, tool.run(t.Context(), &Env{Stdout: &s.printed}, args)
}

func TestFlagsAndArgumentsMix(t *testing.T) {
	s, err := parseArgs(t, "help", "--tag", "a, b", "-", "--name", "--tag", "-tag= c ", "--", "--js")
	if got := fmt.Sprintf("%q %q %q", s.args, s.tags, s.name); err != nil || got != `["help" "-" "--js"] ["a, b" " c "] "--tag"` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestVariables(t *testing.T) {
	for name, value := range map[string]string{"LLMS_NAME": "variable", "LLMS_ONLY": "x", "LLMS_TAG": "a,b\r\nc\n", "LLMS_NO_JS": "1"} {
		t.Setenv(name, value)
	}
	if s, err := parseArgs(t); err != nil || s.name != "variable" || s.only != "" || fmt.Sprint(s.tags) != "[a,b c]" || *s.js {
		t.Errorf("got %+v, %v", s, err)
	}
	if s, err := parseArgs(t, "--js", "--name=flag", "--tag=d"); err != nil || s.name != "flag" || fmt.Sprint(s.tags) != "[d]" || !*s.js {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestDurations(t *testing.T) {
	for value, want := range map[string][2]time.Duration{ // as --timeout, and as --delay
		"15": {15 * time.Second, 15 * time.Second}, "100": {100 * time.Millisecond, 100 * time.Second},
		"0.5": {500 * time.Millisecond, 500 * time.Millisecond}, "20ms": {20 * time.Millisecond, 20 * time.Millisecond},
	} {
		if s, err := parseArgs(t, "--timeout", value, "--delay", value); err != nil || [2]time.Duration{s.web.Timeout, s.web.Delay} != want {
			t.Errorf("%s: got %+v, %v", value, s.web, err)
		}
	}
}

func TestWrongValues(t *testing.T) {
	for _, arg := range []string{
		"--timeout=0", "--timeout=NaN", "--delay=-1", "--retries=-1", "--max-body=0", "--js=perhaps", "--user-agent=a\nb",
		"--header=X: secret\r\nY: b", "--auth=secret", "--name", "--nothing=secret", "--set-name=x", "-=",
	} {
		if s, err := parseArgs(t, arg); !errors.Is(err, fault.Config) || strings.Contains(err.Error(), "secret") || s.printed.Len() > 0 {
			t.Errorf("%q: got %v", arg, err)
		}
	}
}

func TestDocsEscapeTheirText(t *testing.T) {
	for kind, want := range map[string]string{
		"man": "One.\n\\&.Two \\(aqquoted\\(aq\n.PP\n\\&Three \\en.", "zsh": `'*--name[it'\''s \[a\] name]:value:_files'`,
		"fish": `-l name -r -d 'it\'s [a] name'`, "bash": "--print-doc) words='man bash zsh fish'",
	} {
		if s, err := parseArgs(t, "--print-doc", kind); err != nil || !strings.Contains(s.printed.String(), want) {
			t.Errorf("%s: got %v\n%s", kind, err, &s.printed)
		}
	}
}
