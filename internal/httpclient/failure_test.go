package httpclient

import (
	"testing"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

func TestPageFailed(t *testing.T) {
	page := stream.Page("https://example.com/a")
	byStatus := map[int]bool{
		401: false, 403: false, 404: false, 410: false, 501: false,
		408: true, 429: true, 500: true, 502: true, 503: true, 504: true, 522: true,
	}
	for status, want := range byStatus {
		skip := page.WithInt(stream.Status, status).Skip("fetch", stream.ReasonHTTPError, "")
		if got := PageFailed(skip); got != want {
			t.Errorf("status %d: failed is %v", status, got)
		}
	}
	byReason := map[stream.Reason]bool{
		stream.ReasonNetwork: true, stream.ReasonRobots: false, stream.ReasonTooLarge: false,
		stream.ReasonHTTPError: false, // a loop of redirects has no status
	}
	for reason, want := range byReason {
		if got := PageFailed(page.Skip("fetch", reason, "")); got != want {
			t.Errorf("reason %s: failed is %v", reason, got)
		}
	}
	if PageFailed(page) {
		t.Error("a page that arrived has failed")
	}
}
