package linter

import (
	"bufio"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// The log is written piece by piece, since a file can have millions of findings. Each %s stands for a JSON value,
// but that in sarifStart for the items of a list.
const (
	sarifStart = `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{` +
		`"tool":{"driver":{"name":"llms-lint","rules":[%s]}},"columnKind":"unicodeCodePoints","results":[`
	sarifEnd = "]}]}\n"

	// GitHub requires all three texts.
	sarifRule = `{"id":%[1]s,"shortDescription":{"text":%[2]s},"fullDescription":{"text":%[2]s},"help":{"text":%[3]s},` +
		`"defaultConfiguration":{"level":%[4]s}}`
	sarifResult = `{"ruleId":%s,"level":%s,"message":{"text":%s},"locations":[{"physicalLocation":` +
		`{"artifactLocation":{"uri":%s},"region":{"startLine":%d,"startColumn":%d}}}]}`
)

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifMessage = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func writeSARIF(out *bufio.Writer, reports []Report) {
	toJSON := plaintext.PrintableJSON
	var rules []string
	for _, rule := range Rules {
		help := rule.Summary + " To leave this rule out, give llms-lint --disable " + rule.Name + "."
		rules = append(rules,
			fmt.Sprintf(sarifRule, toJSON(rule.Name), toJSON(rule.Summary), toJSON(help), toJSON(rule.Severity)))
	}
	fmt.Fprintf(out, sarifStart, strings.Join(rules, ","))
	separator := ""
	for _, report := range reports {
		uri := toJSON(sarifURI(report.name()))
		for _, issue := range report.Issues {
			if isURL(report.name()) {
				issue.Message += " (in " + report.name() + ")"
			}
			fmt.Fprintf(out, separator+sarifResult, toJSON(issue.Rule), toJSON(issue.Severity),
				toJSON(sarifMessage.Replace(issue.Message)), uri, issue.Line, issue.Column)
			separator = ","
		}
	}
	fmt.Fprint(out, sarifEnd)
}

func isURL(name string) bool { return strings.Contains(name, "://") }

// sarifURI keeps a relative path relative, which is how code scanning finds it in a repository.
// A URL becomes the path HOST/PATH, since code scanning refuses a whole log that has one.
func sarifURI(name string) string {
	if u, err := url.Parse(name); err == nil && isURL(name) {
		name = u.Hostname() + u.Path
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(name))}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
