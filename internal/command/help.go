package command

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"
)

// version is set by the build scripts, through the linker.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}

const exitNote = "0: done. 1: the job failed, or a check found something. 2: wrong usage,\nconfiguration or input."

func (t Tool) settingsNote() string {
	note := "A setting comes from its flag, else from LLMS_<FLAG_NAME> in the environment\n(one value a line, where it can be repeated)"
	if t.Configure == nil {
		return note + "."
	}
	return note + ", else from the configuration file."
}

func (t Tool) printDoc(w io.Writer, kind string) error {
	write := map[string]func() string{
		"help": t.help, "version": t.version, "man": t.manPage,
		"bash": t.bashCompletion, "zsh": t.zshCompletion, "fish": t.fishCompletion,
	}
	_, err := io.WriteString(w, write[kind]())
	return err
}

func (t Tool) version() string {
	return fmt.Sprintf("%s %s (%s %s/%s)\n", t.Name, buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func (t Tool) usage() string { return strings.TrimSpace(t.Name + " [flags] " + t.Args) }

func (t Tool) help() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s - %s\n\nUsage:\n  %s\n\n", t.Name, t.Summary, t.usage())
	if t.Description != "" {
		fmt.Fprintf(&out, "%s\n\n", strings.TrimSpace(t.Description))
	}
	out.WriteString("Examples:\n")
	for _, example := range t.Examples {
		fmt.Fprintf(&out, "  # %s\n  %s\n\n", example.What, example.Command)
	}
	out.WriteString("Flags:\n")
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, flag := range t.Flags {
		fmt.Fprintf(table, "  %s\t%s\n", flag.spelling(), flag.explanation())
	}
	_ = table.Flush() // a strings.Builder cannot fail
	fmt.Fprintf(&out, "\n%s\n\nExit %s\n", t.settingsNote(), exitNote)
	return out.String()
}

func (f Flag) spelling() string {
	text := strings.TrimSpace("--" + f.name + " " + f.placeholder)
	if f.short != "" {
		text += ", -" + f.short
	}
	return text
}

func (f Flag) explanation() string {
	var notes []string
	if f.fallback != "" {
		notes = append(notes, "default: "+f.fallback)
	}
	if f.repeated {
		notes = append(notes, "repeatable")
	}
	if f.noVariable {
		notes = append(notes, "flag only")
	}
	if len(notes) == 0 {
		return f.usage
	}
	return f.usage + " (" + strings.Join(notes, "; ") + ")"
}
