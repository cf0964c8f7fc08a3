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
		address, err := url.Parse(page.URL)
		if err != nil || !strings.HasPrefix(address.Path, "/") {
			return
		}
		paths[i] = address.EscapedPath()
	}
	if len(paths) == 0 {
		return
	}
	const mostTries = 8
	first, last := slices.Min(paths), slices.Max(paths)
	var bases []string
	for i := 0; i < len(first) && i < len(last) && first[i] == last[i] && len(bases) < mostTries; i++ {
		if first[i] == '/' {
			bases = append(bases, first[:i+1])
		}
	}
	// Where the pages already have the folder's own path, that is the likeliest.
	if own := folder.EscapedPath(); slices.Contains(bases, own) {
		bases = slices.Insert(slices.DeleteFunc(bases, func(base string) bool { return base == own }), 0, own)
	}
	for _, base := range bases {
		moved := func(path string) string { return folder.String() + strings.TrimPrefix(path, base) }
		if address, err := url.Parse(moved(last)); err == nil && exists(address) {
			for i := range pages {
				pages[i].URL = moved(paths[i])
			}
			return
		}
	}
}

// existsFor returns rebase's test for the pages of a list. A page that robots.txt
// forbids cannot be tried, and is taken to be there.
func (s *survey) existsFor(ctx context.Context, list *reading) func(*url.URL) bool {
	return func(page *url.URL) bool {
		if s.robots != nil {
			if allowed, err := s.allowed(ctx, s.site.Publish(page)); err != nil || !allowed {
				return err == nil
			}
		}
		answer, err := s.download(ctx, location{url: page, learned: list.public})
		return err == nil && answer.OK()
	}
}
