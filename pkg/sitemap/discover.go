package sitemap

import (
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// The names under which a site may keep a list of its pages, best first.
var (
	otherSitemaps = []string{"sitemap_index.xml", "sitemap-index.xml", "sitemap.xml.gz", "sitemap.txt"}
	pageIndexes   = []string{
		"objects.inv",              // Sphinx
		"search-index.json",        // Docusaurus
		"search/search_index.json", // MkDocs
	}
)

// discover takes the pages from the first source that has any on the site, and
// falls back on the home page's links.
func (s *survey) discover(ctx context.Context) error {
	entries, err := s.findEntries(ctx)
	switch {
	case err != nil:
		return err
	case len(entries) > 0:
		return s.take(ctx, entries)
	case s.opts.neverFollow() && len(s.opts.URLs) > 0:
		return nil
	case s.opts.neverFollow():
		return fault.New(fault.Sitemap, "found no sitemap that lists pages of %s", s.site.Root).
			WithHint("name one with --sitemap, or leave out --no-follow to follow links")
	case !address.Within(s.site.Root, s.home):
		return fault.New(fault.NoPages, "%s has no sitemap, and redirects out of itself, to %s", s.site.Root, s.home).
			WithHint("start from that address")
	}
	s.pages = append(s.pages, candidate{url: s.home, follow: true})
	return nil
}

func (s *survey) findEntries(ctx context.Context) ([]Entry, error) {
	tried, entries, err := s.fromOptions(ctx)
	if err != nil || len(entries) > 0 {
		return entries, err
	}
	isTried := func(list location) bool {
		return slices.ContainsFunc(tried, func(l location) bool { return l.url != nil && address.Key(l.url) == address.Key(list.url) })
	}
	announced := slices.DeleteFunc(s.fromRobots(ctx), isTried)
	if entries, err := s.try(ctx, true, announced...); err != nil || len(entries) > 0 {
		return entries, err
	}
	tried = append(tried, announced...)
	for _, guess := range s.guesses() {
		if isTried(location{url: guess}) {
			continue
		}
		tried = append(tried, location{url: guess})
		entries, err := s.tryGuess(ctx, guess)
		// A sitemap says what its owner wants listed. A page index only says what
		// was built from source files, which a home page often is not.
		if len(entries) > 0 && !strings.Contains(path.Base(guess.Path), "sitemap") && s.record.Home.URL != "" {
			entries = append([]Entry{{URL: s.record.Home.URL}}, entries...)
		}
		if err != nil || len(entries) > 0 {
			return entries, err
		}
	}
	return nil, nil
}

func (s *survey) fromOptions(ctx context.Context) (named []location, _ []Entry, _ error) {
	for _, name := range s.opts.Sitemaps {
		list, err := namedList(name, s.site.Root)
		if err != nil {
			return nil, nil, err
		}
		named = append(named, list)
	}
	entries, err := s.readNamed(ctx, named...)
	if err != nil || s.anyOnSite(entries) || len(named) == 0 {
		return named, entries, err
	}
	s.warnOffSite(named[0], entries)
	return named, nil, nil
}

// fromRobots gives nothing for an unreachable robots.txt: where that matters, settle has failed.
func (s *survey) fromRobots(ctx context.Context) []location {
	file, err := s.robots.File(ctx, s.site.Root.String())
	if err != nil {
		return nil
	}
	var named []location
	for _, name := range file.Sitemaps() {
		addr, err := address.Resolve(s.site.Root.ResolveReference(&url.URL{Path: "/robots.txt"}), name)
		if err == nil && s.mayRead(addr) {
			named = append(named, location{url: address.Clean(addr), learned: s.site.Public})
		}
	}
	return named
}

func (s *survey) guesses() []*url.URL {
	root := s.site.Root
	guesses := []*url.URL{root.JoinPath("sitemap.xml"), root.ResolveReference(&url.URL{Path: "/sitemap.xml"})}
	for _, name := range otherSitemaps {
		guesses = append(guesses, root.JoinPath(name))
	}
	if s.site.Folder != "" { // its files are all the page index that it needs
		return guesses
	}
	for _, name := range pageIndexes {
		guesses = append(guesses, root.JoinPath(name))
	}
	if landed := folderOf(s.home); address.Within(root, landed) { // as when / leads to /stable/
		guesses = append(guesses, indexesIn(landed)...)
	}
	return guesses
}

func indexesIn(folder *url.URL) []*url.URL {
	indexes := []*url.URL{folder.JoinPath("sitemap.xml")}
	for _, name := range pageIndexes {
		indexes = append(indexes, folder.JoinPath(name))
	}
	return indexes
}

func (s *survey) tryGuess(ctx context.Context, guess *url.URL) ([]Entry, error) {
	if allowed, err := s.allowed(ctx, guess); err != nil || !allowed {
		return nil, err
	}
	return s.try(ctx, false, location{url: guess})
}

// try reads one source, and returns its entries if any is on the site. A sitemap
// that is there but does not arrive is an error: going on without it would
// replace a whole index with whatever the links happen to reach.
func (s *survey) try(ctx context.Context, announced bool, source ...location) ([]Entry, error) {
	lists, err := s.readTree(ctx, source...)
	if err != nil || len(lists) == 0 {
		return nil, err
	}
	entries := entriesOf(lists)
	if s.anyOnSite(entries) && !s.onlyMentions(entries) {
		s.report(lists)
		return entries, nil
	}
	for i, list := range flatten(lists) {
		expected := announced || i > 0 || path.Base(list.url.Path) == "sitemap.xml"
		isThere := list.passing() || list.reason == stream.ReasonTooLarge
		switch {
		case !list.failed():
		case isThere && expected && !s.opts.alwaysFollow() && s.site.Folder == "":
			return nil, list.failure().WithHint("try again, name another with --sitemap, or go by links with --follow")
		case isThere || announced || i > 0:
			s.opts.Warn.Send("", "the sitemap %s was not read: %v", list.location, list.err)
		}
	}
	// That the host's sitemap is about the rest of the host is no news.
	if len(entries) > 0 && s.site.Folder == "" && !s.isOnHost(entries[0]) {
		s.warnOffSite(lists[0].location, entries)
	}
	return nil, nil
}

// onlyMentions reports whether a list is about a larger site, and has no more of this one than its front page.
func (s *survey) onlyMentions(entries []Entry) bool {
	others := false
	for _, entry := range entries {
		page := s.candidate(entry)
		if page.reason == "" && strings.TrimSuffix(s.site.Relative(page.url), "index.html") != "" {
			return false
		}
		others = others || page.reason != "" && s.isOnHost(entry)
	}
	return others
}

func (s *survey) isOnHost(entry Entry) bool {
	page := s.candidate(entry).url
	return page != nil && address.Origin(s.site.Publish(page)) == address.Origin(s.site.Root)
}

func (s *survey) warnOffSite(list location, entries []Entry) {
	if len(entries) == 0 {
		s.opts.Warn.Send("", "the sitemap %s lists no page", list)
		return
	}
	hint := "if this server is a preview of that site, name the published address with --site"
	if s.isOnHost(entries[0]) {
		hint = ""
	}
	s.opts.Warn.Send(hint, "the sitemap %s lists no page of %s, but others such as %s", list, s.site.Root, entries[0].URL)
}

func (s *survey) anyOnSite(entries []Entry) bool {
	return slices.ContainsFunc(entries, func(entry Entry) bool { return s.candidate(entry).reason == "" })
}

// take adds a list's pages.
func (s *survey) take(ctx context.Context, entries []Entry) error {
	pages := make([]candidate, len(entries))
	for i, entry := range entries {
		pages[i] = s.candidate(entry)
	}
	pages, err := s.expandProjects(ctx, pages)
	if err != nil {
		return err
	}
	s.pages = append(s.pages, pages...)
	home := address.Key(s.home)
	if s.opts.alwaysFollow() && address.Within(s.site.Root, s.home) &&
		!slices.ContainsFunc(pages, func(page candidate) bool { return page.url != nil && address.Key(page.url) == home }) {
		s.pages = append(s.pages, candidate{url: s.home, follow: true})
	}
	return nil
}
