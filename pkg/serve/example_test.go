package serve_test

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/serve"
)

func ask(handler http.Handler, url string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, url, nil))
	return answer
}

// folderWith makes a folder that holds one page.
func folderWith(name string) string {
	dir, err := os.MkdirTemp("", "site")
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, name),
			[]byte("<title>Start</title><h1>Start</h1><p>Install it and run it.</p>"), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
	return dir
}

func ExampleDir() {
	dir := folderWith("start.html")
	defer os.RemoveAll(dir)
	docs, err := serve.Dir(dir, serve.Options{Config: config.Config{Site: "https://example.com/docs/"}})
	if err != nil {
		panic(err)
	}
	defer docs.Close()
	mux := http.NewServeMux()
	mux.Handle("/docs/", http.StripPrefix("/docs", docs))

	fmt.Print(ask(mux, "/docs/start.md").Body)
	// Output:
	// # Start
	//
	// > Source: https://example.com/docs/start.html
	// >
	// > Site index: https://example.com/docs/llms.txt
	//
	// Install it and run it.
}

func ExampleVersions() {
	dir := folderWith("tool/1.10/index.html")
	defer os.RemoveAll(dir)
	host, err := serve.Versions(dir, serve.Options{})
	if err != nil {
		panic(err)
	}
	defer host.Close()

	answer := ask(host, "/static/projects/tool/latest/index.html")
	fmt.Println(answer.Code, answer.Header().Get("Location"))
	// Output: 307 /static/projects/tool/1.10/index.html
}

func ExampleDocument() {
	articles := []struct{ slug, title, excerpt string }{{"start", "Quick start", "Install and run"}}
	handler := serve.Document{Build: func(*http.Request) (llmstxt.Document, error) {
		docs := llmstxt.Section{Title: "Docs"}
		for _, article := range articles {
			docs.Links = append(docs.Links, llmstxt.Link{
				Title: article.title, URL: "/docs/" + article.slug, Notes: article.excerpt,
			})
		}
		return llmstxt.Document{Title: "Example", Sections: []llmstxt.Section{docs}}, nil
	}}

	answer := ask(handler, "https://example.com/llms.txt")
	fmt.Println(answer.Header().Get("Content-Type"))
	fmt.Print(answer.Body)
	// Output:
	// text/plain; charset=utf-8
	// # Example
	//
	// ## Docs
	//
	// - [Quick start](https://example.com/docs/start): Install and run
}

func ExampleText() {
	answer := ask(serve.Text("# Example\n"), "/llms-full.txt")
	fmt.Print(answer.Header().Get("Content-Type"), "\n", answer.Body)
	// Output:
	// text/plain; charset=utf-8
	// # Example
}

func ExampleAnnounce() {
	shell := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><body><div id="app"></div></body>`)
	})

	answer := ask(serve.Announce(shell), "/tool/1.10/guide.html")
	fmt.Println(answer.Header().Get("Link"))
	fmt.Printf("%.50s\n", answer.Body)
	// Output:
	// </static/projects/tool/1.10/guide.html>; rel="alternate"; type="text/html"
	// <!doctype html><body><noscript><p>This page is at
}
