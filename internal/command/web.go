package command

import (
	"encoding/base64"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/llmspipe/llmspipe/internal/quantity"
	"github.com/llmspipe/llmspipe/pkg/web"
)

// WebFlags returns the flags of every tool that makes requests. The timeout is
// the tool's default, for the help.
func WebFlags(to *web.Options, timeout string) []Flag {
	return []Flag{
		UserAgent(&to.UserAgent),
		Func("timeout", "TIME", "for each request: 15s, 500ms, or milliseconds (seconds if under 100)",
			func(value string) (err error) {
				to.Timeout, err = parseTimeout(value)
				return err
			}).Default(timeout),
		Func("retries", "N", "further tries after a passing failure", func(value string) error {
			retries, err := strconv.ParseUint(value, 10, 8)
			if err != nil {
				return errors.New("must be a whole number from 0 to 255")
			}
			if to.Retries = int(retries); retries == 0 {
				to.Retries = -1
			}
			return nil
		}).Default("3"),
		headerFlag(to),
		authFlag(to),
		Bool(&to.AllowPrivate, "allow-private", "let a public host send us to a private or loopback address"),
	}
}

// CrawlFlags returns WebFlags and those of the tools that read a whole site.
func CrawlFlags(to *web.Options) []Flag {
	return slices.Concat(WebFlags(to, "15s"), []Flag{
		Func("delay", "TIME", "between requests to a host: 500ms, or seconds", func(value string) (err error) {
			to.Delay, err = quantity.Duration(value, time.Second)
			return err
		}),
		Func("max-body", "SIZE", "the largest page, after decompression", func(value string) (err error) {
			to.MaxBody, err = quantity.Size(value)
			return err
		}).Default("32MiB"),
		String(&to.CacheDir, "cache", "DIR", "keep bodies here, and ask only whether they have changed"),
		Bool(&to.Offline, "offline", "use the cache alone"),
	})
}

// UserAgent defines --user-agent.
func UserAgent(to *string) Flag {
	return Func("user-agent", "TOKEN", "our name in robots.txt and the User-Agent header", func(value string) error {
		if strings.TrimSpace(value) == "" || !httpguts.ValidHeaderFieldValue(value) {
			return errors.New("must be one line of text")
		}
		*to = value
		return nil
	}).Default("llms-txt")
}

func parseTimeout(value string) (time.Duration, error) {
	unit := time.Millisecond
	if number, err := strconv.ParseFloat(value, 64); err == nil && number < 100 {
		unit = time.Second
	}
	timeout, err := quantity.Duration(value, unit)
	if err == nil && timeout == 0 {
		err = errors.New("must be more than 0")
	}
	return timeout, err
}

func headerFlag(to *web.Options) Flag {
	return Flag{
		name: "header", placeholder: "'NAME: VALUE'", usage: "send this to the site, and to no other origin",
		repeated: true, secret: true,
		set: func(lines []string) error {
			for _, line := range lines {
				name, value, found := strings.Cut(line, ":")
				if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
					return errors.New("must be one line of the form 'Name: value'")
				}
				headerOf(to).Add(name, strings.TrimSpace(value))
			}
			return nil
		},
	}
}

func authFlag(to *web.Options) Flag {
	flag := Func("auth", "USER:PASSWORD", "log in to the site with Basic authentication", func(value string) error {
		if !strings.Contains(value, ":") {
			return errors.New("must be of the form user:password")
		}
		headerOf(to).Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(value)))
		return nil
	})
	flag.secret = true
	return flag
}

func headerOf(opts *web.Options) http.Header {
	if opts.Header == nil {
		opts.Header = http.Header{}
	}
	return opts.Header
}
