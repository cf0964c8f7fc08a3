// Package command is what the commands share: settings, messages, signals and
// exit codes. A command fills in a [Tool] with flags of urfave/cli, and calls
// [Main]; cmd/llms-fetch is a short example.
//
// Configure runs first. Then the Actions of the flags overwrite what it set:
// those given by LLMS_* variables, and last those on the command line.
package command

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A Tool defines one command. Its help, man page and completions come from here.
type Tool struct {
	Name        string
	Summary     string // one line, in lower case, with no full stop
	Args        string // as shown in the usage line; if empty, the tool takes none
	Description string // plain text, wrapped at 80 columns
	Examples    []Example
	Flags       []cli.Flag // each a BoolFlag, a StringFlag, or a StringSliceFlag with an Action

	// Configure receives the configuration file, or the zero Config if there is
	// none. If it is nil, the tool reads no such file and has no --config.
	Configure func(config.Config)

	// First marks the head of the pipe, which alone prints the configuration's
	// warnings, so that a build shows them once. It also reads the command line of llms-build.
	First bool

	// Run does the job. The context ends on Ctrl-C.
	Run func(context.Context, *Env) error
}

// An Example is a command line for the help.
type Example struct {
	What    string
	Command string
}

// Exit is an error that ends the tool with that code and no message, for a
// check that has already printed what it found.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// The exit codes.
const (
	exitFailed = 1
	exitUsage  = 2
	exitFilter = 3 // only to llms-build: its filter wrote something other than records
)

// Usage returns the error for a wrong command line.
func Usage(format string, args ...any) *fault.Error {
	return fault.New(fault.Config, format, args...)
}

// Main runs the tool and exits.
func Main(tool Tool) {
	paceCollections()
	widenPipe(os.Stdout)
	env := &Env{Stdout: os.Stdout, tool: tool.Name}
	os.Exit(env.untilSignal(func(ctx context.Context) int {
		err := tool.run(ctx, env, os.Args[1:])
		recordCosts(tool.Name)
		if ctx.Err() != nil && err != nil {
			return exitFailed // untilSignal gives the signal's code
		}
		return env.finish(err)
	}))
}

func (t Tool) run(ctx context.Context, env *Env, args []string) error {
	if t.First && len(args) > 0 && args[0] == planBuildFlag {
		return t.planBuild(ctx, env, args[1:])
	}
	// The library ignores a failure to print the help, and a buffer remembers it.
	docs := bufio.NewWriter(env.Stdout)
	app := &cli.App{
		Name:        t.Name,
		Usage:       t.Summary,
		UsageText:   strings.TrimSpace(t.Name + " [flags] " + t.Args),
		Description: t.description(),
		Version:     buildVersion(),
		Flags:       append(t.Flags, t.commonFlags(env)...),
		Writer:      docs,
		Before:      func(c *cli.Context) error { return t.prepare(c, env) },
		Action:      func(c *cli.Context) error { return t.Run(c.Context, env) },

		DisableSliceFlagSeparator: true, // a comma is part of a selector, a pattern or a header
		HideHelpCommand:           true,
		// An argument beside --help is no topic to look up.
		CommandNotFound: func(c *cli.Context, _ string) { _ = cli.ShowAppHelp(c) },
		ExitErrHandler:  func(*cli.Context, error) {}, // Main reports errors, and exits
	}
	args, typed, err := flagsFirst(app, args)
	if err != nil {
		return err
	}
	app.Flags = withVariables(app.Flags, typed)
	// After flagsFirst, all that the library can find wrong is the value of a switch.
	app.OnUsageError = func(c *cli.Context, err error, _ bool) error {
		if typed["help"] {
			return cli.ShowAppHelp(c)
		}
		return Usage("%w", err).WithHint("a switch is true or false")
	}
	err = app.RunContext(ctx, args)
	return cmp.Or(docs.Flush(), err)
}

func (t Tool) commonFlags(env *Env) []cli.Flag {
	flags := []cli.Flag{
		&cli.BoolFlag{Name: "quiet", Aliases: []string{"q"}, Destination: &env.Quiet, Usage: "print only errors"},
		&cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Destination: &env.Verbose, Usage: "report each step"},
		&cli.StringFlag{Name: "print-doc", Category: FlagOnly,
			Usage: "print the man page or a shell's completions: `man|bash|zsh|fish`"},
		cli.HelpFlag,
		cli.VersionFlag,
	}
	if t.Configure != nil {
		flags = append(flags, &cli.StringFlag{Name: "config",
			Usage: "read the configuration from `FILE`", DefaultText: "llms-txt.config.* in this folder"})
	}
	return flags
}

// prepare runs once the command line is parsed, and before the Actions of the flags.
func (t Tool) prepare(c *cli.Context, env *Env) error {
	if c.IsSet("print-doc") {
		if err := printDoc(c.App, c.String("print-doc")); err != nil {
			return err
		}
		return Exit(0)
	}
	env.Flags, env.Args = c, c.Args().Slice()
	if t.Args == "" && len(env.Args) > 0 {
		return Usage("takes no arguments, and was given %q", withoutSecret(env.Args[0])).
			WithHint("it reads a stream on standard input; see " + t.Name + " --help")
	}
	return t.configure(c.Context, env, c.String("config"))
}

func (t Tool) configure(ctx context.Context, env *Env, path string) error {
	if t.Configure == nil {
		return nil
	}
	if path == "" {
		path = config.Find(".")
	}
	var loaded config.Config
	if path != "" {
		var warnings []fault.Warning
		var err error
		loaded, warnings, err = config.Load(ctx, path)
		for _, warning := range warnings {
			if t.First || env.Verbose || err != nil {
				env.Warn(warning)
			}
		}
		if err != nil {
			return err
		}
	}
	t.Configure(loaded)
	return nil
}

// finish reports err and returns the exit code for it.
func (e *Env) finish(err error) int {
	if err == nil || isClosedPipe(err) {
		return 0
	}
	if code, ok := errors.AsType[Exit](err); ok {
		return int(code)
	}
	// llms-build names the stage that failed, and the later ones need not bury that.
	if !errors.Is(err, fault.Incomplete) || os.Getenv("LLMS_CUT_IS_REPORTED") == "" {
		e.Error(err)
	}
	if errors.Is(err, fault.Input) && isAfterFilter() {
		return exitFilter
	}
	if errors.Is(err, fault.Config) || errors.Is(err, fault.InvalidURL) || errors.Is(err, fault.Input) {
		return exitUsage
	}
	return exitFailed
}
