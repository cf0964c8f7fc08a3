package verdict

import (
	"net/http"
	"slices"

	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A fate is what became of a URL. Those from unreadable on are failures, if the previous build had the page.
type fate int

const (
	kept       fate = iota
	unwanted        // left out by the user's patterns, limits or stages, or by a rule of ours
	withdrawn       // left out at the site's wish: noindex, robots.txt, a redirect, a copy
	unreadable      // it came, and has no text that we can use; a healthy site may have any number
	dead            // the site does not have it
	refused         // the site has it, and does not let us read it
	unanswered      // it may well come next time
)

func fateOf(skip stream.Record) fate {
	isMissing := slices.Contains([]int{http.StatusNotFound, http.StatusGone}, skip.Int(stream.Status))
	switch {
	case httpclient.PageFailed(skip):
		return unanswered
	case isMissing, skip.Cause() == stream.CauseSoft404:
		return dead
	}
	switch skip.Cause() {
	case stream.CauseLogin, stream.CauseNoBrowser, stream.CauseEmptyBody:
		return refused
	}
	switch skip.Reason() {
	case stream.ReasonHTTPError:
		return refused
	case stream.ReasonEmpty, stream.ReasonNotHTML, stream.ReasonTooLarge, stream.ReasonInvalid, stream.ReasonPrivate:
		return unreadable
	case stream.ReasonNoIndex, stream.ReasonRobots, stream.ReasonOffSite, stream.ReasonDuplicate:
		return withdrawn
	}
	return unwanted
}

// BrowserRemedy is the hint for pages that need a browser, where there is none.
const BrowserRemedy = "install Chromium, or name a browser that starts with --browser"

const (
	accessRemedy = "if the site is protected, --auth and --header send credentials; or build from its folder"
	wallRemedy   = "if the site is down, try again later; " + accessRemedy
	deadRemedy   = "check that the site's deployment is whole; if the pages are gone, take them out of the sitemap"
	laterRemedy  = "try again later, or more gently with --concurrency and --delay"
)

// remedyFor returns the way on from a skip, should it turn out to be a failure.
func remedyFor(skip stream.Record) string {
	switch fate := fateOf(skip); {
	case skip.Cause() == stream.CauseNoBrowser:
		return BrowserRemedy
	case fate == unanswered:
		return laterRemedy
	case fate == dead:
		return deadRemedy
	case fate == refused:
		return accessRemedy
	case skip.Reason() == stream.ReasonTooLarge:
		return "check --max-body"
	}
	return "open one of these pages; --js reads those that a script writes, and --select names their content"
}
