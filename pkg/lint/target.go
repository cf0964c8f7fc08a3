package lint

import (
	"net/url"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
)

// looksLikeHost spots "example.com/docs" and "www.example.com". It would wrongly
// catch a folder with such a name, and so knows only the commonest endings.
func looksLikeHost(relative string) bool {
	host, _, _ := strings.Cut(strings.ToLower(relative), "/")
	switch host[strings.LastIndexByte(host, '.')+1:] {
	case "com", "org", "net", "io", "dev", "app", "edu", "gov":
		return strings.Index(host, ".") > 0
	}
	return strings.HasPrefix(host, "www.")
}

// A base is what relative links resolve against.
type base struct {
	url     *url.URL // nil if none is known
	settled bool     // a Base URL line does not change it
}

func newBase(given string, fetchedFrom *url.URL) base {
	if u, err := address.Parse(given); err == nil {
		u.User = nil
		return base{url: u, settled: true}
	}
	return base{url: fetchedFrom}
}

// declare takes a Base URL line, which always names a folder.
func (b *base) declare(value string) error {
	u, err := address.Parse(value)
	if err == nil && !b.settled {
		*b = base{url: u.JoinPath("/"), settled: true}
	}
	return err
}

// A target is where a link leads.
type target struct {
	absolute string // empty for a relative URL with no base
	key      string // equal only for links that surely lead to the same place
	web      bool   // it is http or https
	relative bool   // it was written so
}

func (b *base) resolve(link string) (target, error) {
	if isNormal(link) {
		return target{absolute: link, key: link, web: true}, nil
	}
	u, err := llmsfile.ParseURL(link)
	switch {
	case err != nil:
		return target{}, err
	case u.Scheme == "" && b.url == nil:
		return target{key: link, relative: true}, nil
	case u.Scheme != "" && !llmsfile.IsWeb(u):
		return target{absolute: link, key: link}, nil
	}
	resolved, err := address.Resolve(b.url, link)
	if err != nil {
		return target{}, err
	}
	absolute := resolved.String()
	return target{absolute: absolute, key: absolute, web: true, relative: u.Scheme == ""}, nil
}

// isNormal is true for most links, which resolve to themselves and so need no parse.
func isNormal(link string) bool {
	const inHost = "abcdefghijklmnopqrstuvwxyz0123456789.-"
	rest, isWeb := strings.CutPrefix(link, "https://")
	host, path, hasPath := strings.Cut(rest, "/")
	plainHost := host != "" && strings.TrimLeft(host, inHost) == ""
	plainPath := hasPath && strings.TrimLeft(path, inHost+"ABCDEFGHIJKLMNOPQRSTUVWXYZ_/") == ""
	needsCleaning := strings.HasPrefix(path, "/") || strings.Contains(rest, "/.")
	return isWeb && plainHost && plainPath && !needsCleaning
}
