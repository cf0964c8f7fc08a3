package page

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// Decode returns body as UTF-8, by the rules for HTML. contentType may be empty.
func Decode(body []byte, contentType string) string {
	encoding, name, certain := charset.DetermineEncoding(body, contentType)
	// The library answers windows-1252 for any undeclared body that starts in ASCII.
	if isUTF8 := (name == "utf-8" || name == "windows-1252" && !certain) && utf8.Valid(body); !isUTF8 {
		body, _ = encoding.NewDecoder().Bytes(body) // decoders replace what they cannot read
	}
	return string(bytes.TrimPrefix(body, []byte("\uFEFF")))
}
