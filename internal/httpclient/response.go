package httpclient

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/page"
)

// A Response is a whole answer.
type Response struct {
	URL    *url.URL // that gave this answer
	Status int
	Header http.Header
	Body   []byte // of a 2xx answer that was wanted
	Public bool   // it came from a public address

	unread bool // the body was not wanted
}

// OK reports whether the status is 2xx.
func (r *Response) OK() bool { return r.Status/100 == 2 }

// StatusText returns a text such as "HTTP 404 Not Found", in our words and not the server's.
func (r *Response) StatusText() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", r.Status, http.StatusText(r.Status)))
}

// MediaType returns the Content-Type header in lower case, with no parameters.
func (r *Response) MediaType() string {
	name, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return strings.ToLower(strings.TrimSpace(name))
}

// Redirect returns where the answer redirects to, or nil if it is no redirect
// to an http or https URL.
func (r *Response) Redirect() *url.URL {
	location := r.Header.Get("Location")
	if r.Status/100 != 3 || r.Status == http.StatusNotModified || location == "" {
		return nil
	}
	next, err := address.Resolve(r.URL, location)
	if err != nil {
		return nil
	}
	next.User = nil
	return next
}

// Text returns the body as UTF-8, by the rules for HTML.
func (r *Response) Text() string { return page.Decode(r.Body, r.Header.Get("Content-Type")) }

// ContentType returns the media type of what the answer holds. Where the server
// does not know, the name of a Markdown or HTML file decides, and else the bytes.
func (r *Response) ContentType() string {
	declared, named := r.MediaType(), address.KindOf(r.URL.Path)
	vague := declared == "" || declared == "text/plain" || declared == "application/octet-stream"
	switch {
	case vague && named == address.Markdown:
		return "text/markdown"
	case declared != "":
		return declared
	case named == address.HTML:
		return "text/html" // XHTML would be sniffed as XML
	}
	sniffed, _, _ := strings.Cut(http.DetectContentType(r.Body), ";")
	return sniffed
}

// IsHTML reports whether the answer is a 2xx that holds HTML.
func (r *Response) IsHTML() bool { return r.OK() && address.IsHTML(r.ContentType()) }
