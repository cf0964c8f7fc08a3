package group_test

import (
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

var tools = []string{"Kiln", "Wheel", "Sieve", "Brush", "Scale"}

// toolPages returns a page for each tool. In the description and the text, NAME stands for the tool's.
func toolPages(description, text string) (records []stream.Record) {
	for i, name := range tools {
		fill := strings.NewReplacer("NAME", name, "USE", []string{"heat", "spin", "sift", "paint", "weigh"}[i]).Replace
		records = append(records, page(strings.ToLower(name), name).
			WithText(stream.Description, fill(description)).WithText(stream.Markdown, "# "+name+"\n\n"+fill(text)))
	}
	return records
}

func firstNotes(t *testing.T, records ...stream.Record) string {
	t.Helper()
	for _, record := range run(t, group.Options{}, records...) {
		if record.URL() == root+"kiln" {
			return record.Text(stream.Notes)
		}
	}
	return "no such page"
}

func TestAGeneratedDescriptionGivesWayToTheText(t *testing.T) {
	const text, sentence = "A NAME is there to USE your clay.", "A Kiln is there to heat your clay."
	for description, want := range map[string]string{
		"declaration: class: NAME":            sentence,
		"Examples using NAME: how to USE":     sentence,
		"A NAME is there to USE your cl...":   sentence,
		"Why and when potters USE their work": "Why and when potters heat their work",
	} {
		expect(t, firstNotes(t, toolPages(description, text)...), want)
	}
}

func TestADefinitionKeepsTheSummaryThatOthersShare(t *testing.T) {
	records := toolPages("A tool for `clay`.", "```\nclass NAME\n```\n\nA tool for `clay`. Use it to USE things.")
	for i, record := range records {
		records[i] = record.WithJSON(stream.Symbols, []markdown.Symbol{{Name: "pots." + tools[i]}})
	}
	expect(t, firstNotes(t, records...), "A tool for clay.")
}

func TestSentencesAndHeadingsThatPagesShareGiveWay(t *testing.T) {
	const text = "Every tool in the studio has been improved in many ways.\n\n## Usage\n\nx USE\n\n" +
		"## How to USE\n\ny\n\n## When to USE\n\nz\n\n## Why USE\n\nUSE"
	expect(t, firstNotes(t, toolPages("", text)...), "How to heat, When to heat, Why heat")
}

func TestASiteWithNoHomePageMayStillSayWhatItIs(t *testing.T) {
	top := page("toc.html", "Top", stream.Markdown, "# Acme Manual\n\nAcme is a toolkit for potters.")
	out := runSite(t, stream.Site{URL: root, Name: "Acme Manual"}, group.Options{}, top, page("a", "A"))
	expect(t, out[0].Site().Summary, "Acme is a toolkit for potters.")
}

func TestSummaryIsAboutTheSite(t *testing.T) {
	const (
		cards = "## Firing\n\nTurning clay into stone.\n\n## Glazing\n\nGiving it some colour.\n\n"
		news  = "## News\n\nAcme 2.1 is available for download.\n\n"
		what  = "Acme is a toolkit for potters."
	)
	about := page("about", "About us", stream.Markdown, "# About us\n\nWe met at school. \n\n"+what)
	for name, c := range map[string]struct {
		description, text string
		other             stream.Record
		want              string
		warns             bool
	}{
		"beneath cards and news": {"", "# Acme\n\n" + cards + news + "## Why\n\n" + what, page("a", "A"), what, false},
		"on another page":        {"", "# Acme\n\n" + cards + news, about, what, false},
		"not the name again":     {"The official Acme documentation.", "# Acme\n\n" + what, page("a", "A"), what, false},
		"not whose site it is":   {"The Apache Acme website", "# Acme\n\n" + what, page("a", "A"), what, false},
		"not whose manual it is": {"Documentation for Clayworks tools", "# Acme\n\n" + what, page("a", "A"), what, false},
		"a kind of site": {
			"A static site generator", "# Acme\n\n" + what, page("a", "A"), "A static site generator", false,
		},
		"not a starter site's": {"A VitePress Site", "# Acme\n\n" + what, page("a", "A"), what, false},
		"without its Markdown": {
			"A [toolkit](https://ex.test/a) for potters.", "# Acme", page("a", "A"), "A toolkit for potters.", false,
		},
		"not a label": {"module index", "# Acme\n\n" + what, page("a", "A"), what, false},
		"a headline": {
			"", "# Everything that a potter needs\n\n" + cards, page("a", "A"), "Everything that a potter needs", false,
		},
		"the headline with a full stop": {
			"Acme is a fast kiln for potters.", "# Acme is a fast kiln for potters\n\n" + cards, about,
			"Acme is a fast kiln for potters.", false,
		},
		"none": {"", "# Acme\n\n" + cards + news, page("a", "A"), "", true},
	} {
		t.Run(name, func(t *testing.T) {
			warned := false
			home := page("", "Acme").WithText(stream.Description, c.description).WithText(stream.Markdown, c.text)
			opts := group.Options{Warn: func(fault.Warning) { warned = true }}
			expect(t, runSite(t, stream.Site{URL: root, Name: "Acme"}, opts, home, c.other)[0].Site().Summary, c.want)
			if warned != c.warns {
				t.Errorf("warned: %v", warned)
			}
		})
	}
}

func TestADescriptionOfOnlyNamesGivesWayToTheText(t *testing.T) {
	out := run(t, group.Options{},
		page("a", "Setup", stream.Description, "Acme setup guide"),
		page("b", "Firing", stream.Description, "How we do firing in Acme"))
	expect(t, out.column(stream.Notes), "All about /a here.; How we do firing in Acme")
}
