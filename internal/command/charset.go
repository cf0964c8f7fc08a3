package command

import (
	"errors"

	"github.com/urfave/cli/v2"
	"golang.org/x/net/html/charset"
)

// Charset defines --charset.
func Charset(to *string) cli.Flag {
	return &cli.StringFlag{Name: "charset", Action: Parsed(to, parseCharset), DefaultText: "windows-1252",
		Usage: "the encoding `NAME` of pages that declare none and are not UTF-8"}
}

func parseCharset(name string) (string, error) {
	if encoding, _ := charset.Lookup(name); encoding == nil {
		return "", errors.New("must name an encoding, such as windows-1251 or shift_jis")
	}
	return name, nil
}
