package render

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A Naming says how a page's Markdown twin is named.
type Naming string

// The twin of a folder is index.md or index.html.md.
const (
	Replace Naming = "replace" // page.md
	Append  Naming = "append"  // page.html.md
)

// Options says what is rendered. The zero value gives the defaults.
type Options struct {
	Name      string // the H1, in place of the stream's
	Summary   string // the blockquote, in place of the stream's
	Wholeness stream.Wholeness

	MaxSize      *int // characters of an index, or of a twin with no parts; 50,000 if nil, and no limit if 0
	MaxTokens    int  // of each full text; no limit if 0
	SkipOptional bool // leave the pages under Optional out of the full text

	// These choose the files of [WriteDir] and [Diff].
	IndexName     string // "llms.txt" if empty
	SkipFull      bool   // no llms-full.txt; an old one stays
	NestedFull    bool   // an llms-full.txt beside each nested index
	Markdown      bool   // a twin of each page, which the index then links to
	MarkdownNames Naming // Replace if empty
	Robots        bool   // robots.txt
	Sitemap       bool   // sitemap.xml
	Overwrite     bool   // replace an index or a full text that we did not write, or an index that was edited

	// These are for a folder that is the built site; docs/publishing.md describes them.
	LinkTags    bool // name each page's twin, and the index, in the head of its HTML file
	HTMLPointer bool // and in a hidden line of its body
	DeployTo    Host // write what this host needs, and check its limits

	// A crawl that has lost too many pages is refused; docs/publishing.md has the rules.
	MaxFailed   *float64 // the percentage of pages that may fail; if nil, what the group stage was given, else 10
	AllowShrink bool     // replace a build that has more than twice the pages

	ShowText bool   // have [Diff] give the lines that would change
	CacheDir string // keeps each page's rewritten text, in its folder "render"; no cache if empty

	Warn fault.WarnFunc

	// The configuration's head reaches the stream through the earlier stages,
	// where a flag may have overruled it. These are for a stream that has none.
	name, summary, details string
	maxFailed              *float64

	edits output.Edits
}

// OptionsFrom returns the options that a configuration sets.
func OptionsFrom(c config.Config) Options {
	return Options{
		MaxSize:       c.Output.MaxSize,
		MaxTokens:     c.Output.MaxTokens,
		SkipOptional:  c.Output.SkipOptional,
		NestedFull:    c.Output.NestedFull,
		SkipFull:      c.Crawl.SkipFull,
		Markdown:      c.Output.Markdown,
		MarkdownNames: Naming(c.Output.MarkdownNames),
		Robots:        c.Output.Robots,
		Sitemap:       c.Output.Sitemap,
		AllowShrink:   c.Output.AllowShrink,
		LinkTags:      c.Output.LinkTags,
		HTMLPointer:   c.Output.HTMLPointer,
		DeployTo:      Host(c.Output.DeployTo),
		CacheDir:      c.Crawl.Cache,
		name:          c.Name, summary: c.Summary, details: c.Details,
		maxFailed: c.Crawl.MaxFailed,
		edits:     output.EditsFrom(c),
	}
}

func (o Options) indexName() string { return cmp.Or(o.IndexName, output.IndexName) }

func (o Options) check() error {
	index := o.indexName()
	switch {
	case o.MaxSize != nil && *o.MaxSize < 0, o.MaxTokens < 0:
		return fault.New(fault.Config, "a limit on size or tokens cannot be negative")
	case o.MaxFailed != nil && !(*o.MaxFailed >= 0 && *o.MaxFailed <= 100):
		return fault.New(fault.Config, "%v is not a percentage", *o.MaxFailed)
	case !slices.Contains([]Naming{"", Replace, Append}, o.MarkdownNames):
		return fault.New(fault.Config, "twins are named by %s or %s, not %q", Replace, Append, o.MarkdownNames)
	case !slices.Contains([]Host{"", GitHubPages, Netlify, Cloudflare, Nginx}, o.DeployTo):
		return fault.New(fault.Config, "%q is not one of the hosts that we know", o.DeployTo)
	case index != filepath.Base(index) || !filepath.IsLocal(index) || index == ".":
		return fault.New(fault.Config, "%q is not the name of a file", index).
			WithHint("give --output a file, or --out-dir a folder")
	case slices.Contains([]string{output.FullName, output.RobotsName, output.SitemapName}, strings.ToLower(index)):
		return fault.New(fault.Config, "the index cannot be named %s", index).WithHint("give --output another name")
	}
	return nil
}

// printed returns the options of a plan whose index is printed, and so cannot be split.
func (o Options) printed() output.Options {
	return output.Options{
		IndexName: o.indexName(), MaxSize: *cmp.Or(o.MaxSize, new(output.DefaultMaxSize)), OneIndex: true,
		MaxTokens: o.MaxTokens, SkipOptional: o.SkipOptional, Edits: o.edits,
	}
}

// inFolder returns the options of a plan whose files are written to a folder.
func (o Options) inFolder(site *output.Site) output.Options {
	l := o.printed()
	l.OneIndex, l.Full = false, !o.SkipFull && site.CountTexts() > 0
	l.Twins, l.Append = o.Markdown || site.Info.Unbuilt, o.MarkdownNames == Append
	l.NestedFull, l.Robots, l.Sitemap = o.NestedFull, o.Robots, o.Sitemap
	return l
}
