package llmstxt_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

func ExampleBuild() {
	text, err := llmstxt.Build(llmstxt.Document{
		Title:   "Tidepool",
		Summary: "Tidepool is a queue that fits in one file.",
		Sections: []llmstxt.Section{
			{Title: "Optional", Links: []llmstxt.Link{{Title: "Releases", URL: "/releases"}}},
			{Title: "Guides", Links: []llmstxt.Link{
				{Title: "First steps", URL: "/guides/start", Notes: "From `go get` to a running worker"},
				{Title: "Retries", URL: "/guides/retries"},
			}},
		},
	}, "https://example.com")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// # Tidepool
	//
	// > Tidepool is a queue that fits in one file.
	//
	// ## Guides
	//
	// - [First steps](https://example.com/guides/start): From `go get` to a running worker
	// - [Retries](https://example.com/guides/retries)
	//
	// ## Optional
	//
	// - [Releases](https://example.com/releases)
}

func ExampleDocument_Validate() {
	err := llmstxt.Document{Details: "## Usage"}.Validate()
	fmt.Println(errors.Is(err, fault.Config))
	fmt.Println(err)
	// Output:
	// true
	// these values do not make a valid llms.txt
	//   name: it is missing, and llms.txt needs one for its H1
	//   details: "## Usage" is a heading, and none may come before the sections
}

func ExampleParse() {
	doc := llmstxt.Parse("# Tidepool\n\n## Guides\n\n- [Retries](https://example.com/retries): When a job fails\n")
	fmt.Printf("%s: %+v\n", doc.Title, doc.Sections[0].Links[0].Notes)
	// Output: Tidepool: When a job fails
}
