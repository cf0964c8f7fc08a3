package address

import (
	"net/url"
	"regexp"
	"strings"
)

var loginPath = regexp.MustCompile(
	`(?i)/(wp-login\.php|log[-_]?in|sign[-_]?in|sso|sso-api|authorize|openid-connect/auth)(\.\w+)?/?$` +
		`|/cdn-cgi/access/login/`)

// IsLoginWall reports whether a redirect leads to a login page that is to send the
// visitor back. A page that is about logging in, and has moved, has no such query.
func IsLoginWall(from, to *url.URL) bool {
	return loginPath.MatchString(to.Path) && to.RawQuery != "" && to.Path != from.Path
}

// MayBeLogin reports whether a redirect's target is named like a login page, or
// in any language carries the address to return to. Only its content can tell.
func MayBeLogin(from, to *url.URL) bool {
	query, _ := url.QueryUnescape(to.RawQuery)
	carriesReturn := from.Path != "/" && strings.Contains(query, from.Path)
	return to.Path != from.Path && (carriesReturn || loginPath.MatchString(to.Path))
}

// WithoutLogin takes the user and password out of a URL. From a text that is no
// valid URL, perhaps because of a / or a # in its password, it takes all that may be one.
func WithoutLogin(text string) string {
	scheme, rest, _ := strings.Cut(text, "://")
	at := strings.LastIndexByte(rest, '@')
	if at < 0 {
		return text
	}
	u, err := Parse(text)
	switch {
	case err != nil:
		return scheme + "://" + rest[at+1:]
	case u.User == nil:
		return text
	}
	u.User = nil
	return u.String()
}
