package command

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// Progress passes records on and counts the pages on a terminal. One tool of a
// pipe may use it. The count is wiped before the end record goes out, so it
// never runs into what a later tool prints.
func (e *Env) Progress(records stream.Seq) stream.Seq {
	if e.Quiet || e.Verbose || !term.IsTerminal(int(os.Stderr.Fd())) || term.IsTerminal(int(os.Stdout.Fd())) {
		return records
	}
	return func(yield func(stream.Record, error) bool) {
		bar := progressbar.NewOptions(-1,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(e.tool+": pages"),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSpinnerType(9))
		wipe := func() { _ = bar.Clear() } // progress is no reason to fail
		e.printing.Lock()
		e.clearBar = wipe
		e.printing.Unlock()
		defer wipe()
		for record, err := range records {
			if err != nil || record.Type() == stream.TypeEnd {
				wipe()
			} else if record.Type() == stream.TypePage {
				_ = bar.Add(1)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}
