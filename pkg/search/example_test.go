package search_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/llmspipe/llmspipe/pkg/search"
	"github.com/llmspipe/llmspipe/pkg/serve"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func ExampleOpen() {
	index, err := search.Open("../../testdata/llms-full.txt", search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer index.Close()
	result, err := index.Search(context.Background(), "installing on a laptop", 0)
	fmt.Println(result.Hits[0].URL, err)
	// Output: https://example.com/guide/install.html <nil>
}

func ExampleBuild() {
	page := stream.Page("https://example.com/tides").
		WithText(stream.Markdown, "# Tides\n\nTwice a day.\n\n## Neap tides\n\nThe weakest.")
	index, err := search.Build(context.Background(), stream.Of(page))
	if err != nil {
		log.Fatal(err)
	}
	defer index.Close()
	text, _ := index.Read(context.Background(), "https://example.com/tides#neap-tides", 0)
	fmt.Print(text)
	// Output:
	// https://example.com/tides#neap-tides
	//
	// ## Neap tides
	//
	// The weakest.
}

func ExampleEngine() {
	site, err := serve.Dir("../../testdata/site", serve.Options{Search: search.Engine()})
	if err != nil {
		log.Fatal(err)
	}
	defer site.Close()
	answer := httptest.NewRecorder()
	site.ServeHTTP(answer, httptest.NewRequestWithContext(context.Background(), http.MethodGet, "/-/search?q=tide", nil))
	fmt.Println(answer.Code, answer.Header().Get("Content-Type"))
	// Output: 200 text/markdown; charset=utf-8
}
