package command

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// llms-build is a shell script, which reads its command line by way of this file: it runs
//
//	llms-sitemap --plan-build ARGUMENT...
//
// and evaluates what that prints.
const planBuildFlag = "--plan-build"

// A buildPlan is what a command line of llms-build asks for.
type buildPlan struct {
	sites, filters []string
	render         []string          // the arguments of llms-render
	variables      map[string]string // by the flag's name
	given          map[string]bool   // a switch that is false is not given
}

// planBuild prints shell commands that set the variables of llms-build, or that print its help and exit.
func (t Tool) planBuild(ctx context.Context, env *Env, args []string) error {
	env.tool = "llms-build"
	flags := buildFlags()
	plan, err := parseBuild(flags, args)
	switch {
	case err != nil:
		return err
	case plan.given["help"]:
		_, err = fmt.Fprintf(env.Stdout, "printf %%s %s; exit\n", quoted(buildHelp(flags)))
	case plan.given["version"]:
		_, err = fmt.Fprintf(env.Stdout, "echo llms-build %s; exit\n", quoted(buildVersion()))
	default:
		err = t.printPlan(ctx, env, plan)
	}
	return err
}

// printPlan also runs the tool with --print-config, under the plan's variables, which spares the script a process.
func (t Tool) printPlan(ctx context.Context, env *Env, plan *buildPlan) error {
	assignments, out := plan.assignments(), env.Stdout
	for name, value := range plan.variables {
		if err := os.Setenv(variableNamed(name), value); err != nil {
			return err
		}
	}
	var config strings.Builder
	env.tool, env.Stdout = t.Name, &config
	if err := t.run(ctx, env, []string{"--print-config"}); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "%sconfig=%s\n", assignments, quoted(config.String()))
	return err
}

func parseBuild(flags []buildFlag, args []string) (*buildPlan, error) {
	p := &buildPlan{variables: map[string]string{}, given: map[string]bool{}}
	for len(args) > 0 && !p.given["help"] {
		arg := cmp.Or(shortBuildFlags[args[0]], args[0])
		if args = args[1:]; arg == "--" {
			break
		}
		if arg == "-" || !strings.HasPrefix(arg, "-") {
			p.sites = append(p.sites, arg)
			continue
		}
		spelling, value, hasValue := strings.Cut(arg, "=")
		flag, isKnown := findBuildFlag(flags, strings.TrimPrefix(spelling, "--"))
		switch {
		case !isKnown:
			return nil, unknownBuildFlag(flags, spelling)
		case hasValue:
		case flag.kind == switchKind:
			value = "true"
		case len(args) == 0:
			return nil, Usage("%s needs a value", spelling)
		default:
			value, args = args[0], args[1:]
		}
		p.add(flag, value)
	}
	p.sites = append(p.sites, args...)
	return p, p.checkModes()
}

func unknownBuildFlag(flags []buildFlag, spelling string) error {
	app := &cli.App{Name: "llms-build", HideHelp: true}
	for _, flag := range flags {
		app.Flags = append(app.Flags, &cli.BoolFlag{Name: flag.name})
	}
	return unknownFlag(app, spelling)
}

func (p *buildPlan) add(flag buildFlag, value string) {
	switch earlier, isRepeated := p.variables[flag.name]; {
	case flag.name == "filter" && value != "":
		p.filters = append(p.filters, "{ "+value+"\n}")
	case flag.route == byArgument:
		p.render = append(p.render, "--"+flag.name+"="+value)
	case flag.route == byVariable && flag.kind == listKind && isRepeated:
		p.variables[flag.name] = earlier + "\n" + value
	case flag.route == byVariable:
		p.variables[flag.name] = value
		if opposite, hasOne := oppositeFlags[flag.name]; hasOne {
			p.variables[opposite] = "" // so a flag wins over the variable of its opposite
		}
	}
	p.given[flag.name] = p.given[flag.name] || flag.kind != switchKind || value != "false"
}

var oppositeFlags = map[string]string{"js": "no-js", "no-js": "js", "follow": "no-follow", "no-follow": "follow"}

// checkModes refuses two flags that each say what to do in place of writing the files.
func (p *buildPlan) checkModes() error {
	modes := []string{"explain", "stdout", "diff", "adopt"}
	modes = slices.DeleteFunc(modes, func(name string) bool { return !p.given[name] })
	if len(modes) > 1 && !p.given["help"] {
		return Usage("--%s and --%s exclude each other", modes[0], modes[1])
	}
	return nil
}

// renderArguments adds where the files go.
func (p *buildPlan) renderArguments() []string {
	switch dir := os.Getenv("LLMS_OUT_DIR"); {
	case p.given["stdout"] && p.given["full"]:
		return []string{"--full"}
	case p.given["stdout"]:
		return nil
	case p.given["out-dir"] || p.given["output"]:
		return p.render
	case dir != "":
		return append([]string{"--out-dir=" + dir}, p.render...)
	}
	return append([]string{"--write"}, p.render...)
}

func (p *buildPlan) assignments() string {
	var out strings.Builder
	for name, value := range p.variables {
		fmt.Fprintf(&out, "export %s=%s\n", variableNamed(name), quoted(value))
	}
	fmt.Fprintf(&out, "site=(%s)\nrender=(%s)\n", quoted(p.sites...), quoted(p.renderArguments()...))
	fmt.Fprintf(&out, "filter=%s\nexplain=%t\n", quoted(strings.Join(p.filters, " | ")), p.given["explain"])
	if p.given["adopt"] { // llms-render edits the user's own configuration, and not the script's copy of it
		fmt.Fprintln(&out, `render+=("--config=${LLMS_CONFIG:-}")`)
	}
	return out.String()
}

// quoted returns words as a shell reads them back, whatever they hold.
func quoted(words ...string) string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(all, " ")
}
