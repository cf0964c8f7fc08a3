package stream

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/address"
)

// Parse reads one line of a stream: a JSON object, or a bare URL, which is a page.
func Parse(line string) (Record, error) {
	line = strings.TrimSpace(line)
	if !utf8.ValidString(line) {
		return Record{}, errNotUTF8
	}
	if !strings.HasPrefix(line, "{") {
		return parseBareURL(line)
	}
	fields, ok := members(line)
	if !ok {
		// The standard library is slower, but says what is wrong.
		return Record{}, fmt.Errorf("%w: %w", errNotJSON, json.Unmarshal([]byte(line), new(struct{})))
	}
	return Record{fields}, Record{fields}.check()
}

var (
	errNotUTF8 = errors.New("the line is not UTF-8")
	errNotJSON = errors.New("not one JSON object on one line")
)

func parseBareURL(line string) (Record, error) {
	if _, err := address.Parse(line); err != nil || strings.ContainsFunc(line, unicode.IsSpace) {
		return Record{}, fmt.Errorf("neither a JSON object nor one http(s) URL: %.60q", line)
	}
	return Page(line), nil
}

func (r Record) check() error {
	if err := errors.Join(r.checkText(typeField), r.checkText(URL)); err != nil {
		return err
	}
	switch r.Type() {
	case TypeSite:
		_, err := r.decodeSite()
		return err
	case TypePage, TypeSkip:
		if r.URL() == "" {
			return errors.New(`the record has no "url"`)
		}
		return r.checkTypes()
	case TypeEnd:
		return cmp.Or(r.checkInt(Listed), r.checkInt(LostPages))
	default:
		return nil
	}
}
