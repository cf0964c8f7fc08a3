package extract_test

import (
	"context"
	"fmt"
	"log"

	"github.com/llmspipe/llmspipe/pkg/extract"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func ExampleFromHTML() {
	const source = `<title>Install | Example</title>
		<nav><a href="/">Home</a></nav>
		<main><h1>Install</h1><p>First read <a href="../needs/">what it needs</a>.</p></main>`
	page, err := extract.FromHTML(source, "https://example.com/guide/install/", extract.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Title)
	fmt.Println(page.Markdown)
	// Output:
	// Install | Example
	// # Install
	//
	// First read [what it needs](https://example.com/guide/needs/).
}

func ExampleToMarkdown() {
	markdown, err := extract.ToMarkdown(`<h1>Hi</h1><p>A <a href="/x">link</a> <img src="x.png" alt="X"></p>`,
		extract.MarkdownOptions{BaseURL: "https://example.com", HeadingOffset: 1, NoImages: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(markdown)
	// Output:
	// ## Hi
	//
	// A [link](https://example.com/x)
}

func ExampleRun() {
	in := stream.Of(
		stream.Page("https://example.com/").WithText(stream.Body, "<h1>Welcome</h1>"),
		stream.Page("https://example.com/draft").WithText(stream.Body, `<meta name="robots" content="noindex">Soon`),
	)
	for record, err := range extract.Run(context.Background(), in, extract.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %q %q\n", record.Type(), record.Text(stream.Markdown), record.Reason())
	}
	// Output:
	// page "# Welcome" ""
	// skip "" "noindex"
}
