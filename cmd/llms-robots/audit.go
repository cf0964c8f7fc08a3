package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/robots"
)

func printAudit(w io.Writer, report robots.Report) error {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CRAWLER\tOPERATOR\tPURPOSE\tMAY READ\tMOSTLY BLOCKED BY")
	for _, access := range report.Access {
		blocker := "-"
		if access.Allowed < report.Pages {
			blocker = fmt.Sprintf("%s (line %d)", plaintext.Printable(access.Blocker.Rule), access.Blocker.Line)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d/%d\t%s\n",
			access.Token, access.Operator, access.Purpose, access.Allowed, report.Pages, blocker)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if len(report.Signals) > 0 {
		out.WriteString("\n")
	}
	for _, signal := range report.Signals {
		fmt.Fprintf(&out, "Content-Signal: %s (line %d)\n", plaintext.Printable(signal.Value), signal.Line)
	}
	_, err := io.WriteString(w, out.String())
	return err
}
