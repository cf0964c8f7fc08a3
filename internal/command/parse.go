package command

import (
	"io"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/urfave/cli/v2"
)

// parse reads the command line into env.Args and the values of each flag. The
// result is nil if it has printed the help or the like, and there is no more to do.
func (t Tool) parse(env *Env, args []string) (map[string][]string, error) {
	var help, showVersion bool
	var doc string
	t.Flags = slices.Concat(t.Flags, []Flag{
		Bool(&help, "help", "show this help").Short("h").CommandLineOnly(),
		Bool(&showVersion, "version", "show the build").CommandLineOnly(),
		Choice(&doc, "print-doc", "print the man page or a shell's completions", "man", "bash", "zsh", "fish").
			CommandLineOnly(),
	})
	args, err := t.flagsFirst(args)
	if err != nil {
		return nil, err
	}
	given := map[string][]string{}
	command := &cli.App{
		Name:            t.Name,
		HideHelp:        true,
		HideHelpCommand: true,
		HideVersion:     true,
		Writer:          io.Discard,
		ErrWriter:       io.Discard,
		ExitErrHandler:  func(*cli.Context, error) {},
		OnUsageError:    func(_ *cli.Context, err error, _ bool) error { return Usage("%w", err) },
		Action: func(c *cli.Context) error {
			env.Args = c.Args().Slice()
			return nil
		},
	}
	for _, flag := range t.Flags {
		// The library acts on a flag named help even when its own is hidden.
		command.Flags = append(command.Flags, &cli.GenericFlag{Name: "set-" + flag.name, Value: collector{given, flag.name}})
	}
	if err := command.Run(append([]string{t.Name}, args...)); err != nil {
		return nil, err
	}
	if err := env.apply(t.Flags[len(t.Flags)-3:], given, false); err != nil {
		return nil, err
	}
	switch {
	case help:
		doc = "help"
	case showVersion:
		doc = "version"
	case doc == "":
		return given, nil
	}
	return nil, t.printDoc(env.Stdout, doc)
}

// A collector keeps a flag's values as typed. They are checked later, once the
// configuration that they overrule has been read.
type collector struct {
	given map[string][]string
	name  string
}

func (c collector) String() string { return "" }

func (c collector) Set(value string) error {
	c.given[c.name] = append(c.given[c.name], value)
	return nil
}

// flagsFirst moves the flags in front of the arguments, where the library looks
// for them, each with its full name and its value.
func (t Tool) flagsFirst(args []string) ([]string, error) {
	var flags, rest []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			break
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			rest = append(rest, arg)
			continue
		}
		typed, value, hasValue := strings.Cut(arg, "=")
		flag, err := t.lookUp(typed)
		switch {
		case err != nil:
			return nil, err
		case hasValue:
		case flag.placeholder == "":
			value = "true"
		case len(args) == 0:
			return nil, Usage("%s needs a value", typed).WithHint("see " + t.Name + " --help")
		default:
			value, args = args[0], args[1:]
		}
		flags = append(flags, "--set-"+flag.name+"="+value)
	}
	return slices.Concat(flags, []string{"--"}, rest, args), nil
}

func (t Tool) lookUp(typed string) (Flag, error) {
	name := strings.TrimPrefix(typed[1:], "-")
	const mostEdits = 2
	hint, fewest := "see "+t.Name+" --help", mostEdits+1
	for _, flag := range t.Flags {
		if name == flag.name || name != "" && name == flag.short {
			return flag, nil
		}
		if edits := levenshtein.ComputeDistance(name, flag.name); edits < fewest && edits < len(name) {
			hint, fewest = "did you mean --"+flag.name+"?", edits
		}
	}
	return Flag{}, Usage("unknown flag %s", typed).WithHint(hint)
}
