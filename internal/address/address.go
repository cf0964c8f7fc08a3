// Package address holds the rules for addresses: which are usable, when two are
// the same page, what lies inside a site, which match a pattern, and what the
// name of a file or a folder says about it.
package address

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Parse reads an absolute http or https URL, and puts its host in normal form.
func Parse(text string) (*url.URL, error) { return Resolve(nil, text) }

// Resolve reads a link as a browser would, against base if that is not nil.
// The result is an http or https URL with its host in normal form.
func Resolve(base *url.URL, link string) (*url.URL, error) {
	u, err := url.Parse(repairLink(link))
	if err != nil {
		return nil, errors.Unwrap(err) // the cause alone: the URL may hold a password
	}
	if base == nil {
		base = &url.URL{}
	}
	u = base.ResolveReference(u)
	if u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("not an http or https URL")
	}
	if u.Hostname() == "" {
		return nil, errors.New("the URL has no host")
	}
	u.Host = strings.ToLower(u.Host)
	if port := u.Port(); port == "" || port == defaultPorts[u.Scheme] {
		u.Host = strings.TrimSuffix(u.Host, ":"+port)
	}
	if u.Path == "" {
		u.Path = "/"
	}
	u.RawQuery = escapeQuery(u.RawQuery)
	return u, nil
}

var (
	defaultPorts = map[string]string{"http": "80", "https": "443"}
	lineBreaks   = strings.NewReplacer("\t", "", "\n", "", "\r", "")
	percent      = regexp.MustCompile(`%(?:[0-9a-fA-F]{2})?`)
)

// repairLink forgives what browsers do: space around a link, line breaks inside it,
// and a percent sign that starts no escape.
func repairLink(link string) string {
	link = lineBreaks.Replace(strings.TrimSpace(link))
	if !strings.Contains(link, "%") {
		return link
	}
	return percent.ReplaceAllStringFunc(link, func(found string) string {
		if found == "%" {
			return "%25"
		}
		return found
	})
}

// escapeQuery encodes what cannot stand in a request line; net/url leaves a query as it is.
func escapeQuery(query string) string {
	return escapeBytes(query, func(c byte) bool { return c <= ' ' || c >= 0x7f || c == '"' || c == '<' || c == '>' })
}

// escapeBytes percent-encodes the bytes that are unsafe.
func escapeBytes(text string, unsafe func(byte) bool) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		if unsafe(c) {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// Typed reads an address as a person types it: with no scheme it is https.
func Typed(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "https://" + text
	}
	return Parse(text)
}

// Origin returns the scheme, host and port, with no final slash.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// IsRoute reports whether a fragment names a page of a single-page
// application, as #/guide and #!/guide do, and not a place in a page.
func IsRoute(fragment string) bool {
	return strings.HasPrefix(strings.TrimPrefix(fragment, "!"), "/")
}

// Clean returns a copy of u with no credentials, tracking parameters or
// fragment. A hash route stays, less its own query, unless it is the root.
func Clean(u *url.URL) *url.URL {
	clean := *u
	clean.User, clean.ForceQuery = nil, false
	route, _, _ := strings.Cut(u.Fragment, "#")
	route, _, _ = strings.Cut(route, "?")
	if !IsRoute(route) || strings.Trim(route, "!/") == "" {
		route = ""
	}
	clean.Fragment, clean.RawFragment = route, ""
	clean.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), isTracking), "&")
	return &clean
}

// tracking lists parameters that say where a visitor came from, not what to
// show. A site that selects content by ref, as some Git browsers do, loses it.
var tracking = []string{
	"", "ref", "ref_src", "ref_url", "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source",
	"msclkid", "yclid", "twclid", "ttclid", "igshid", "srsltid", "li_fat_id", "mc_cid", "mc_eid", "mkt_tok",
	"_ga", "_gl", "_hsenc", "_hsmi", "__hstc", "__hssc", "__hsfp", "pk_campaign", "pk_source", "phpsessid",
}

func isTracking(parameter string) bool {
	name, _, _ := strings.Cut(strings.ToLower(parameter), "=")
	return strings.HasPrefix(name, "utm_") || strings.HasPrefix(name, "mtm_") || slices.Contains(tracking, name)
}

// Key is equal for two spellings of one page: it disregards what Clean drops,
// a final index.html, the spelling of escapes and the order of parameters.
// /a and /a/ stay apart, since only the server knows whether they are one.
func Key(u *url.URL) string {
	u = Clean(u)
	key := Origin(u) + (&url.URL{Path: TrimIndex(u.Path)}).EscapedPath()
	if u.RawQuery != "" {
		key += "?" + strings.Join(slices.Sorted(strings.SplitSeq(u.RawQuery, "&")), "&")
	}
	if u.Fragment != "" {
		key += "#" + u.Fragment
	}
	return key
}

// KeyOf is Key for text. What is not a URL is its own key.
func KeyOf(text string) string {
	u, err := Parse(text)
	if err != nil {
		return text
	}
	return Key(u)
}

// Within reports whether u is root, or lies beneath it. Root's path ends in a
// slash, and u may lack that slash.
func Within(root, u *url.URL) bool {
	// Cleaning resolves dot segments that were hidden in escapes.
	return u.Scheme == root.Scheme && u.Host == root.Host &&
		strings.HasPrefix(strings.TrimSuffix(path.Clean(u.Path), "/")+"/", root.Path)
}

// AsFolder returns u as a folder: with a final slash, and nothing after it.
func AsFolder(u *url.URL) *url.URL {
	folder := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, "/") + "/"}
	if u.RawPath != "" {
		folder.RawPath = strings.TrimSuffix(u.RawPath, "/") + "/"
	}
	return folder
}

// AtRoot returns the URL of a name at the top of u's host. For "" that is the top itself.
func AtRoot(u *url.URL, name string) *url.URL {
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/" + name}
}
