package command

import (
	"fmt"
	"strings"
)

// choices returns the words that a Choice flag takes, separated by spaces.
func (f Flag) choices() string {
	if !strings.Contains(f.placeholder, "|") || f.placeholder != strings.ToLower(f.placeholder) {
		return ""
	}
	return strings.ReplaceAll(f.placeholder, "|", " ")
}

func (t Tool) bashCompletion() string {
	var names []string
	var cases strings.Builder
	for _, flag := range t.Flags {
		names = append(names, "--"+flag.name)
		if words := flag.choices(); words != "" {
			fmt.Fprintf(&cases, "\t--%s) words='%s' ;;\n", flag.name, words)
		}
	}
	return fmt.Sprintf(`_%[1]s() {
	local words=
	case $2 in -*) words='%[3]s' ;; esac
	case $3 in
%[4]s	esac
	COMPREPLY=($(compgen -W "$words" -- "$2"))
}
complete -o default -F _%[1]s %[2]s
`, strings.ReplaceAll(t.Name, "-", "_"), t.Name, strings.Join(names, " "), cases.String())
}

func (t Tool) zshCompletion() string {
	escape := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, `\`, `\\`)
	var out strings.Builder
	fmt.Fprintf(&out, "#compdef %s\n_arguments \\\n", t.Name)
	for _, flag := range t.Flags {
		value := ""
		if words := flag.choices(); words != "" {
			value = ":value:(" + words + ")"
		} else if flag.placeholder != "" {
			value = ":value:_files"
		}
		fmt.Fprintf(&out, "\t'*--%s[%s]%s' \\\n", flag.name, escape.Replace(flag.usage), value)
	}
	return out.String() + "\t'*:argument:_files'\n"
}

func (t Tool) fishCompletion() string {
	escape := strings.NewReplacer("'", `\'`, `\`, `\\`)
	var out strings.Builder
	for _, flag := range t.Flags {
		value := ""
		if words := flag.choices(); words != "" {
			value = " -x -a '" + words + "'"
		} else if flag.placeholder != "" {
			value = " -r"
		}
		fmt.Fprintf(&out, "complete -c %s -l %s%s -d '%s'\n", t.Name, flag.name, value, escape.Replace(flag.usage))
	}
	return out.String()
}
