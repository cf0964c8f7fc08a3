package sitemap

import (
	"context"
	"net/url"
	"slices"
	"strings"
)

// rebase moves pages that were built for another address into the folder that
// holds their list. The old base path is some leading part of the folders that
// all of them share; exists tells which, by trying the last page under each. If
// none does, they stay.
func rebase(pages []Entry, folder *url.URL, exists func(*url.URL) bool) {
	paths := make([]string, len(pages))
	for i, page := range pages {
		parsed, err := url.Parse(page.URL)
		if err != nil || !strings.HasPrefix(parsed.Path, "/") {
			return
		}
		paths[i] = parsed.EscapedPath()
	}
	if len(paths) == 0 {
		return
	}
	const mostTries = 8
	first, last := slices.Min(paths), slices.Max(paths)
	var bases []string // what the first and the last path share, all paths share
	for i, c := range first {
		if c == '/' && strings.HasPrefix(last, first[:i+1]) && len(bases) < mostTries {
			bases = append(bases, first[:i+1])
		}
	}
	// Where the pages already have the folder's own path, that is the likeliest.
	if own := folder.EscapedPath(); slices.Contains(bases, own) {
		bases = slices.Insert(slices.DeleteFunc(bases, func(base string) bool { return base == own }), 0, own)
	}
	for _, base := range bases {
		moved := func(path string) string { return folder.String() + strings.TrimPrefix(path, base) }
		if parsed, err := url.Parse(moved(last)); err == nil && exists(parsed) {
			for i := range pages {
				pages[i].URL = moved(paths[i])
			}
			return
		}
	}
}

// existsFor returns rebase's test for the pages of a list. A page that robots.txt
// forbids cannot be tried, and is taken to be there.
func (s *lister) existsFor(ctx context.Context, list *listResult) func(*url.URL) bool {
	return func(page *url.URL) bool {
		if s.robots != nil {
			if allowed, err := s.obeyRobots(ctx, s.site.Publish(page)); err != nil || !allowed {
				return err == nil
			}
		}
		answer, err := s.download(ctx, location{url: page, fromPublic: list.public})
		return err == nil && answer.OK()
	}
}
