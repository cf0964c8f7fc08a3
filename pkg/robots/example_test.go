package robots_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/llmspipe/llmspipe/pkg/robots"
	"github.com/llmspipe/llmspipe/pkg/stream"
	"github.com/llmspipe/llmspipe/pkg/web"
)

func ExampleParse() {
	file := robots.Parse([]byte(`User-agent: *
Disallow: /drafts/
Allow: /drafts/*.pdf$
Crawl-delay: 2
Sitemap: https://example.com/sitemap.xml`))

	fmt.Printf("%+v\n", file.Check("GPTBot", "https://example.com/drafts/plan"))
	fmt.Printf("%+v\n", file.Check("GPTBot", "/drafts/plan.pdf"))
	fmt.Println(file.CrawlDelay("GPTBot"), file.Sitemaps())
	// Output:
	// {Allowed:false Rule:Disallow: /drafts/ Line:2}
	// {Allowed:true Rule:Allow: /drafts/*.pdf$ Line:3}
	// 2s [https://example.com/sitemap.xml]
}

func ExampleChecker() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "User-agent: wren\nDisallow: /drafts/\n")
	}))
	defer site.Close()

	checker := robots.NewChecker(stream.Site{}, web.Options{UserAgent: "Wren/1.0"})
	verdict, err := checker.Check(context.Background(), site.URL+"/drafts/plan")
	fmt.Println(verdict.Allowed, err)
	// Output: false <nil>
}

func ExampleRun() {
	pages := stream.Of(stream.Page("https://example.com/"), stream.Page("https://example.com/drafts/plan"))
	opts := robots.Options{File: robots.Parse([]byte("User-agent: *\nDisallow: /drafts/"))}
	for record, err := range robots.Run(context.Background(), pages, opts) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %s %q\n", record.Type(), record.URL(), record.Text(stream.SkipDetail))
	}
	// Output:
	// page https://example.com/ ""
	// skip https://example.com/drafts/plan "robots.txt line 2: Disallow: /drafts/"
}

func ExampleAudit() {
	pages := stream.Of(stream.Page("https://example.com/"), stream.Page("https://example.com/docs/"))
	opts := robots.Options{File: robots.Parse([]byte("User-agent: ClaudeBot\nDisallow: /docs/"))}
	report, err := robots.Audit(context.Background(), pages, opts)
	if err != nil {
		log.Fatal(err)
	}
	for _, access := range report.Access {
		if access.Allowed < report.Pages {
			fmt.Printf("%s may read %d of %d: %s\n", access.Token, access.Allowed, report.Pages, access.Blocker.Rule)
		}
	}
	// Output: ClaudeBot may read 1 of 2: Disallow: /docs/
}
