package command

import (
	"github.com/urfave/cli/v2"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// WholenessFlags returns the flags of the tools that need the whole stream.
func WholenessFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "partial", Usage: "accept a stream that was cut"},
		&cli.BoolFlag{Name: "require-end", Usage: "refuse a stream with no end record, even one with no site record"},
	}
}

// Wholeness returns what the [WholenessFlags] ask for. --partial wins.
func (e *Env) Wholeness() stream.Wholeness {
	switch {
	case e.Flags.Bool("partial"):
		return stream.EndOptional
	case e.Flags.Bool("require-end"):
		return stream.EndRequired
	default:
		return stream.EndIfSite
	}
}
