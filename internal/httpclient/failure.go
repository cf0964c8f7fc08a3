package httpclient

import (
	"net/http"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// PageFailed reports whether a record is the skip of a page that may well be
// there, and did not arrive. Such pages count towards --max-failed. A page that
// the site refuses or does not have is an answer, and no failure.
func PageFailed(skip stream.Record) bool { return Failed(skip.Reason(), skip.Int(stream.Status)) }

// Failed is [PageFailed] for a reason and a status, which is 0 if there was no answer.
func Failed(reason stream.Reason, status int) bool {
	return reason == stream.ReasonNetwork || reason == stream.ReasonHTTPError && isTransient(status)
}

// Transient reports whether the answer is that of a server in trouble, and so
// says nothing about the URL. Such an answer is retried, and never cached.
func (r *Response) Transient() bool { return isTransient(r.Status) }

func isTransient(status int) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests:
		return true
	case http.StatusNotImplemented: // the server will never do it; RFC 9110 even lets that be cached
		return false
	}
	return status >= http.StatusInternalServerError
}
