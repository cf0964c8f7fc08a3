// Package group gives a site its shape: its name and summary, the sections and
// their order, and each page's title and notes. It is the stage that sees the
// whole site, so it also drops duplicates, translations, old versions and the
// blocks that every page repeats.
//
// Call [Run] on the records of the extract stage, or [Explain] to see why each
// page is where it is.
package group

import (
	"cmp"
	"context"

	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const (
	stageName       = "group"
	optionalSection = "Optional"
	defaultSection  = "Pages"
)

// A Method is a way to find the sections.
type Method string

// The methods. Configured groups come before any of them.
const (
	ByAuto Method = "auto" // ByNav where the navigation covers the site, else ByPath
	ByNav  Method = "nav"  // the site's own tree and reading order
	ByPath Method = "path" // the first folder that tells pages apart
	ByH1   Method = "h1"   // as ByPath, but a page with no folder is a section of its own
)

// Options configure [Run]. The zero value gives the defaults.
type Options struct {
	// Name, Summary and Details head the files. They win over the site record's.
	Name, Summary, Details string

	// Sections and Optional are links written by hand. A relative one is
	// resolved against the site record's URL, or else against Site.
	Sections []config.Section
	Optional []config.Link
	Site     string

	// Groups, DefaultSection and NoDefaultSection turn the sections of ByAuto off.
	By               Method
	Groups           []config.Group
	DefaultSection   string   // for the pages that nothing else places; "Pages" if empty
	NoDefaultSection bool     // mark those pages unlisted instead
	OptionalPaths    []string // more path segments whose pages go to Optional
	TitleSuffix      string   // removed from the end of titles

	// These adjust the sections, and leave the rest of them as they were found.
	RenameSections map[string]string // the new title, by the one that was found
	SectionOrder   []string          // titles, after renaming; "*" stands for all the others
	MovePages      []config.Group
	OrderByMatch   bool          // the pages of Groups and MovePages follow the order of their patterns
	Pages          []config.Link // the words and places of single links

	Lang        string // the language to index, or "all"; the site's default if empty
	AllVersions bool
	EachEdition bool // keep the other languages and versions too, each grouped by itself

	MaxFailed *float64 // the percentage of pages that may fail to be fetched; 10 if nil
	CacheDir  string   // keeps what each page's text says, in its folder "group"; no cache if empty
	Memory    *Memory  // keeps that where there is no CacheDir; may be nil
	Wholeness stream.Wholeness
	Warn      fault.WarnFunc

	// The configuration's head gives way to the site record's, which a flag of
	// an earlier stage may have set.
	name, summary, details string
	noSummary              bool

	explains bool // the run is for [Explain]
}

// OptionsFrom takes the stage's part of a configuration.
func OptionsFrom(c config.Config) Options {
	return Options{
		name: c.Name, summary: c.Summary, details: c.Details, noSummary: c.NoSummary,
		Sections: c.Sections, Optional: c.Optional, Site: c.Site,
		By: Method(c.Crawl.By), Groups: c.Crawl.Groups,
		DefaultSection: c.Crawl.DefaultSection, NoDefaultSection: c.Crawl.NoDefaultSection,
		OptionalPaths: c.Crawl.OptionalPaths, TitleSuffix: c.Crawl.TitleSuffix,
		RenameSections: c.Crawl.RenameSections, SectionOrder: c.Crawl.SectionOrder, MovePages: c.Crawl.MovePages,
		OrderByMatch: c.Crawl.OrderByMatch, Pages: c.Crawl.Pages,
		Lang: c.Crawl.Lang, AllVersions: c.Crawl.AllVersions, EachEdition: c.Crawl.EachEdition,
		MaxFailed: c.Crawl.MaxFailed, CacheDir: c.Crawl.Cache,
	}
}

func (o Options) validate() error {
	switch o.By {
	case "", ByAuto, ByNav, ByPath, ByH1:
	default:
		return fault.New(fault.Config, "%q is not a way to find sections", o.By).
			WithHint("--by takes auto, nav, path or h1")
	}
	if limit := o.MaxFailed; limit != nil && !(*limit >= 0 && *limit <= 100) {
		return fault.New(fault.Config, "%v is not a percentage", *limit).WithHint("--max-failed takes 0 to 100")
	}
	return nil
}

// Run reads all of in, and only then yields: one site record, the pages in their
// final order, the skips and the records of other types, and an end record.
// Text waits in a temporary file meanwhile.
//
// It yields nothing but an error for a stream that was cut ([fault.Incomplete]),
// has no page ([fault.NoPages]) or lost too many ([fault.Fetch]).
func Run(ctx context.Context, in stream.Seq, opts Options) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		ctx, kept := newRecordStore(ctx)
		defer kept.close()
		result, err := decide(ctx, in, opts, kept)
		if err != nil {
			yield(stream.Record{}, err)
			return
		}
		for record := range result.records() {
			err := context.Cause(ctx)
			if !yield(result.withEvidence(record), err) || err != nil {
				return
			}
		}
	}
}

// decide reads the input, and takes each decision in turn. Later ones count only the pages that are left.
func decide(ctx context.Context, records stream.Seq, opts Options, kept *recordStore) (*input, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	cache, err := store.OpenCache(opts.CacheDir, store.ReadingsFolder, opts.Memory)
	if err != nil { // a cache that cannot be written may still serve the other stages
		opts.Warn.Send("check the folder of --cache", "every page is read again: %v", err)
	}
	defer cache.WarnIfUnwritten(opts.Warn)
	in := &input{store: kept, cache: cache}
	s := &site{input: in, opts: opts}
	if err := s.read(ctx, records); err != nil {
		return nil, err
	}
	s.resolvePaths()
	s.dropRepeatedURLs()
	s.matchLinks()
	s.followHomeRedirect()
	others := s.dropEditions()
	s.dropNeedless()
	s.nameDocuments()
	if len(s.pages) == 0 && !s.info.NoCrawl {
		return nil, cmp.Or(context.Cause(ctx), in.noPages())
	}
	s.arrange()
	if s.name == "" {
		return nil, fault.New(fault.Config, "the site has no name").
			WithHint("give --name or the configuration's name, or a site to read it from")
	}
	arrangeEditions(others)
	return in, context.Cause(ctx)
}

// dropNeedless leaves out the pages that add nothing to the others.
func (s *site) dropNeedless() {
	s.dropGenerated()
	s.findSecondary()
	s.findPosts()
	s.findFeeds()
	s.dropCopies()
}

// arrange makes an index of the pages that are left. An llms.txt that was read keeps its notes, titles and chapters.
func (s *site) arrange() {
	if s.info.Curated {
		s.findTitles()
		s.findSections()
		s.summary, s.method = s.homeHead().Description, "the llms.txt that was read"
	} else {
		s.findProjects()
		s.findTitles()
		for _, project := range s.projects {
			project.findNotes(project.pages)
		}
		s.findNotes(filter(s.pages, func(p *page) bool { return p.project == "" }))
		s.findSections()
		s.divideSections()
		s.tellTitlesApart()
	}
	s.curate()
	s.indexes = append(s.indexes, s)
}
