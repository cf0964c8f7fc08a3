package render_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/render"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const saved = `{"type":"site","url":"https://example.com/","name":"Example","summary":"A small library."}
{"url":"https://example.com/start","title":"Quick start","section":"Docs",` +
	`"notes":"Install and run","markdown":"# Start\n\nRun it."}
{"type":"end","url":"https://example.com/"}`

func ExampleTexts() {
	records := stream.Read(strings.NewReader(saved), "saved")
	result, err := render.Texts(context.Background(), records, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Index)
	fmt.Println(result.Summary.Pages, "page,", len(result.Full), "bytes of full text")
	// Output:
	// # Example
	//
	// > A small library.
	//
	// ## Docs
	//
	// - [Quick start](https://example.com/start): Install and run
	// 1 page, 101 bytes of full text
}

func ExampleFull() {
	text, err := render.Full(llmstxt.Document{Title: "Example", Summary: "A small library."}, []render.Page{
		{URL: "https://example.com/start", Title: "Quick start", Description: "Install and run",
			Markdown: "# Start\n\nRun it."},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// # Example
	//
	// > A small library.
	//
	// ## Quick start
	//
	// Source: https://example.com/start
	//
	// > Install and run
	//
	// ### Start
	//
	// Run it.
}

func ExampleWriteDir() {
	dir, err := os.MkdirTemp("", "public")
	if err != nil {
		log.Fatal(err)
	}
	records := stream.Read(strings.NewReader(saved), "saved")
	summary, err := render.WriteDir(context.Background(), dir, records, render.Options{Markdown: true})
	os.RemoveAll(dir)
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range summary.Files {
		fmt.Println(file.Kind, file.Name)
	}
	// Output:
	// twin start.md
	// full llms-full.txt
	// index llms.txt
}

func ExampleDiff() {
	records := stream.Read(strings.NewReader(saved), "saved")
	drift, _, err := render.Diff(context.Background(), "not-built-yet", records, render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, page := range drift.Pages {
		fmt.Println(page.Change, page.URL)
	}
	// Output: added https://example.com/start
}
