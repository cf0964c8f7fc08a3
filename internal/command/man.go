package command

import (
	"fmt"
	"strings"
)

// roff keeps text from being read as requests or escapes.
func roff(text string) string {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n\n", "\n.PP\n\\&", "\n ", "\n.br\n\\& ", "\n", "\n\\&")
	return `\&` + escape.Replace(strings.TrimSpace(text))
}

func (t Tool) manPage() string {
	var out strings.Builder
	fmt.Fprintf(&out, ".\\\" -*- coding: UTF-8 -*-\n.TH %s 1 \"\" \"llmspipe %s\"\n", strings.ToUpper(t.Name), buildVersion())
	fmt.Fprintf(&out, ".SH NAME\n%s\n.SH SYNOPSIS\n%s\n", roff(t.Name+" - "+t.Summary), roff(t.usage()))
	fmt.Fprintf(&out, ".SH DESCRIPTION\n%s\n.SH OPTIONS\n", roff(t.Description))
	for _, flag := range t.Flags {
		fmt.Fprintf(&out, ".TP\n\\fB%s\\fR\n%s\n", roff(flag.spelling()), roff(flag.explanation()))
	}
	out.WriteString(".SH EXAMPLES\n")
	for _, example := range t.Examples {
		fmt.Fprintf(&out, ".PP\n%s\n.IP\n.nf\n%s\n.fi\n", roff(example.What+":"), roff(example.Command))
	}
	fmt.Fprintf(&out, ".SH ENVIRONMENT\n%s\n.SH EXIT STATUS\n%s\n", roff(t.settingsNote()), roff(exitNote))
	return out.String()
}
