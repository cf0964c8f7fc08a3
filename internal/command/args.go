package command

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves the flags in front of the arguments, since the library stops
// at the first argument. It also returns the names of the flags that were typed.
// Each flag gets its long name, since the library refuses -q beside --quiet.
func flagsFirst(app *cli.App, args []string) (ordered []string, typed map[string]bool, err error) {
	var flags, others []string
	typed = map[string]bool{}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			break
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			others = append(others, arg)
			continue
		}
		spelling, value, hasValue := strings.Cut(arg, "=")
		flag, err := lookUp(app, spelling)
		switch {
		case err != nil:
			return nil, nil, err
		case hasValue:
		case !flag.TakesValue():
			value = "true"
		case len(args) == 0:
			return nil, nil, Usage("%s needs a value", spelling).WithHint("see " + app.Name + " --help")
		default:
			value, args = args[0], args[1:]
		}
		typed[nameOf(flag)] = true
		flags = append(flags, "--"+nameOf(flag)+"="+value)
	}
	return slices.Concat([]string{app.Name}, flags, []string{"--"}, others, args), typed, nil
}

func lookUp(app *cli.App, spelling string) (cli.DocGenerationFlag, error) {
	name := strings.TrimPrefix(spelling[1:], "-")
	for _, flag := range app.Flags {
		if slices.Contains(flag.Names(), name) {
			return flag.(cli.DocGenerationFlag), nil
		}
	}
	hint := "see " + app.Name + " --help"
	if nearest := cli.SuggestFlag(app.Flags, name, app.HideHelp); nearest != "" {
		hint = "did you mean " + nearest + "? If not, " + hint
	}
	return nil, Usage("unknown flag %s", spelling).WithHint(hint)
}

func nameOf(flag cli.Flag) string { return flag.Names()[0] }
