package lint

import (
	"bufio"
	"net/url"
	"path/filepath"
	"strings"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifRule struct {
	ID            string    `json:"id"`
	Description   sarifText `json:"shortDescription"`
	Full          sarifText `json:"fullDescription"` // GitHub requires this and the help
	Help          sarifText `json:"help"`
	Configuration struct {
		Level Severity `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID    string           `json:"ruleId"`
	Level     Severity         `json:"level"`
	Message   sarifText        `json:"message"`
	Locations [1]sarifLocation `json:"locations"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line   int `json:"startLine"`
			Column int `json:"startColumn"`
		} `json:"region"`
	} `json:"physicalLocation"`
}

// In a SARIF message, brackets make a link and braces a placeholder.
var sarifMessage = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func writeSARIF(out *bufio.Writer, reports []Report) {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver.Name = "llms-lint"
	for _, rule := range rules {
		described := sarifRule{ID: rule.Name, Description: sarifText{rule.Summary}, Full: sarifText{rule.Summary}}
		described.Help.Text = rule.Summary + " To leave this rule out, give llms-lint --disable " + rule.Name + "."
		described.Configuration.Level = rule.Severity
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, described)
	}
	for _, report := range reports {
		uri := sarifURI(report.name())
		for _, issue := range report.Issues {
			result := sarifResult{RuleID: issue.Rule, Level: issue.Severity,
				Message: sarifText{sarifMessage.Replace(issue.Message)}}
			if isURL(report.name()) {
				result.Message.Text += " (in " + sarifMessage.Replace(report.name()) + ")"
			}
			place := &result.Locations[0].Physical
			place.Artifact.URI, place.Region.Line, place.Region.Column = uri, issue.Line, issue.Column
			run.Results = append(run.Results, result)
		}
	}
	writeJSON(out, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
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
