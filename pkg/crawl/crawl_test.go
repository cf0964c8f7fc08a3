package crawl_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/llmspipe/llmspipe/internal/sitetest"
	"github.com/llmspipe/llmspipe/pkg/crawl"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/sitemap"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

func ExampleRun() {
	// Only this client trusts the server's certificate.
	server := httptest.NewTLSServer(http.FileServer(http.Dir("../../testdata/site")))
	defer server.Close()

	read := 0
	result, err := crawl.Run(context.Background(), crawl.Options{
		Start:  server.URL,
		Client: server.Client(),
		OnPage: func(p crawl.Progress) { read = p.Done },
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Name, "has", read, "pages")
	for _, section := range result.Sections {
		fmt.Println(section.Title, len(section.Links))
	}
	// Output:
	// Tidewatch has 6 pages
	// Pages 1
	// Guide 2
	// Reference 2
	// Optional 1
}

func ExampleRun_errors() {
	_, err := crawl.Run(context.Background(), crawl.Options{Start: "../../testdata/site"})
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		fmt.Println(errors.Is(err, fault.Config), failure.Hint)
	}
	// Output: true add --site https://example.com
}

func TestResultHoldsPagesSkipsAndWarnings(t *testing.T) {
	server := sitetest.Serve(t, sitetest.Routes{
		"/": sitetest.Page("Home"), "/a": sitetest.Page("Alpha"),
		"/sitemap.xml": sitetest.Sitemap("/a", "/gone", "/b/c"),
	})
	heard := 0
	result, err := crawl.Run(t.Context(), crawl.Options{
		Start: server.URL, Sitemap: sitemap.Options{MaxPages: new(2)}, Warn: func(fault.Warning) { heard++ },
	})
	if err != nil || len(result.Pages) != 1 {
		t.Fatalf("got %+v, %v", result, err)
	}
	if !strings.Contains(result.Full, "about Alpha") || !strings.HasPrefix(result.Index, "# Home\n") {
		t.Errorf("got %+v", result)
	}
	warned := strings.Contains(fmt.Sprint(result.Warnings), "PAGE LIMIT")
	if len(result.Skips) != 2 || heard != len(result.Warnings) || !warned {
		t.Errorf("got %+v and %+v", result.Skips, result.Warnings)
	}
}

func TestErrorsHaveAKind(t *testing.T) {
	at := func(routes sitetest.Routes) crawl.Options { return crawl.Options{Start: sitetest.Serve(t, routes).URL} }
	noSitemap, dropping := at(nil), at(sitetest.Routes{"/": sitetest.Page("Home")})
	noSitemap.Sitemap.Follow = new(false)
	dropping.Filter = func(in stream.Seq) stream.Seq {
		return func(yield func(stream.Record, error) bool) {
			for record, err := range in {
				if record.Type() == stream.TypePage && !yield(record, err) {
					return
				}
			}
		}
	}
	for kind, opts := range map[fault.Kind]crawl.Options{
		fault.InvalidURL: {Start: "ftp://ex.test"}, fault.Sitemap: noSitemap, fault.Incomplete: dropping,
		fault.Fetch:   at(sitetest.Routes{"/robots.txt": sitetest.Status(500)}),
		fault.NoPages: at(sitetest.Routes{"/sitemap.xml": sitetest.Sitemap("/gone")}),
	} {
		if _, err := crawl.Run(t.Context(), opts); !errors.Is(err, kind) {
			t.Errorf("got %v, want the kind %q", err, kind)
		}
	}
}

func TestCancellingEndsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := sitetest.Serve(t, sitetest.Routes{
		"/sitemap.xml": sitetest.Sitemap("/stall"),
		"/stall": func(_ http.ResponseWriter, r *http.Request) {
			cancel()
			<-r.Context().Done()
		},
	})
	if _, err := crawl.Run(ctx, crawl.Options{Start: server.URL}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
