package command

import "github.com/llmspipe/llmspipe/pkg/stream"

// Wholeness holds the flags of the tools that need the whole stream.
type Wholeness struct{ partial, requireEnd bool }

// Partial defines --partial.
func (w *Wholeness) Partial() Flag {
	return Bool(&w.partial, "partial", "accept a stream that was cut")
}

// RequireEnd defines --require-end.
func (w *Wholeness) RequireEnd() Flag {
	return Bool(&w.requireEnd, "require-end", "refuse a stream with no end record, even one with no site record")
}

// Wanted returns what the flags ask for. --partial wins.
func (w *Wholeness) Wanted() stream.Wholeness {
	switch {
	case w.partial:
		return stream.EndOptional
	case w.requireEnd:
		return stream.EndRequired
	default:
		return stream.EndIfSite
	}
}
