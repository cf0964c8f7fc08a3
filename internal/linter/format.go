package linter

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A Format is a way to print reports.
type Format string

// The formats, which package lint describes.
const (
	Text   Format = "text"
	JSON   Format = "json"
	GitHub Format = "github"
	SARIF  Format = "sarif"
)

// Write prints reports to w. The empty format is [Text].
func Write(w io.Writer, format Format, reports ...Report) error {
	// The buffer keeps the first error of w, so the formats need not look for one.
	out := bufio.NewWriter(w)
	switch format {
	case Text, "":
		writeText(out, reports)
	case JSON:
		for _, report := range reports {
			fmt.Fprintln(out, plaintext.PrintableJSON(report))
		}
	case GitHub:
		writeGitHub(out, reports)
	case SARIF:
		writeSARIF(out, reports)
	default:
		return fault.New(fault.Config, "there is no format %q", format).WithHint("--format takes text, json, github or sarif")
	}
	return out.Flush()
}

func (r Report) name() string { return cmp.Or(r.File, FileName) }

func writeText(out *bufio.Writer, reports []Report) {
	for _, report := range reports {
		file := plaintext.Printable(report.name())
		for _, issue := range report.Issues {
			fmt.Fprintf(out, "%s:%d:%d  %s  %s  %s\n",
				file, issue.Line, issue.Column, issue.Severity, issue.Rule, plaintext.Printable(issue.Message))
		}
		fmt.Fprintf(out, "%s: %s, %s\n",
			file, plaintext.Count(report.Errors, "error"), plaintext.Count(report.Warnings, "warning"))
	}
}

// Line breaks, which would start a new command, are spelled out before these apply.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "##[", `##\[`)
	githubProperty = strings.NewReplacer("%", "%25", "##[", `##\[`, ":", "%3A", ",", "%2C")
)

func writeGitHub(out *bufio.Writer, reports []Report) {
	for _, report := range reports {
		file := githubProperty.Replace(plaintext.Printable(filepath.ToSlash(report.name())))
		for _, issue := range report.Issues {
			fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", issue.Severity, file, issue.Line, issue.Column,
				githubProperty.Replace(issue.Rule), githubMessage.Replace(plaintext.Printable(issue.Message)))
		}
	}
}
