package group_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/llmspipe/llmspipe/pkg/group"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const records = `
{"url":"https://example.com/","title":"Acme","markdown":"Acme makes small widgets."}
{"url":"https://example.com/privacy","title":"Privacy | Acme","markdown":"We keep no data."}
{"url":"https://example.com/docs/install","title":"Install | Acme","markdown":"Setup takes a minute. Start here."}
`

func ExampleRun() {
	in := stream.Read(strings.NewReader(records), "records")
	for record, err := range group.Run(context.Background(), in, group.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		if record.Type() == stream.TypePage {
			fmt.Printf("%s / %s: %s\n", record.Text(stream.Section), record.Text(stream.Title),
				record.Text(stream.Notes))
		}
	}
	// Output:
	// Pages / Acme: Acme makes small widgets.
	// Docs / Install: Setup takes a minute.
	// Optional / Privacy: We keep no data.
}

func ExampleExplain() {
	in := stream.Read(strings.NewReader(records), "records")
	if err := group.Explain(context.Background(), os.Stdout, in, group.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Acme: sections from folders
	//
	// Pages (1 page)
	//   Acme <https://example.com/>: no folder
	//
	// Docs (1 page)
	//     Install <https://example.com/docs/install>: the folder docs/
	//
	// Optional (1 page)
	//   Privacy <https://example.com/privacy>: secondary, by privacy in its address
}
