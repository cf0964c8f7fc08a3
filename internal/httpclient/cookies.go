package httpclient

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"

	"golang.org/x/net/publicsuffix"
)

// newJar returns a jar that lives in memory alone. It is nil for a client that has its own.
func newJar(custom *http.Client) http.CookieJar {
	if custom != nil && custom.Jar != nil {
		return nil
	}
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
	return jar
}

// HasCookies reports whether an earlier answer has set a cookie that a request for u would carry.
func (c *Client) HasCookies(u *url.URL) bool { return c.jar != nil && len(c.jar.Cookies(u)) > 0 }

// addCookies leaves those that the request has already: the user's own session
// must not give way to the anonymous one that a site hands out.
func (c *Client) addCookies(out *http.Request) {
	if c.jar == nil {
		return
	}
	for _, cookie := range c.jar.Cookies(out.URL) {
		if _, err := out.Cookie(cookie.Name); err != nil {
			out.AddCookie(cookie)
		}
	}
}

func (c *Client) keepCookies(from *url.URL, in *http.Response) {
	if c.jar != nil {
		c.jar.SetCookies(from, in.Cookies())
	}
}
