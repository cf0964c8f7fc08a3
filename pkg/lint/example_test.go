package lint_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/llmspipe/llmspipe/pkg/lint"
	"github.com/llmspipe/llmspipe/pkg/web"
)

func ExampleCheck() {
	report := lint.Check("# Tidepool\n\n> A queue.\n\n## Guides\n\n- [Retries](/retries)\n",
		lint.Options{BaseURL: "https://example.com/"})
	fmt.Println(report.OK, report.Warnings, report.Sections[0].Links[0].Resolved)
	// Output: true 0 https://example.com/retries
}

func ExampleWrite() {
	source := lint.Source{Name: "public/llms.txt",
		Text: "# Tidepool\n\n> A queue.\n\n##\n- [Retries](https://example.com/retries)\n"}
	for _, format := range []lint.Format{lint.Text, lint.GitHub} {
		if err := lint.Write(os.Stdout, format, source.Check(lint.Options{})); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// public/llms.txt:5:1  error  section-title  the H2 has no text
	// public/llms.txt: 1 error, 0 warnings
	// ::error file=public/llms.txt,line=5,col=1,title=section-title::the H2 has no text
}

func ExampleCheckLinks() {
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()

	report := lint.Check("# Tidepool\n\n> A queue.\n\n## Guides\n\n- [Retries](/retries)\n",
		lint.Options{BaseURL: site.URL})
	dead, err := lint.CheckLinks(context.Background(), report, lint.LinkOptions{})
	if err != nil {
		fmt.Println(err)
	}
	report = report.WithIssues(dead...)
	fmt.Println(report.Warnings, report.Issues[0].Rule, report.Issues[0].Line)
	// Output: 1 dead-link 7
}

func ExampleCheckSitemap() {
	report := lint.Check("# Tidepool\n\n## Guides\n\n- [Retries](https://example.com/retries.md)\n", lint.Options{})
	pages := []string{"https://example.com/retries", "https://example.com/limits"}
	drift, err := lint.CheckSitemap(context.Background(), report, pages, web.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, issue := range drift {
		fmt.Println(issue.Message)
	}
	// Output: "https://example.com/limits" is in the sitemap, and has no link here
}

func ExampleFix() {
	text, changes := lint.Fix("# Tidepool\n\n## Guides\n\n* [Retries](retries) - When a job fails\n",
		lint.Options{BaseURL: "https://example.com/"})
	fmt.Print(text)
	fmt.Println(len(changes), "changes")
	// Output:
	// # Tidepool
	//
	// ## Guides
	//
	// * [Retries](https://example.com/retries): When a job fails
	// 2 changes
}
