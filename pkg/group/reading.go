package group

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"
	"unique"

	"github.com/tidwall/gjson"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/internal/theme"
	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A Memory keeps what each page's text says from one [Run] to the next, in a temporary file that has no name and so
// cannot be left behind. It holds only the pages of the last two runs. The zero Memory is ready, for one run at a time.
type Memory = store.Memory

var isoDate = regexp.MustCompile(`^\d{4}-\d\d`)

// newPage copies a record's fields, so that the page does not keep the whole record in memory.
// Text is its Markdown.
func newPage(record stream.Record, text string) *page {
	// Many of these fields are equal to each other, or to those of other pages, and so share their memory.
	line := func(field stream.TextField) string { return unique.Make(plaintext.Line(record.Text(field))).Value() }
	link, signals := unique.Make(record.URL()).Value(), record.Raw(stream.Nav)
	p := &page{
		url: link, key: unique.Make(address.KeyOf(link)).Value(), path: pathOf(parseURL(link)),
		pageFacts: pageFacts{
			heading: line(stream.Heading), siteName: line(stream.SiteName), canonical: line(stream.Canonical),
			lang: line(stream.Lang), rawDescription: line(stream.Description), categories: categoriesOf(record),
			generator: generatorOf(record), size: len(text), hash: hashOfText(text),
			hasTags: record.Raw(stream.Tags) != "", isLinked: record.Has(stream.LinkedFrom),
			isPDF: record.Text(stream.ContentType) == address.PDFType, isRaw: text == "" && record.Has(stream.Body),
			fromHTML: signals != "" || record.Raw(string(stream.Generator)) != "",
		},
		placement: placement{title: line(stream.Title), notes: line(stream.Notes), unlisted: record.Bool(stream.Unlisted)},
	}
	if isoDate.MatchString(record.Text(stream.Date)) {
		p.date = line(stream.Date)
	}
	if address.IsMarkdown(record.Text(stream.ContentType)) && p.title == "" {
		p.heading = "" // it is a subheading, and the contents or the file's name give a better title
	} else if p.heading == "" {
		p.heading = strings.Clone(prose.FirstHeading(text))
	}
	original := gjson.Get(signals, "title").Str // see [nav.Signals]
	p.userTitle = original != "" && p.title != p.heading && nav.Fingerprint(p.title) != original
	p.userSection = line(stream.Section)
	return p
}

// generatorOf returns nil if the record does not say: it has no such field, or a user's own of that name.
func generatorOf(record stream.Record) *profile.Profile {
	generator := profile.Named(record.Text(stream.Generator))
	if generator == profile.None && record.Raw(string(stream.Generator)) != `""` {
		return nil
	}
	return generator
}

// A reading is what a page's Markdown says with no regard to the other pages.
type reading struct {
	Shape       prose.Shape
	Lead        prose.Line // the sentence that says what the page is about
	Topics      prose.Topics
	Description string // as much of the meta description as is fit for a note
	IsFromText  bool   // the page has those words in its text too
	MentionsPDF bool
	Generated   string // what the page is, if its text shows that it was not written for readers

	IsDefinition, HasDefinitions bool // see [prose.Subject]
}

// parsed is what the cache keeps, so that a page that has not changed is not parsed again.
type parsed struct {
	Reading reading
	Theme   theme.Survey
	Text    verdict.Fingerprint
}

// parse reads a page's Markdown, once for all that the stage needs of it.
func (p *page) parse(record stream.Record, text string) parsed {
	file, match := cmp.Or(p.generator, profile.None).FileAt(strings.Join(splitPath(p.path), "/"))
	if file.Kind == profile.IndexPage && strings.HasSuffix(address.TrimEnding(p.path), match) {
		text = "" // an A–Z index is left out, and may be a fifth of the site's text
	}
	blocks, symbols, subject := prose.Blocks(text), markdown.Symbols(record), p.subject(nil)
	subject.HasDefinitions = len(symbols) > 1
	subject.IsDefinition = len(symbols) > 0 && (symbols[0].Anchor == "" || isNamedIn(subject.Title, symbols[0].Name))
	var members []string
	for i, symbol := range symbols {
		if i > 0 || !subject.IsDefinition {
			members = append(members, symbol.Name)
		}
	}
	shape := prose.ShapeOf(blocks, len(text))
	description, isFromText := prose.Written(usableDescription(p.rawDescription, p.title), blocks)
	return parsed{Theme: theme.SurveyOf(record, text, blocks), Text: verdict.FingerprintOf(record), Reading: reading{
		Shape: shape, Lead: prose.LeadIn(blocks, subject), Topics: prose.TopicsOf(blocks, members, subject),
		Description: unique.Make(description).Value(), IsFromText: isFromText,
		MentionsPDF: address.MentionsPDF(text), Generated: p.generatedText(text, shape),
		IsDefinition: subject.IsDefinition, HasDefinitions: subject.HasDefinitions,
	}}
}

// isNamedIn finds "json" in "json — JSON encoder", and "acme.Kiln" in "Class Kiln<T>". It does not
// find "sin" in "Using the sin and cos functions": that page is about more than its first symbol.
func isNamedIn(title, symbol string) bool {
	const within = 2 // words
	name := symbol[strings.LastIndexAny(symbol, ".:")+1:]
	words := strings.Fields(prose.Unnumbered(title))
	return slices.ContainsFunc(words[:min(len(words), within)], func(word string) bool {
		word, _, _ = strings.Cut(word, "<")
		word = strings.TrimRight(word, ":()")
		return word[strings.LastIndexAny(word, ".:")+1:] == name
	})
}

// usableDescription returns "" for the title again, for what templates print when a value
// is missing, and for the description that a generator's starter site has.
func usableDescription(description, title string) string {
	description = html.UnescapeString(description) // some generators escape it twice
	isMissing := slices.Contains([]string{"None", "undefined", "null"}, description)
	if isMissing || isSame(description, title) || profile.IsPlaceholder(description) {
		return ""
	}
	if !strings.Contains(description, "](") {
		return description
	}
	// It was copied from the page's source, with its links. If it is no sentence, those were breadcrumbs or badges.
	if words := markdown.Plain(description); prose.EndsSentence(words) {
		return words
	}
	return ""
}
