package verdict

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// checkHome refuses a build whose name or summary is lost with the home page.
// Many sites never had a page at their root, so a 404 counts only against a previous build.
func (j *judging) checkHome() error {
	const everyPage = 100
	home := j.failedHome()
	if home == nil || j.limit(j.Rules) == everyPage {
		return nil
	}
	nameGiven := j.NameGiven || j.endRecord().Bool(NameGiven)
	summaryGiven := j.SummaryGiven || j.endRecord().Bool(SummaryGiven)
	isLost := home.fate >= refused && !nameGiven && !HasHead(j.site.Home)
	if j.hasPrevious() && (home.fate >= refused || j.wasLost(home) || j.lostHead()) {
		isLost = !nameGiven && !plaintext.SameLetters(j.Name, j.previous.Name) ||
			!summaryGiven && j.previous.Summary != "" && !plaintext.SameLetters(j.Summary, j.previous.Summary)
	}
	if !isLost {
		return nil
	}
	return fault.New(fault.Fetch, "the home page failed, and the site's name and summary come from it").
		WithDetails(examplesOf([]*entry{home})...).
		WithHint("try again once it answers, or give --name and --summary")
}

// HasHead reports whether the first stage got a title from the home page, as it does from a script's empty shell.
func HasHead(home stream.Home) bool { return home.Title != "" && !isWallTitle(home.Title) }

// lostHead reports whether the previous build had a summary that nothing gives now.
func (j *judging) lostHead() bool { return j.Summary == "" && j.previous.Summary != "" }

// failedHome returns nil if the home page was read. It need not be among the listed pages.
func (j *judging) failedHome() *entry {
	head := j.site.Home
	url := cmp.Or(head.URL, j.site.URL)
	key := Key(url)
	for _, e := range j.entries {
		if e.key == key && e.fate >= unreadable && !j.present[key] {
			return e
		}
	}
	home := &entry{url: url, key: key, fate: refused, cause: fmt.Sprint("HTTP ", head.Status)}
	switch {
	case isWallTitle(head.Title):
		home.cause = fmt.Sprintf("the page %q in place of its own", head.Title)
	case head.Status == 0, j.present[key]: // it may have come at the second request
		return nil
	case head.Status == http.StatusNotFound, head.Status == http.StatusGone:
		home.fate = dead
	case head.Status < http.StatusBadRequest:
		home.cause += ", with no body"
	}
	return home
}
