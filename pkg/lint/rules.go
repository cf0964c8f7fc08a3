package lint

import "github.com/agnivade/levenshtein"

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

var (
	h1First      = &Rule{"h1-first", Error, "The file does not start with an H1, or is empty."}
	h1Empty      = &Rule{"h1-empty", Error, "The H1 has no text."}
	multipleH1   = &Rule{"multiple-h1", Error, "There is more than one H1."}
	headingLevel = &Rule{"heading-level", Error, "A heading is an H3 or deeper."}
	sectionTitle = &Rule{"section-title", Error, "An H2 has no text."}
	linkSyntax   = &Rule{"link-syntax", Error, "A list item starts with [ and is not a well-formed [name](url)."}
	linkTitle    = &Rule{"link-title", Error, "A link's name is empty."}
	linkURL      = &Rule{"link-url", Error, "A link's URL is empty."}
	invalidURL   = &Rule{"invalid-url", Error, "A URL cannot be parsed."}

	noSummary        = &Rule{"summary", Warning, "No blockquote follows the H1."}
	notALink         = &Rule{"not-a-link", Warning, "A list item in a section does not start with a link."}
	linkNotes        = &Rule{"link-notes", Warning, "The text after a link does not start with a colon."}
	sectionContent   = &Rule{"section-content", Warning, "A section holds prose, a quote or code."}
	emptySection     = &Rule{"empty-section", Warning, "A section has no links."}
	duplicateSection = &Rule{"duplicate-section", Warning, "Two sections have the same title, whatever its case."}
	duplicateLink    = &Rule{"duplicate-link", Warning, "Two links have the same URL."}
	relativeURL      = &Rule{"relative-url", Warning, "A URL is relative, and no base is known."}
	urlScheme        = &Rule{"url-scheme", Warning, "A URL is neither http nor https."}
	tooLarge         = &Rule{"too-large", Warning, "The file has more than 50,000 characters."}
	htmlDocument     = &Rule{"html-document", Warning, "The input is an HTML page."}
	contentType      = &Rule{"content-type", Warning, "The file is served as HTML."}
	deadLink         = &Rule{"dead-link", Warning, "With --check-links: a link fails, or answers 400 or above."}
	missingPage      = &Rule{"missing-page", Warning, "With --sitemap: a page of the sitemap is not linked."}
	notInSitemap     = &Rule{"not-in-sitemap", Warning, "With --sitemap: a link to the site is not in its sitemap."}
)

var rules = []*Rule{
	h1First, h1Empty, multipleH1, headingLevel, sectionTitle, linkSyntax, linkTitle, linkURL, invalidURL,
	noSummary, notALink, linkNotes, sectionContent, emptySection, duplicateSection, duplicateLink, relativeURL,
	urlScheme, tooLarge, htmlDocument, contentType, deadLink, missingPage, notInSitemap,
}

// Rules returns every rule, the errors first.
func Rules() []Rule {
	all := make([]Rule, len(rules))
	for i, rule := range rules {
		all[i] = *rule
	}
	return all
}

func (r *Rule) issue(at position, message string) Issue {
	return Issue{Severity: r.Severity, Rule: r.Name, Line: at.line, Column: at.column, Message: message}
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
