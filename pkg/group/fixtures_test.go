package group_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const root = "https://ex.test/"

var site = stream.Site{URL: root, Name: "Acme", Summary: "Widgets."}

// page returns an extracted page with text of its own. More holds names and values of fields.
func page(path, title string, more ...stream.TextField) stream.Record {
	record := stream.Page(root+path).WithText(stream.Title, title).
		WithText(stream.Markdown, fmt.Sprintf("# %s\n\nAll about /%s here.", "Heading of /"+path, path))
	for pair := range slices.Chunk(more, 2) {
		record = record.WithText(pair[0], string(pair[1]))
	}
	return record
}

// pages returns a page for each of the paths, titled by it.
func pages(paths string) (records []stream.Record) {
	for path := range strings.FieldsSeq(paths) {
		records = append(records, page(strings.TrimPrefix(path, "/"), "A long headline that is about "+path))
	}
	return records
}

// extracted runs a page with the given navigation and content through the extract stage.
func extracted(t *testing.T, path, title, navigation, content string) stream.Record {
	t.Helper()
	body := fmt.Sprintf("<title>%s</title>%s<main><h1>%s</h1><p>All about /%s here.</p>%s</main>",
		title, navigation, strings.TrimSuffix(title, " | Acme"), path, content)
	in := stream.Page(root+path).WithText(stream.ContentType, "text/html").WithText(stream.Body, body)
	for record, err := range extract.Run(t.Context(), stream.Of(in), extract.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		in = record
	}
	return in
}

type result []stream.Record

func try(t *testing.T, opts group.Options, records ...stream.Record) (out result, err error) {
	t.Helper()
	for record, err := range group.Run(t.Context(), stream.Of(records...), opts) {
		if err != nil {
			if len(out) > 0 {
				t.Errorf("%d records came before the error", len(out))
			}
			return nil, err
		}
		out = append(out, record)
	}
	return out, nil
}

func runSite(t *testing.T, site stream.Site, opts group.Options, records ...stream.Record) result {
	t.Helper()
	out, err := try(t, opts, slices.Concat([]stream.Record{site.Record()}, records, []stream.Record{site.End()})...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func run(t *testing.T, opts group.Options, records ...stream.Record) result {
	t.Helper()
	return runSite(t, site, opts, records...)
}

func pathOf(record stream.Record) string { return strings.TrimPrefix(record.URL(), "https://ex.test") }

// outline spells the sections as "Docs: /a /b; Blog: /c", and the skips after them by reason.
func (r result) outline() string {
	var out strings.Builder
	last := "\n"
	for _, record := range r[1 : len(r)-1] {
		name := record.Text(stream.Section)
		if record.Type() == stream.TypeSkip {
			name = "skip " + string(record.Reason())
		} else if record.Bool(stream.Unlisted) {
			name = "unlisted"
		}
		if name != last {
			fmt.Fprintf(&out, "; %s:", name)
		}
		fmt.Fprintf(&out, " %s", pathOf(record))
		last = name
	}
	return strings.TrimPrefix(out.String(), "; ")
}

// column joins one field of every page.
func (r result) column(field stream.TextField) string {
	var values []string
	for _, record := range r {
		if record.Type() == stream.TypePage {
			values = append(values, record.Text(field))
		}
	}
	return strings.Join(values, "; ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
