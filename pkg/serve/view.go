package serve

import (
	"slices"
	"strings"
	"sync"

	"github.com/llmspipe/llmspipe/internal/output"
)

// A conversion is a site's pages at one moment.
type conversion struct {
	site   *site
	pages  *output.Site
	search *lazyIndex
	origin string // that the pages were converted for
	views  recent[*view]
	warned sync.Once
}

// A view is the files of a conversion for one origin. No two origins share a
// byte, so no client's headers reach another's answer.
type view struct {
	plan  *output.Plan
	files map[string]*plannedFile
}

func (c *conversion) newView(origin string) (*view, error) {
	configured := c.site.config.Output
	opts := output.Options{
		MaxSize: output.DefaultMaxSize, Full: !c.site.config.Crawl.SkipFull, MaxTokens: configured.MaxTokens,
		Twins: true, Append: configured.MarkdownNames == "append", Sitemap: c.site.isWhole(),
		SkipOptional: configured.SkipOptional, NestedFull: configured.NestedFull,
	}
	if configured.MaxSize != nil {
		opts.MaxSize = *configured.MaxSize
	}
	pages := *c.pages.Move(c.origin, origin)
	pages.Details = paragraphs(pages.Details, c.site.searchGuide(origin))
	plan, err := pages.Plan(opts)
	if err == nil {
		_, err = plan.Lint()
	}
	c.warned.Do(func() {
		if err != nil {
			c.site.report(err)
			return
		}
		for _, warning := range plan.Warnings {
			c.site.server.warn(warning)
		}
	})
	if err != nil {
		return nil, err
	}
	v := &view{plan: plan, files: make(map[string]*plannedFile, len(plan.Files))}
	for _, file := range plan.Files {
		v.files[file.Name] = &plannedFile{File: file, site: c.site}
	}
	return v, nil
}

// paragraphs joins the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

// A plannedFile is written when it is first asked for.
type plannedFile struct {
	output.File
	site  *site
	mu    sync.Mutex
	ready *answer
}

var contentTypes = map[output.Kind]string{
	output.Index: plainType, output.Nested: plainType, output.Twin: markdownType, output.Sitemap: xmlType,
	output.Symbols: plainType, output.Part: markdownType,
}

func (p *plannedFile) answer() (made *answer, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ready != nil {
		return p.ready, nil
	}
	if p.Kind == output.Full || p.Kind == output.NestedFull {
		made, err = newLargeAnswer(plainType, p.Write)
	} else {
		var text strings.Builder
		err = p.Write(&text)
		made = newAnswer(contentTypes[p.Kind], text.String())
	}
	if err != nil {
		p.site.report(err)
		return nil, err
	}
	if !slices.Contains([]output.Kind{output.Twin, output.Part, output.Symbols}, p.Kind) { // or memory would come to hold the whole site
		p.ready = made
	}
	return made, nil
}

func robots(origin string, site siteAddress) *answer {
	text := output.RobotsFile(origin+site.path(output.IndexName), origin+site.path(output.SitemapName))
	return newAnswer(plainType, text)
}
