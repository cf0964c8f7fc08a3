package robots

import (
	"context"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A Crawler is a program that reads sites on behalf of a language model.
type Crawler struct {
	Token    string // its name in robots.txt
	Operator string
	Purpose  string // "training", "search", or "assistant" if it reads a page when a user asks
}

const (
	training  = "training"
	search    = "search"
	assistant = "assistant"
)

var crawlers = []Crawler{
	{"GPTBot", "OpenAI", training},
	{"OAI-SearchBot", "OpenAI", search},
	{"ChatGPT-User", "OpenAI", assistant},
	{"ClaudeBot", "Anthropic", training},
	{"Claude-SearchBot", "Anthropic", search},
	{"Claude-User", "Anthropic", assistant},
	{"PerplexityBot", "Perplexity", search},
	{"Perplexity-User", "Perplexity", assistant},
	{"Google-Extended", "Google", training},
	{"Googlebot", "Google", search},
	{"Bingbot", "Microsoft", search},
	{"Applebot-Extended", "Apple", training},
	{"Meta-ExternalAgent", "Meta", training},
	{"Meta-ExternalFetcher", "Meta", assistant},
	{"Amazonbot", "Amazon", training},
	{"MistralAI-User", "Mistral", assistant},
	{"DuckAssistBot", "DuckDuckGo", assistant},
	{"Bytespider", "ByteDance", training},
	{"CCBot", "Common Crawl", training},
}

// readThrough maps a token that makes no requests to the crawler whose pages it governs.
var readThrough = map[string]string{"Applebot-Extended": "Applebot"}

func (c Crawler) check(file *File, page string) Verdict {
	if reader, ok := readThrough[c.Token]; ok {
		if verdict := file.Check(reader, page); !verdict.Allowed {
			return verdict
		}
	}
	return file.Check(c.Token, page)
}

// A Report says what the main AI crawlers may read of a list of pages.
type Report struct {
	Pages   int
	Access  []Access
	Signals []Signal // of every file that applied
}

// Access is one crawler's share of a [Report].
type Access struct {
	Crawler
	Allowed int     // pages that it may read
	Blocker Verdict // the rule that keeps it from the most pages; zero if it may read all
}

// Audit judges each page of a whole stream for each of the main AI crawlers.
// It is about the published site: a preview server's file is not consulted, and
// IgnoreRobots has no effect. An unreachable file is a [fault.Fetch] error.
func Audit(ctx context.Context, in stream.Seq, opts Options) (Report, error) {
	tallies := make([]tally, len(crawlers))
	var report Report
	seen := map[*File]bool{}
	for page, err := range withFiles(ctx, stream.Whole(in, stream.EndIfSite), opts, true) {
		switch {
		case err != nil:
			return Report{}, err
		case page.failure != nil:
			return Report{}, fault.New(page.failure.Kind, "cannot audit %s: %w", page.URL(), page.failure.Err).
				WithHint("--robots audits a local file instead")
		case page.file == nil:
			continue
		case !seen[page.file]:
			seen[page.file] = true
			report.Signals = append(report.Signals, page.file.signals...)
		}
		report.Pages++
		for i, crawler := range crawlers {
			tallies[i].add(crawler.check(page.file, page.address))
		}
	}
	if report.Pages == 0 {
		return Report{}, fault.New(fault.NoPages, "there are no pages to audit")
	}
	for i, t := range tallies {
		report.Access = append(report.Access, Access{crawlers[i], t.allowed, t.blocker})
	}
	return report, nil
}

type tally struct {
	allowed int
	blocked map[Verdict]int
	blocker Verdict
}

func (t *tally) add(verdict Verdict) {
	if verdict.Allowed {
		t.allowed++
		return
	}
	if t.blocked == nil {
		t.blocked = map[Verdict]int{}
	}
	t.blocked[verdict]++
	if t.blocked[verdict] > t.blocked[t.blocker] {
		t.blocker = verdict
	}
}
