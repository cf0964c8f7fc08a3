package command

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// Info prints one line, unless --quiet.
func (e *Env) Info(format string, args ...any) {
	if !e.Quiet {
		e.print(fmt.Sprintf(format, args...))
	}
}

// Debug prints one line with --verbose.
func (e *Env) Debug(format string, args ...any) {
	if e.Verbose {
		e.Info(format, args...)
	}
}

// Warn prints a warning, unless --quiet. It is a [fault.WarnFunc].
func (e *Env) Warn(warning fault.Warning) {
	if !e.Quiet {
		e.Alert(warning)
	}
}

// Alert prints a warning that --quiet does not hide: one that means the result is not all there.
func (e *Env) Alert(warning fault.Warning) {
	e.print(withHint([]string{"warning: " + warning.Message}, warning.Hint)...)
}

// Error prints an error with its details and its hint. Main does so for the one that Run returns.
func (e *Env) Error(err error) {
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok {
		e.print("error: " + err.Error())
		return
	}
	// Whatever wrapped the failure has put its own words in front.
	context, _, _ := strings.Cut(err.Error(), failure.Error())
	lines := []string{"error: " + context + failure.Err.Error()}
	for _, detail := range failure.Details {
		lines = append(lines, "  "+detail)
	}
	e.print(withHint(lines, failure.Hint)...)
}

func withHint(lines []string, hint string) []string {
	if hint == "" {
		return lines
	}
	return append(lines, "hint: "+hint)
}

// print writes all the lines at once, since the tools of a pipe share standard error.
func (e *Env) print(lines ...string) {
	var out strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&out, "%s: %s\n", e.tool, plaintext.Printable(plaintext.WithoutPasswords(line)))
	}
	e.printing.Lock()
	defer e.printing.Unlock()
	if e.clearBar != nil {
		e.clearBar()
	}
	fmt.Fprint(os.Stderr, out.String())
}
