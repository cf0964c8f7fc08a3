package lint

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/web"
)

const (
	defaultTimeout = 10 * time.Second
	acceptText     = "text/plain, */*;q=0.8"
)

// Fetch reads a file from the web, as [Read] does. An address with no scheme is
// https, and that of a site or a folder stands for its llms.txt. The timeout is
// 10 seconds if it is not set. A file that cannot be had is a [fault.Input] error.
func Fetch(ctx context.Context, location string, opts web.Options) (Source, error) {
	typed, err := address.Typed(location)
	if err != nil {
		return Source{}, fault.New(fault.InvalidURL, "cannot read %s: %w", plaintext.WithoutPasswords(location), err)
	}
	from := origin{typed: typed, login: typed.User}
	typed.User, typed.Fragment = nil, ""
	client := from.client(opts)
	defer client.Close()

	name, response, err := find(ctx, client, typed)
	switch {
	case errors.Is(err, httpclient.ErrTooLarge):
		return Source{}, oversized(name)
	case err != nil:
		return Source{}, unreadable(name, err)
	case response.Status == http.StatusUnauthorized:
		return Source{}, unreadable(name, errors.New(response.StatusText())).WithHint("log in with --auth or --header")
	case !response.OK():
		return Source{}, unreadable(name, errors.New(response.StatusText()))
	}
	return sourceOf(response, name, from)
}

func sourceOf(response *httpclient.Response, name string, from origin) (Source, error) {
	body := response.Body
	if strings.Contains(strings.ToLower(response.Header.Get("Content-Type")), "charset=") ||
		address.IsHTML(response.MediaType()) {
		body = []byte(response.Text())
	}
	source, err := decode(body, name)
	from.url, from.public = response.URL, response.Public
	source.contentType, source.origin = response.MediaType(), from
	return source, err
}

// find returns the answer for the file that an address stands for, and the URL
// that was asked for. A last name with no extension, as in /docs, is a file if it
// answers with text, and otherwise a folder.
func find(ctx context.Context, client *httpclient.Client, typed *url.URL) (string, *httpclient.Response, error) {
	get := func(u *url.URL) (string, *httpclient.Response, error) {
		request := httpclient.Request{URL: u, Accept: acceptText, Limit: maxSize}
		response, err := client.Follow(ctx, request, httpclient.MaxRedirects)
		return u.String(), response, err
	}
	if strings.HasSuffix(typed.Path, "/") {
		return get(typed.JoinPath(fileName))
	}
	name, response, err := get(typed)
	hasExtension := strings.Trim(path.Ext(typed.Path), ".0123456789") != "" // /v1.2 has none
	if err != nil || hasExtension || response.OK() && !address.IsHTML(response.MediaType()) {
		return name, response, err
	}
	if inner, found, err := get(typed.JoinPath(fileName)); err == nil && found.OK() {
		return inner, found, nil
	}
	return name, response, nil
}

// An origin is where a file came from. Most of it is zero unless the file was fetched.
type origin struct {
	typed  *url.URL      // what the user named, whose origin alone gets their headers
	login  *url.Userinfo // that was typed in it
	url    *url.URL      // the file's own, after redirects
	public bool          // it answered from a public address
}

func (o origin) client(opts web.Options) *httpclient.Client {
	opts.Timeout = cmp.Or(opts.Timeout, defaultTimeout)
	if o.login != nil {
		opts.Header = opts.Header.Clone()
		if opts.Header == nil {
			opts.Header = http.Header{}
		}
		password, _ := o.login.Password()
		(&http.Request{Header: opts.Header}).SetBasicAuth(o.login.Username(), password)
	}
	return httpclient.New(opts, o.typed)
}
