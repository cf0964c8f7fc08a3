package lint

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
)

// A Severity says how much an issue matters.
type Severity string

// A file with an error is not a valid llms.txt. One with a warning is, but serves its readers badly.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Rule is one thing that is checked.
type Rule struct {
	Name     string   `json:"name"`
	Severity Severity `json:"severity"`
	Summary  string   `json:"summary"`
}

// rules is every rule, the errors first. To add one, add its row, its check and its row in docs/lint.md.
var rules = []struct {
	Rule
	check func(*checker) // nil for a rule that needs the network
}{
	{Rule{"h1-first", Error, "The file does not start with an H1, or is empty."}, checkH1First},
	{Rule{"h1-empty", Error, "The H1 has no text."}, checkH1Empty},
	{Rule{"multiple-h1", Error, "There is more than one H1."}, checkMultipleH1},
	{Rule{"heading-level", Error, "A heading is an H3 or deeper."}, checkHeadingLevel},
	{Rule{"section-title", Error, "An H2 has no text."}, checkSectionTitle},
	{Rule{"link-syntax", Error, "A list item starts with [ and is not a well-formed [name](url)."}, checkLinkSyntax},
	{Rule{"link-title", Error, "A link's name is empty."}, checkLinkTitle},
	{Rule{"link-url", Error, "A link's URL is empty."}, checkLinkURL},
	{Rule{"invalid-url", Error, "A URL cannot be parsed."}, checkInvalidURL},
	{Rule{"summary", Warning, "No blockquote follows the H1."}, checkSummary},
	{Rule{notALink, Warning, "A list item in a section does not start with a link."}, checkNotALink},
	{Rule{linkNotes, Warning, "The text after a link does not start with a colon."}, checkLinkNotes},
	{Rule{"section-content", Warning, "A section holds prose, a quote or code."}, checkSectionContent},
	{Rule{emptySection, Warning, "A section has no links."}, checkEmptySection},
	{Rule{duplicateSection, Warning, "Two sections have the same title, whatever its case."}, checkDuplicateSection},
	{Rule{duplicateLink, Warning, "Two links have the same URL."}, checkDuplicateLink},
	{Rule{relativeURL, Warning, "A URL is relative, and no base is known."}, checkRelativeURL},
	{Rule{"url-scheme", Warning, "A URL is neither http nor https."}, checkURLScheme},
	{Rule{"too-large", Warning, "The file has more than 50,000 characters."}, checkTooLarge},
	{Rule{htmlDocument, Warning, "The input is an HTML page."}, checkHTMLDocument},
	{Rule{"content-type", Warning, "The file is served as HTML."}, checkContentType},
	{Rule{deadLink, Warning, "With --check-links: a link fails, or answers 400 or above."}, nil},
	{Rule{missingPage, Warning, "With --sitemap: a page of the sitemap is not linked."}, nil},
	{Rule{notInSitemap, Warning, "With --sitemap: a link to the site is not in its sitemap."}, nil},
}

// The names of the rules that are also known outside their check.
const (
	notALink         = "not-a-link"
	linkNotes        = "link-notes"
	emptySection     = "empty-section"
	duplicateSection = "duplicate-section"
	duplicateLink    = "duplicate-link"
	relativeURL      = "relative-url"
	htmlDocument     = "html-document"
	deadLink         = "dead-link"
	missingPage      = "missing-page"
	notInSitemap     = "not-in-sitemap"
)

// Rules returns every rule, the errors first.
func Rules() []Rule {
	all := make([]Rule, len(rules))
	for i, rule := range rules {
		all[i] = rule.Rule
	}
	return all
}

func findRule(name string) (Rule, bool) {
	for _, rule := range rules {
		if rule.Name == name {
			return rule.Rule, true
		}
	}
	return Rule{}, false
}

func newIssue(name string, at position, message string) Issue {
	rule, _ := findRule(name)
	return rule.issue(at, message)
}

func (r Rule) issue(at position, message string) Issue {
	return Issue{Severity: r.Severity, Rule: r.Name, Line: at.line, Column: at.column, Message: message}
}

// A checker runs the rules on one file.
type checker struct {
	*outline
	isHTML bool   // it is a web page, and the outline is empty
	served string // its media type, if it was fetched
	rule   Rule   // whose check is running
	issues []Issue
}

// Check lints the source. It makes no request and never fails.
func (s Source) Check(opts Options) Report {
	file, base := strings.TrimPrefix(s.Text, llmsfile.BOM), newBase(opts.BaseURL, s.origin.url)
	isHTML := opts.enabled(htmlDocument) && isHTMLPage(file)
	if isHTML {
		file = ""
	}
	c := checker{outline: newOutline(file, opts, base), isHTML: isHTML, served: s.contentType, issues: []Issue{}}
	for _, rule := range rules {
		if rule.check != nil && opts.enabled(rule.Name) {
			c.rule = rule.Rule
			rule.check(&c)
		}
	}
	report := Report{File: s.Name, Issues: c.issues, disabled: opts.Disable, origin: s.origin}
	report.origin.typed = cmp.Or(s.origin.typed, base.url)
	c.describeTo(&report)
	return report.counted()
}

// add reports a finding of the running rule, at an offset in the file.
func (c *checker) add(offset int, format string, args ...any) {
	c.issues = appendDoubling(c.issues, c.rule.issue(c.locate(offset), fmt.Sprintf(format, args...)))
}

// addBefore21 adds a finding that edition 2.1 does away with.
func (c *checker) addBefore21(offset int, format string, args ...any) {
	if c.opts.Spec != Spec21 {
		c.add(offset, format+" (--spec 2.1 allows it)", args...)
	}
}

// nearestRule starts a hint for a misspelt name, if a rule's is near enough.
func nearestRule(name string) string {
	const mostEdits = 3
	hint, fewest := "", mostEdits+1
	for _, rule := range rules {
		if edits := levenshtein.ComputeDistance(name, rule.Name); edits < fewest {
			hint, fewest = "did you mean "+rule.Name+"? ", edits
		}
	}
	return hint
}
