// Package stream defines the records that the stages exchange: one flat JSON
// object a line. docs/stream.md describes every field.
//
// Start with [Read] and [Write]. A stage is a function from a [Seq] to a Seq;
// [Map] runs one on several cores and keeps the order.
package stream

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// A Seq is a sequence of records. An error is its last element.
type Seq = iter.Seq2[Record, error]

// Of returns the sequence of the given records.
func Of(records ...Record) Seq { return Each(records) }

// A Record is one line of the stream. It keeps each field as the JSON that it
// was read as, so a field that no stage touches keeps its bytes.
//
// A Record is immutable: the With methods return a changed copy. The strings
// that it returns may share memory with its whole line, so clone those that
// outlive the record.
type Record struct {
	fields []field
}

// A field has its value as JSON, as text, or as both.
type field struct {
	name string
	raw  string // valid JSON; "" for a text that has not been encoded yet
	text string // of a string; "" for one that has not been decoded yet
}

func (f field) appendValue(line []byte) []byte {
	if f.raw == "" {
		return appendString(line, f.text)
	}
	return append(line, f.raw...)
}

// Page returns a page record that has only a URL.
func Page(url string) Record {
	return Record{}.WithText(typeField, string(TypePage)).WithText(URL, url)
}

// Type returns the record's type, which is [TypePage] where it has none.
func (r Record) Type() Type {
	if name := r.Text(typeField); name != "" {
		return Type(name)
	}
	return TypePage
}

// URL returns the address that the record is about.
func (r Record) URL() string { return r.Text(URL) }

// Raw returns the JSON of the named field, or "" if it is absent or null.
func (r Record) Raw(name string) string {
	if !r.Has(TextField(name)) {
		return ""
	}
	f := r.fields[r.index(name)]
	if f.raw == "" {
		return stringOf(f.appendValue(nil))
	}
	return f.raw
}

// Has reports whether the field is present, even if empty.
func (r Record) Has(f TextField) bool {
	at := r.index(string(f))
	return at >= 0 && r.fields[at].raw != "null"
}

// Text decodes a text field. An absent one is "".
func (r Record) Text(f TextField) string {
	at := r.index(string(f))
	if at < 0 {
		return ""
	}
	if text := r.fields[at].text; text != "" {
		return text
	}
	if raw := r.fields[at].raw; raw[0] == '"' {
		return decodeString(raw)
	}
	return ""
}

// Int decodes a number field. An absent one is 0.
func (r Record) Int(f IntField) int { return int(gjson.Parse(r.Raw(string(f))).Int()) }

// Bool decodes a true-or-false field. An absent one is false.
func (r Record) Bool(f BoolField) bool { return r.Raw(string(f)) == "true" }

// WithText sets a text field. The empty string removes it.
func (r Record) WithText(f TextField, value string) Record {
	if canAppendString(value) {
		return r.withField(field{name: string(f), text: value})
	}
	return r.with(string(f), plaintext.JSON(value))
}

// WithInt sets a number field. Zero removes it.
func (r Record) WithInt(f IntField, value int) Record {
	if value == 0 {
		return r.with(string(f), "")
	}
	return r.with(string(f), strconv.Itoa(value))
}

// WithBool sets a true-or-false field. False removes it.
func (r Record) WithBool(f BoolField, value bool) Record {
	if !value {
		return r.with(string(f), "")
	}
	return r.with(string(f), "true")
}

// WithJSON sets the named field to value as encoding/json writes it. A value
// that is written as null, {} or [] removes the field. It panics on a value
// that JSON cannot hold, such as a channel.
func (r Record) WithJSON(name string, value any) Record {
	if text, isText := value.(string); isText && text != "" {
		return r.WithText(TextField(name), text)
	}
	switch raw := plaintext.JSON(value); raw {
	case "null", "{}", "[]":
		return r.with(name, "")
	default:
		return r.with(name, raw)
	}
}

// WithRaw sets the named field to JSON that [Record.Raw] has returned, and does not check it. The empty string
// removes the field.
func (r Record) WithRaw(name, raw string) Record { return r.with(name, raw) }

// Clone returns a copy that shares no memory with r, so that a small record
// does not keep alive the large line that it was cut from.
func (r Record) Clone() Record {
	fields := make([]field, len(r.fields))
	for i, f := range r.fields {
		fields[i] = field{name: strings.Clone(f.name), raw: strings.Clone(f.raw)}
		if f.raw == "" {
			fields[i].text = strings.Clone(f.text)
		}
	}
	return Record{fields}
}

// Size is about the length of the record's line, in bytes.
func (r Record) Size() int {
	size := len("{}")
	for _, f := range r.fields {
		size += len(f.name) + cmp.Or(len(f.raw), len(f.text)+len(`""`)) + len(`"":,`)
	}
	return size
}

// MarshalJSON returns the record's line, without the newline.
func (r Record) MarshalJSON() ([]byte, error) {
	return r.appendTo(make([]byte, 0, r.Size())), nil
}

func (r Record) appendTo(line []byte) []byte {
	line = append(line, '{')
	for i, f := range r.fields {
		if i > 0 {
			line = append(line, ',')
		}
		line = f.appendValue(append(gjson.AppendJSONString(line, f.name), ':'))
	}
	return append(line, '}')
}

// index finds the last field of a name: of two, that is the one which jq and
// most other readers of JSON take.
func (r Record) index(name string) int {
	for i, f := range slices.Backward(r.fields) {
		if f.name == name {
			return i
		}
	}
	return -1
}

func (r Record) with(name, raw string) Record { return r.withField(field{name: name, raw: raw}) }

// withField replaces a field in place, adds it at the end, or removes it if it has no value.
func (r Record) withField(changed field) Record {
	at, isEmpty := r.index(changed.name), changed.raw == "" && changed.text == ""
	if at < 0 && isEmpty {
		return r
	}
	fields := append(make([]field, 0, len(r.fields)+1), r.fields...)
	switch {
	case isEmpty:
		fields = slices.DeleteFunc(fields, func(f field) bool { return f.name == changed.name })
	case at < 0:
		fields = append(fields, changed)
	default:
		fields[at] = changed
	}
	return Record{fields}
}
