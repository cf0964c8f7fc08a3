package stream

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// FuzzBody holds the reading of a body to gjson's reading of the whole line.
func FuzzBody(f *testing.F) {
	for _, line := range []string{
		`{"url":"a","body":"<p class=\"a\">one line\nand a \\ second, é \u00e9 \ud83d\ude00 \ud83d!</p>","n":1}`,
		`{"url":"a","markdown":"# A\n\nb","n":1}`, `{"in":{"a":1,"markdown":"nested"},"markdown":"b"}`,
		`{"url":"a","in":{"a":1,"body":"nested"},"body":""}`, `{,"body":"a"}`, `{"a":1,"body":"a","body":"b"}`,
		`{"a":1,"body":"half an escape \u00"}`, `{"a":1,"body":"no such escape \x"}`, `{"a":1,"body":"no end\"}`,
		"{\"a\":1,\"body\":\"a raw\ttab in the text\"}", `{"a":1,"body":"a"} and more`,
		`{"a":[1,{"b":"]"}],"c":true,"d":null,"e":-1.5e3}`, `{"a":tru}`, `{"a":1,}`, `{"a": 1}`, `{"a":01}`, `{"a":[1}`,
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if !utf8.ValidString(line) || len(line) == 0 || line[0] != '{' {
			return
		}
		got, ok := parseCompact(line)
		if !ok {
			return
		}
		if !json.Valid([]byte(line)) {
			t.Fatalf("took %q, which is not JSON", line)
		}
		want := fromObject(line)
		if string(got.appendTo(nil)) != string(want.appendTo(nil)) {
			t.Errorf("%q was read as %q", line, got.appendTo(nil))
		}
		if text := gjson.Parse(want.Raw(string(Body))).Str; got.Text(Body) != text {
			t.Errorf("the body of %q is %q, want %q", line, got.Text(Body), text)
		}
	})
}

// FuzzText holds the writing of a text to encoding/json's.
func FuzzText(f *testing.F) {
	for _, text := range []string{
		"a", `<p class="a">one line` + "\nand a \\ second\t\r\b\f\x00\x1f\x7f</p>", "é 😀", "a\u2028b\u2029", "cut \xc3",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" {
			return
		}
		record, want := Record{}.WithText(Body, text), plaintext.JSON(text)
		if got := string(record.appendTo(nil)); got != `{"body":`+want+"}" || record.Raw(string(Body)) != want {
			t.Errorf("%q was written as %s, want %s", text, got, want)
		}
		if got := record.Clone().Text(Body); got != gjson.Parse(want).Str {
			t.Errorf("%q came back as %q", text, got)
		}
	})
}
