package config

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html/charset"
	"golang.org/x/net/http/httpguts"

	"github.com/llmspipe/llmspipe/internal/address"
)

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
