package llmsfile

import (
	"errors"
	"net/url"
	"strconv"
	"strings"
)

// IsWeb reports whether u is an http or https URL.
func IsWeb(u *url.URL) bool { return u.Scheme == "http" || u.Scheme == "https" }

// ParseURL reads a link's URL, which may be relative or of any scheme. Like a
// browser, it takes a percent sign that starts no escape for itself.
func ParseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, errors.New("it is empty")
	}
	u, err := url.Parse(escapeStrayPercents(text))
	if err != nil {
		return nil, errors.Unwrap(err) // the cause alone: the URL may hold a password
	}
	if IsWeb(u) && u.Hostname() == "" {
		return nil, errors.New("it has no host")
	}
	if strings.ContainsAny(u.Host, `"<>()`) {
		return nil, errors.New("its host holds a bracket or a quotation mark")
	}
	if _, err := strconv.ParseUint(u.Port(), 10, 16); u.Port() != "" && err != nil {
		return nil, errors.New("its port is above 65535")
	}
	return u, nil
}

func escapeStrayPercents(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	parts := strings.Split(text, "%")
	for i, part := range parts[1:] {
		if len(part) < 2 || strings.Trim(part[:2], "0123456789abcdefABCDEF") != "" {
			parts[i+1] = "25" + part
		}
	}
	return strings.Join(parts, "%")
}
