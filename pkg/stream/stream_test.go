package stream_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func Example() {
	in := strings.NewReader("https://ex.test/a\n" + `{"url":"https://ex.test/b","mine":[1, 2]}`)
	titled := func(yield func(stream.Record, error) bool) {
		for record, err := range stream.Read(in, "stdin") {
			if !yield(record.WithText(stream.Title, "<Title>"), err) {
				return
			}
		}
	}
	if err := stream.Write(os.Stdout, titled); err != nil {
		fmt.Println(err)
	}
	// Output:
	// {"type":"page","url":"https://ex.test/a","title":"<Title>"}
	// {"url":"https://ex.test/b","mine":[1, 2],"title":"<Title>"}
}

func copyOf(records stream.Seq) (string, error) {
	var out strings.Builder
	err := stream.Write(&out, records)
	return out.String(), err
}

func read(text string) stream.Seq { return stream.Read(strings.NewReader(text), "stdin") }

func TestReadTakesFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "https://ex.test/é\n" + `{"url":"https://ex.test/b"}` + "\n"
	const want = `{"type":"page","url":"https://ex.test/é"}` + "\n" + `{"url":"https://ex.test/b"}` + "\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\uFEFF" + clean, "UTF-16": utf16,
		"blank lines": "\n \t\n" + strings.ReplaceAll(clean, "\n", "  \n\n"), "no last newline": strings.TrimSpace(clean),
		"CR": strings.ReplaceAll(clean, "\n", "\r"), "CRLF twice over": strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"joined files": strings.Replace(clean, "\n", "\n\uFEFF", 1),
	} {
		if got, err := copyOf(read(text)); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestLinesAreCountedWhateverEndsThem(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		_, err := copyOf(read(strings.Join([]string{"https://ex.test/", "", "bad", "https://ex.test/b"}, end)))
		if err == nil || !strings.HasPrefix(err.Error(), "stdin:3: ") {
			t.Errorf("%q: %v", end, err)
		}
	}
}

func TestBadLinesNameTheirPlaceAndCause(t *testing.T) {
	for line, cause := range map[string]string{
		`example.com/a`:                                    "neither a JSON object nor one http(s) URL",
		`https://a.test/ https://b.test/`:                  "neither a JSON object nor one http(s) URL",
		`["https://ex.test/"]`:                             "neither a JSON object",
		`{"url":"https://ex.test/",}`:                      "invalid character '}'",
		`{"url":"x"} {"url":"y"}`:                          "after top-level value",
		`{"title":"x"}`:                                    `no "url"`,
		`{"url":7}`:                                        `"url" must be a string`,
		`{"url":"x","title":["a"]}`:                        `"title" must be a string`,
		`{"url":"x","follow":1.5}`:                         `"follow" must be a whole number`,
		`{"type":"end","lostPages":"9"}`:                   `"lostPages" must be a whole number`,
		`{"url":"x","noindex":"yes"}`:                      `"noindex" must be true or false`,
		"{\"url\":\"caf\xe9\"}":                            "not UTF-8",
		`{"type":"site","url":"","version":2}`:             "version 2",
		`{"type":"site","url":"","aliases":""}`:            `aliases" cannot hold a JSON string`,
		`{"url":"x","deep":` + strings.Repeat("[", 20<<20): "exceeded max depth",
	} {
		_, err := copyOf(read("https://ex.test/\n\n" + line + "\n"))
		if !errors.Is(err, fault.Input) || !strings.HasPrefix(err.Error(), "stdin:3: ") ||
			!strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: got %v, want %q", line, err, cause)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestALineWithNoEndIsRefused(t *testing.T) {
	err := stream.Write(io.Discard, stream.Read(endless('a'), "stdin"))
	if !errors.Is(err, fault.Input) || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestUnknownFieldsAndTypesPassUnchanged(t *testing.T) {
	const text = `{"url":"u","n":1.50e3,"o":{"a": ["}\"", null]},"s":"\u00e9\\","t":true}` + "\n" +
		`{"type":"note","title":7}` + "\n"
	if got, err := copyOf(read(text)); got != text || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestManyBracketsAreNoDeepNesting(t *testing.T) {
	body := strings.Repeat("[{", 20_000)
	record, err := stream.Parse(`{"url":"u","body":"` + body + `"}`)
	if err != nil || record.Text(stream.Body) != body {
		t.Errorf("got %v", err)
	}
}

func TestAFieldThatWasReadTakesANewText(t *testing.T) {
	page, _ := stream.Parse(`{"url":"u","title":"old\n"}`)
	if got := page.WithText(stream.Title, "new\n\xff").Text(stream.Title); got != "new\n\uFFFD" {
		t.Errorf("got %q", got)
	}
}

func TestRawJSONMovesBetweenRecordsAsItWasWritten(t *testing.T) {
	from, _ := stream.Parse(`{"url":"a","title":"caf\u00e9"}`)
	to, _ := stream.Parse(`{"title":"old","url":"b","id":3}`)
	to = to.WithRaw("title", from.Raw("title")).WithRaw("id", from.Raw("id"))
	got, _ := copyOf(stream.Of(to))
	if got != `{"title":"caf\u00e9","url":"b"}`+"\n" || to.Text(stream.Title) != "café" {
		t.Errorf("got %s with the title %q", got, to.Text(stream.Title))
	}
}

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	page, _ := stream.Parse(`{"url":"u","title":"first","body":"b","title":"last","notes":null,"id":3}`)
	skip := page.WithText(stream.Title, "").Skip("fetch", stream.ReasonEmpty, "why")
	got, _ := copyOf(stream.Of(skip))
	want := `{"url":"u","notes":null,"id":3,"type":"skip","stage":"fetch","reason":"empty","detail":"why"}` + "\n"
	if got != want {
		t.Errorf("got %s", got)
	}
	if page.Text(stream.Title) != "last" || !page.Has(stream.Body) ||
		page.Has(stream.Notes) || page.Type() != stream.TypePage {
		t.Errorf("the page changed: %v", page)
	}
}

func TestSiteRecord(t *testing.T) {
	site := stream.Site{URL: "https://ex.test/", Aliases: []string{"http://ex.test"}, Scope: stream.Scope{MaxPages: 3}}
	got, _ := copyOf(stream.Of(site.Record(), site.End()))
	want := `{"type":"site","version":1,"url":"https://ex.test/","aliases":["http://ex.test"],` +
		`"scope":{"maxPages":3}}` + "\n" +
		`{"type":"end","url":"https://ex.test/"}` + "\n"
	if got != want || !reflect.DeepEqual(site.Record().Site(), site) {
		t.Errorf("got %s", got)
	}
}

func TestWhole(t *testing.T) {
	const (
		site = `{"type":"site","url":""}` + "\n"
		page = "https://ex.test/\n"
		end  = `{"type":"end","url":"","listed":2}` + "\n"
	)
	for text, accepted := range map[string][3]bool{ // by EndIfSite, EndOptional, EndRequired
		"":                              {false, false, false},
		page:                            {true, true, false},
		site + page:                     {false, true, false},
		site + page + `{"url":"ht`:      {false, true, false},
		site + page + end:               {true, true, true},
		site + page + site + page + end: {true, true, true},
		site + site + page + end:        {false, true, false},
		site + page + end + page:        {true, true, true},
		site + page + end + site:        {false, true, false},
	} {
		for want, ok := range accepted {
			_, err := copyOf(stream.Whole(read(text), stream.Wholeness(want)))
			if ok != (err == nil) || !ok && !errors.Is(err, fault.Incomplete) {
				t.Errorf("%q with wholeness %d: %v", text, want, err)
			}
		}
	}
}

// FuzzRead checks the reader against encoding/json: what it accepts, it writes
// back with the same members, and its text fields decode to the same strings.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"url":"a\\","title":"\ud83d\ude00\"\n","x":[{"y":"]"}],"n":-1e2 }`,
		"https://ex.test/a?b#c", `{"type":"site","url":""}`,
		`{ "u\u0072l" : "x" , "title" : "\ud800 \ud800\u0041" }`, "\xff\xfeh\x00",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for record, err := range read(text) {
			if err != nil {
				return
			}
			line, _ := record.MarshalJSON()
			var before, after map[string]json.RawMessage
			if err := json.Unmarshal(line, &after); err != nil {
				t.Fatalf("wrote %q: %v", line, err)
			}
			isOneObject := json.Unmarshal([]byte(text), &before) == nil && !strings.Contains(text, "\n")
			if isOneObject && !reflect.DeepEqual(before, after) {
				t.Fatalf("%q became %q", text, line)
			}
			var title string
			if json.Unmarshal(after["title"], &title) == nil && title != record.Text(stream.Title) {
				t.Fatalf("the title of %q is %q, not %q", line, title, record.Text(stream.Title))
			}
		}
	})
}
