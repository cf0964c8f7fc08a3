package serve_test

import (
	"context"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/llmspipe/llmspipe/internal/browser"
	"github.com/llmspipe/llmspipe/pkg/serve"
)

// newTab starts a browser that can reach loopback and nothing else.
func newTab(t *testing.T) context.Context {
	program, err := browser.Find("")
	if err != nil || testing.Short() {
		t.Skip("this test needs a browser")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, stop := chromedp.NewExecAllocator(ctx,
		slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
			chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it does not start with one
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		})...)
	t.Cleanup(stop)
	tab, _ := chromedp.NewContext(ctx)
	t.Cleanup(func() { _ = chromedp.Cancel(tab) })
	return tab
}

func TestReadablePageInABrowser(t *testing.T) {
	s := start(t, serve.Versions, hostOptions, hostFiles())
	tab := newTab(t)
	if err := chromedp.Do(tab, chromedp.Navigate(s.url)); err != nil {
		t.Fatal(err)
	}
	const (
		framed = `document.querySelector("iframe").contentWindow`
		click  = framed + `.document.querySelector("a").click()`
		picker = `document.querySelector("select")`
		state  = `[location.pathname + location.hash, ` + picker + `.value, document.title, ` +
			framed + `.location.hash].join("|")`
	)
	pick := func(version string) string {
		return picker + `.value = "` + version + `"; ` + picker + `.dispatchEvent(new Event("change"))`
	}
	for _, step := range []struct{ what, script, want string }{
		{"open a project", `document.querySelector("a[href*=core]").click()`, "/core/latest/|1.10|Home of core/1.10|"},
		{"follow a link", click, "/core/latest/guide/setup.html#part|1.10|Setup of core/1.10|#part"},
		{"go back", `history.back()`, "/core/latest/|1.10|Home of core/1.10|"},
		{"follow it again", click, "/core/latest/guide/setup.html#part|1.10|Setup of core/1.10|#part"},
		{"pick a version", pick("1.9"), "/core/1.9/guide/setup.html#part|1.9|Setup of core/1.9|#part"},
		{"leave the project", click, "/api/1/|1|Home of api/1|"},
		{"open a page directly", `location.assign("/core/1.10/only-new.html")`, "/core/1.10/only-new.html|1.10|New|"},
		{"pick a version that lacks it", pick("1.9"), "/core/1.9/|1.9|Home of core/1.9|"},
		{"open a name with a space", `location.assign("/my tool/2.0/")`, "/my%20tool/2.0/|2.0|Home of my tool/2.0|"},
		{
			"route by script", framed + `.history.pushState(null, "", "next")`,
			"/my%20tool/2.0/next|2.0|Home of my tool/2.0|",
		},
	} {
		if _, err := chromedp.Run(tab, chromedp.Evaluate[bool](step.script+"; true")); err != nil {
			t.Fatalf("%s: %v", step.what, err)
		}
		got := ""
		for deadline := time.Now().Add(20 * time.Second); got != step.want; time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s: got %q, want %q", step.what, got, step.want)
			}
			got, _ = chromedp.Run(tab, chromedp.Evaluate[string](state)) // it fails while a page loads
		}
	}
}
