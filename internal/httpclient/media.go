package httpclient

import (
	"net/http"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
)

// AcceptHTML is the Accept header for a page. Every stage uses the same one, so
// that they share entries in the cache.
const AcceptHTML = "text/html,application/xhtml+xml;q=0.9,*/*;q=0.5"

// MediaType returns what an answer holds. Where the server does not know, the
// name of a Markdown or HTML file decides, and else the bytes.
func MediaType(response *Response) string {
	declared, named := response.MediaType(), address.KindOf(response.URL.Path)
	vague := declared == "" || declared == "text/plain" || declared == "application/octet-stream"
	if vague && named == address.Markdown {
		return "text/markdown"
	}
	if declared == "" && named == address.HTML {
		return "text/html" // XHTML would be sniffed as XML
	}
	if declared == "" {
		declared, _, _ = strings.Cut(http.DetectContentType(response.Body), ";")
	}
	return declared
}
