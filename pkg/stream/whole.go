package stream

import (
	"errors"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

// Wholeness says which streams [Whole] accepts.
type Wholeness int

// No setting accepts an empty stream.
const (
	EndIfSite   Wholeness = iota // a stream that has a site record must have an end record
	EndOptional                  // a stream that was cut is taken as far as it goes
	EndRequired                  // every stream must have an end record
)

const (
	cutHint    = "an earlier stage failed or was stopped; --partial takes the records that did arrive"
	filterHint = "an earlier stage failed, or a filter dropped it; a filter must pass on the records that are " +
		`not pages, as in: jq -c 'if .type == "page" then YOUR_EDIT else . end'`
	sliceHint = "a slice failed, or a filter dropped pages instead of making skips of them; " +
		"--partial takes what did arrive"
)

// Whole passes records on, and ends with a [fault.Incomplete] error if the
// stream turns out to be empty or cut. A stage that acts on the whole site
// reads through it, and acts only once the sequence has ended with no error.
func Whole(records Seq, want Wholeness) Seq {
	return func(yield func(Record, error) bool) {
		var seen wholeness
		for record, err := range records {
			if want == EndOptional && errors.Is(err, fault.Incomplete) {
				break
			}
			if !yield(record, err) || err != nil {
				return
			}
			seen.see(record)
		}
		if err := seen.check(want); err != nil {
			yield(Record{}, err)
		}
	}
}

// wholeness follows a stream, to tell at its end whether it was whole.
type wholeness struct {
	started bool
	open    bool // a site record has had no end since
	ended   bool

	// A filter may drop pages, so a count that falls short proves nothing by
	// itself. In a stream that was joined from slices it means that one was lost.
	sliced     bool
	urls, lost int
}

func (w *wholeness) see(record Record) {
	w.started = true
	switch record.Type() {
	case TypeSite:
		w.sliced = w.open
		w.open = true
	case TypeEnd:
		if w.sliced {
			w.lost += max(record.Int(Listed)-w.urls, 0)
		}
		*w = wholeness{started: true, ended: true, lost: w.lost}
	default:
		w.urls++
	}
}

func (w *wholeness) check(want Wholeness) error {
	switch {
	case want == EndRequired && (w.open || !w.ended):
		return fault.New(fault.Incomplete, `the stream has no "end" record`).WithHint(filterHint)
	case !w.started:
		return fault.New(fault.Incomplete, "the stream is empty: an earlier stage failed, or had no input")
	case want == EndIfSite && w.open:
		return fault.New(fault.Incomplete, `the stream was cut: it has a "site" record and no "end"`).WithHint(cutHint)
	case want != EndOptional && w.lost > 0:
		return fault.New(fault.Incomplete, "the stream was joined from slices, and %d of its URLs are missing", w.lost).
			WithHint(sliceHint)
	}
	return nil
}
