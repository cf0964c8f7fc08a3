package command

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/llmspipe/llmspipe/pkg/config"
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
		Name: "llms-test", Summary: "try -things", Args: "[ARG...]", Description: "One.\n.Two",
		Examples: []Example{{What: "Try it", Command: "llms-test a | cat"}},
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "name", Usage: "it's [a] `NAME`", Action: Set(&s.name)},
			&cli.StringFlag{Name: "only", Category: FlagOnly, Destination: &s.only},
			&cli.StringSliceFlag{Name: "tag", Action: Set(&s.tags)},
			&cli.BoolFlag{Name: "js", Action: Force(&s.js, true)},
			&cli.BoolFlag{Name: "no-js", Action: Force(&s.js, false)},
		}, CrawlFlags(&s.web)...),
		Configure: func(config.Config) { s.name = "configured" },
		Run: func(_ context.Context, env *Env) error {
			s.args = env.Args
			return nil
		},
	}
	return s, tool.run(t.Context(), &Env{Stdout: &s.printed}, args)
}

func mustParse(t *testing.T, args ...string) *settings {
	t.Helper()
	s, err := parseArgs(t, args...)
	if err != nil && !errors.Is(err, Exit(0)) {
		t.Fatalf("%q: %v", args, err)
	}
	return s
}

func TestFlagsAndArgumentsMix(t *testing.T) {
	s := mustParse(t, "help", "--tag", "a,\nb", "-", "--name", "--tag", "-q", "--quiet", "-tag= c ", "--", "--js")
	const want = `["help" "-" "--js"] ["a,\nb" " c "] "--tag"`
	if got := fmt.Sprintf("%q %q %q", s.args, s.tags, s.name); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAFlagWinsOverAVariableAndThatOverTheConfiguration(t *testing.T) {
	check := func(want string, args ...string) {
		t.Helper()
		s := mustParse(t, args...)
		if got := fmt.Sprintf("%q %q %q %t", s.name, s.only, s.tags, *s.js); got != want {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
	t.Setenv("LLMS_NAME", "variable")
	t.Setenv("LLMS_ONLY", "x")
	t.Setenv("LLMS_TAG", "a,b\r\nc\n")
	t.Setenv("LLMS_NO_JS", "1")
	check(`"variable" "" ["a,b" "c"] false`)
	check(`"flag" "" ["d"] true`, "--js", "--name=flag", "--tag=d")

	t.Setenv("LLMS_NAME", "")
	t.Setenv("LLMS_TAG", "\n")
	t.Setenv("LLMS_JS", "perhaps")
	check(`"configured" "" [] true`, "--js")
	check(`"" "" [] true`, "--js", "--name=")
}

func TestDurations(t *testing.T) {
	for value, want := range map[string]struct{ timeout, delay time.Duration }{
		"15":   {15 * time.Second, 15 * time.Second},
		"100":  {100 * time.Millisecond, 100 * time.Second},
		"0.5":  {500 * time.Millisecond, 500 * time.Millisecond},
		"20ms": {20 * time.Millisecond, 20 * time.Millisecond},
	} {
		got := mustParse(t, "--timeout", value, "--delay", value).web
		if got.Timeout != want.timeout || got.Delay != want.delay {
			t.Errorf("%s: got %+v", value, got)
		}
	}
}

func TestWrongValues(t *testing.T) {
	for _, arg := range []string{
		"--timeout=0", "--timeout=NaN", "--delay=-1", "--retries=-1", "--max-body=0", "--js=perhaps",
		"--user-agent=a\nb", "--header=X: secret\r\nY: b", "--auth=secret", "--name", "--nothing=secret", "-=",
		"--print-doc=pdf", "--auth:me:secret", "--auth me:secret", "-psecret", "-ume:secret", "--retries=--auth=me:secret",
	} {
		s, err := parseArgs(t, arg)
		if !errors.Is(err, fault.Config) || strings.Contains(err.Error(), "secret") || s.printed.Len() > 0 {
			t.Errorf("%q: got %v", arg, err)
		}
	}
}

func TestDocsEscapeTheirTextAndShowNoVariablesValue(t *testing.T) {
	t.Setenv("LLMS_AUTH", "me:secret")
	for args, want := range map[string]string{
		"--print-doc man":   "One.\n\\&.Two",
		"--print-doc zsh":   `'*--name[it'\''s \[a\] NAME]:value:_files'`,
		"--print-doc fish":  `-l name -r -d 'it\'s [a]`,
		"--print-doc bash":  "--print-doc) words='man bash zsh fish'",
		"--print-doc flags": "name\tvalue\tvariable\tNAME\tit's [a] NAME\nonly\tvalue\targument\tVALUE\t\ntag\tlist\t",
		"argument --help":   "LLMS_AUTH",
		"--js=perhaps -h":   "Examples:",
	} {
		got := mustParse(t, strings.Fields(args)...).printed.String()
		if !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%s: got\n%s", args, got)
		}
	}
}
