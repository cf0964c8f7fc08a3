// Package command is what the commands share: flags, settings, messages, signals
// and exit codes. A command fills in a [Tool] and calls [Main]:
//
//	var opts stage.Options
//	app.Main(app.Tool{
//		Name:      "llms-stage",
//		Configure: func(c config.Config) { opts = stage.OptionsFrom(c) },
//		Flags:     []app.Flag{app.Bool(&opts.Loud, "loud", "say more")},
//		Run: func(ctx context.Context, env *app.Env) error {
//			opts.Warn = env.Warn
//			return env.Emit(stage.Run(ctx, env.Input(ctx), opts))
//		},
//	})
//
// Configure runs first; then LLMS_* variables and flags overwrite what it set.
package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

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
	Flags       []Flag

	// Configure receives the configuration file, or the zero Config if there is
	// none. If it is nil, the tool reads no such file and has no --config.
	Configure func(config.Config)

	// First marks the head of the pipe, which alone prints the configuration's
	// warnings, so that a build shows them once.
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
)

// Usage returns the error for a wrong command line.
func Usage(format string, args ...any) *fault.Error {
	return fault.New(fault.Config, format, args...)
}

// A stage keeps little and discards much, so its collector would run all the
// time. This block is never touched, and only makes the collector wait longer.
var ballast []byte //nolint:unused // being reachable is its use

// Main runs the tool and exits.
func Main(tool Tool) {
	ballast = make([]byte, 16<<20)
	widenPipe(os.Stdout)
	env := &Env{Stdout: os.Stdout, tool: tool.Name}
	os.Exit(untilSignal(func(ctx context.Context) int {
		err := tool.run(ctx, env, os.Args[1:])
		if ctx.Err() != nil && err != nil {
			return exitFailed // untilSignal gives the signal's code
		}
		return env.finish(err)
	}))
}

func (t Tool) run(ctx context.Context, env *Env, args []string) error {
	var configPath string
	if t.Configure != nil {
		t.Flags = append(t.Flags, String(&configPath, "config", "FILE",
			"the configuration file").Default("llms-txt.config.* in this folder").early())
	}
	t.Flags = slices.Concat(t.Flags, []Flag{
		Bool(&env.Quiet, "quiet", "print only errors").Short("q").early(),
		Bool(&env.Verbose, "verbose", "say more about each step").Short("v").early(),
	})
	given, err := t.parse(env, args)
	if err != nil || given == nil {
		return err
	}
	if t.Args == "" && len(env.Args) > 0 {
		return Usage("takes no arguments, and was given %q", env.Args[0]).
			WithHint("it reads a stream on standard input; see " + t.Name + " --help")
	}
	if err := env.apply(t.Flags, given, true); err != nil {
		return err
	}
	if t.Configure != nil {
		if err := t.configure(ctx, env, configPath); err != nil {
			return err
		}
	}
	if err := env.apply(t.Flags, given, false); err != nil {
		return err
	}
	return t.Run(ctx, env)
}

func (t Tool) configure(ctx context.Context, env *Env, path string) error {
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
	if errors.Is(err, fault.Config) || errors.Is(err, fault.InvalidURL) || errors.Is(err, fault.Input) {
		return exitUsage
	}
	return exitFailed
}
