package config

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tidwall/gjson"
	"golang.org/x/net/html/charset"
	"golang.org/x/net/http/httpguts"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// The kinds of value that keys take, and their checks.

func text(to *string) reader        { return checked(to, checkNothing) }
func nonBlank(to *string) reader    { return checked(to, checkNonBlank) }
func pathPattern(to *string) reader { return checked(to, address.CheckPattern) }
func linkTarget(to *string) reader  { return checked(to, checkLink) }
func selector(to *string) reader    { return checked(to, checkSelector) }
func selectors(to *[]string) reader { return oneOrMore(to, selector) }

func host(to *string) reader {
	return checked(to, func(name string) error {
		_, err := address.Host(name)
		return err
	})
}

// localPath reads the path of a file or a folder, and resolves it against the configuration's folder.
func localPath(to *string) reader {
	return func(v *value) {
		nonBlank(to)(v)
		if v.dir != "" && !filepath.IsAbs(*to) {
			*to = filepath.Join(v.dir, *to)
			v.Raw = plaintext.JSON(*to)
		}
	}
}

// addressOrFile takes the name of a file beside the configuration for that file, and any other for a URL.
func addressOrFile(to *string) reader {
	return func(v *value) {
		info, err := os.Stat(filepath.Join(v.dir, v.Str))
		if v.dir != "" && !path.IsAbs(v.Str) && err == nil && !info.IsDir() {
			localPath(to)(v)
		} else {
			linkTarget(to)(v)
		}
	}
}

func size(to *int64) reader {
	return func(v *value) {
		var err error
		if *to, err = plaintext.ParseSize(v.String()); err != nil {
			v.problem("%v, not %s", err, v.describe())
		}
	}
}

func percentage(to **float64) reader {
	return func(v *value) {
		v.want(v.Type == gjson.Number && v.Num >= 0 && v.Num <= 100, "a percentage from 0 to 100")
		*to = new(v.Num)
	}
}

func checkNothing(string) error { return nil }

func checkNonBlank(s string) error {
	if strings.TrimSpace(s) == "" {
		return errors.New("must not be empty")
	}
	return nil
}

func checkSite(site string) error {
	parsed, err := address.Typed(site)
	if err != nil {
		return fmt.Errorf("must be an address such as https://example.com (%w)", err)
	}
	if parsed.User != nil {
		return errors.New("must not hold a password; use --auth or LLMS_AUTH")
	}
	return nil
}

// checkLink accepts any scheme, such as mailto:, and a relative URL.
func checkLink(link string) error {
	if err := checkNonBlank(link); err != nil {
		return err
	}
	if parsed, err := url.Parse(link); err == nil && parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil
	}
	if _, err := address.Resolve(&url.URL{Scheme: "https", Host: "example.com"}, link); err != nil {
		return fmt.Errorf("must be a URL or a path (%w)", err)
	}
	return nil
}

func checkUserAgent(agent string) error {
	if !httpguts.ValidHeaderFieldValue(agent) {
		return errors.New("must be one line of text")
	}
	return checkNonBlank(agent)
}

func checkCharset(name string) error {
	if encoding, _ := charset.Lookup(name); encoding == nil {
		return fmt.Errorf("must be the name of a character encoding, such as windows-1251, not %.60q", name)
	}
	return nil
}

func checkSelector(css string) error {
	if _, err := cascadia.ParseGroup(css); err != nil {
		return fmt.Errorf("must be a CSS selector (%w)", err)
	}
	return nil
}
