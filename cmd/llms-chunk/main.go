// Command llms-chunk adds to a stream the passages of each page.
package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/chunk"
)

const description = `Passes a stream on, and adds chunk records after each page that has Markdown.
A page is cut at its headings and definitions, and then between blocks, but never
inside a code block or a table's row. Each chunk has the URL of its section, the
headings above it, and the symbol that it defines.`

func main() {
	var opts chunk.Options
	command.Main(command.Tool{
		Name: "llms-chunk", Summary: "cut the pages of a stream into passages", Description: description,
		Examples: []command.Example{
			{What: "Make the input of a vector store",
				Command: `llms-chunk < site.ndjson | jq -c 'select(.type == "chunk")'`},
		},
		Flags: []cli.Flag{
			// LLMS_MAX_SIZE is the size of an index.
			&cli.StringFlag{Name: "max-size", Category: command.FlagOnly,
				Action: command.Int(&opts.MaxSize, chunk.LeastMaxSize),
				Usage:  "put at most `N` characters in a chunk", DefaultText: "2000"},
		},
		Run: func(ctx context.Context, env *command.Env) error {
			opts.Warn = env.Warn
			return env.Emit(chunk.Run(ctx, env.Input(ctx), opts))
		},
	})
}
