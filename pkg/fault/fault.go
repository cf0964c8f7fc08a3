// Package fault holds the errors and warnings that every other package reports.
//
// Test for a kind with errors.Is, and reach the details with errors.As:
//
//	if errors.Is(err, fault.NoPages) { … }
package fault

import (
	"fmt"
	"strings"
)

// A Kind says what sort of thing went wrong. It is a target for errors.Is.
type Kind string

// The first three kinds are mistakes in what the caller gave, and the tools
// exit 2 for them. The others are failures of the job, and the tools exit 1.
const (
	Config     Kind = "configuration" // an option, a flag or the configuration file
	InvalidURL Kind = "invalid URL"   // an address that cannot name a site or a page
	Input      Kind = "input"         // a stream or a file that cannot be read
	Sitemap    Kind = "sitemap"       // no usable list of pages
	Fetch      Kind = "fetch"         // the site, its robots.txt or too many pages did not answer
	NoPages    Kind = "no pages"      // nothing to list
	Incomplete Kind = "incomplete"    // a stream that is empty or was cut
	Output     Kind = "output"        // a result that is invalid or cannot be written
	Shrunk     Kind = "shrunk"        // a site with under half the pages of the build that it would replace
)

func (k Kind) Error() string { return string(k) }

// An Error is a failure with a kind.
type Error struct {
	Kind    Kind
	Err     error    // what happened, in one line
	Details []string // each problem, where there are several
	Hint    string   // what to change; may be empty
}

// New returns an error of the given kind. The format may wrap a cause with %w.
func New(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Err: fmt.Errorf(format, args...)}
}

// WithHint sets the hint and returns e.
func (e *Error) WithHint(hint string) *Error {
	e.Hint = hint
	return e
}

// WithDetails adds to the details and returns e.
func (e *Error) WithDetails(details ...string) *Error {
	e.Details = append(e.Details, details...)
	return e
}

// Error gives the message and then each detail on a line of its own.
func (e *Error) Error() string {
	return strings.Join(append([]string{e.Err.Error()}, e.Details...), "\n  ")
}

// Unwrap returns the kind and the cause.
func (e *Error) Unwrap() []error { return []error{e.Kind, e.Err} }

// A Warning is something that the user should know, though the job goes on.
type Warning struct {
	Message string
	Hint    string // what to change; may be empty
}

// A WarnFunc receives a stage's warnings, one call at a time. It may be nil.
type WarnFunc func(Warning)

// Send passes one warning to f, unless f is nil.
func (f WarnFunc) Send(hint, format string, args ...any) {
	if f != nil {
		f(Warning{Message: fmt.Sprintf(format, args...), Hint: hint})
	}
}
