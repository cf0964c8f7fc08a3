package sitemap

import (
	"context"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/each"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/origin"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/scope"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// expandProjects deals with a documentation host, whose sitemap has one entry
// point for each project and not its pages. A blog's list of posts has the same
// shape, so three entries are sampled before the others cost a request.
func (s *survey) expandProjects(ctx context.Context, pages []candidate) ([]candidate, error) {
	entryPoints := slices.DeleteFunc(slices.Clone(pages), func(page candidate) bool { return page.reason != "" })
	if s.site.Folder != "" || !areSeparateFolders(entryPoints) {
		return pages, nil
	}
	sampled := map[*url.URL][]*reading{}
	isHost := false
	for _, i := range slices.Compact([]int{0, len(entryPoints) / 2, len(entryPoints) - 1}) {
		entry := entryPoints[i].url
		index, err := s.projectIndex(ctx, entry)
		if err != nil {
			return nil, err
		}
		sampled[entry] = index
		if isHost = len(entriesOf(index)) > 0 || !s.opts.neverFollow() && s.linksBeneath(ctx, entry); isHost {
			break
		}
	}
	if !isHost {
		return pages, nil
	}
	type project struct {
		candidate
		index []*reading
	}
	var expanded []candidate
	var indexes []*reading
	for found, err := range stream.Map(ctx, each.Of(pages), s.opts.Concurrency, func(ctx context.Context, page candidate) (project, error) {
		index, known := sampled[page.url]
		var err error
		if !known && page.reason == "" {
			index, err = s.projectIndex(ctx, page.url)
		}
		return project{page, index}, err
	}) {
		if err != nil {
			return nil, err
		}
		expanded, indexes = append(expanded, s.projectPages(found.candidate, found.index)...), append(indexes, found.index...)
	}
	s.report(indexes)
	return expanded, nil
}

func areSeparateFolders(pages []candidate) bool {
	folders := make([]string, len(pages))
	for i, page := range pages {
		folder, name := path.Split(page.url.Path)
		if name != "" && name != "index.html" || page.url.RawQuery != "" {
			return false
		}
		folders[i] = folder
	}
	slices.Sort(folders)
	for i := 1; i < len(folders); i++ {
		if strings.HasPrefix(folders[i], folders[i-1]) {
			return false
		}
	}
	return len(folders) > 0
}

// projectIndex returns the first list in the entry point's folder that has other
// pages of that folder, else the first that may have been there and did not arrive, else nil.
func (s *survey) projectIndex(ctx context.Context, entry *url.URL) ([]*reading, error) {
	var lost []*reading
	for _, guess := range indexesIn(folderOf(entry)) {
		if allowed, err := s.allowed(ctx, guess); err != nil {
			return nil, err
		} else if !allowed {
			continue
		}
		lists, err := s.readTree(ctx, location{url: guess})
		if err != nil {
			return nil, err
		}
		// A sitemap that was uploaded with the project names the address that it was built for.
		if list := lists[0]; !list.sitePaths && !s.anyOnSite(list.Pages) {
			rebase(list.Pages, folderOf(entry), s.existsFor(ctx, list))
		}
		if len(s.beneath(entry, entriesOf(lists))) > 0 {
			return lists, nil
		}
		if lost == nil && lists[0].passing() {
			lost = lists
		}
	}
	return lost, nil
}

func (s *survey) beneath(entry *url.URL, entries []Entry) []candidate {
	folder, self := folderOf(entry), address.Key(entry)
	var pages []candidate
	for _, listed := range entries {
		if page := s.candidate(listed); page.reason == "" && address.Within(folder, page.url) && address.Key(page.url) != self {
			pages = append(pages, page)
		}
	}
	return pages
}

// postAppendage matches what blog engines put beneath each post.
var postAppendage = regexp.MustCompile(`^(|index\.html|(feed|amp|embed|trackback|print|comments?|comment-page-\d+|\d+)/?)$`)

// linksBeneath reads an entry point, and reports whether it links to pages in its own folder.
func (s *survey) linksBeneath(ctx context.Context, entry *url.URL) bool {
	response := s.probes[address.Key(entry)]
	if response == nil {
		allowed, err := s.allowed(ctx, entry)
		if err != nil || !allowed || scope.Excluded(stream.Scope{Exclude: s.opts.Exclude}, entry) != "" {
			return false
		}
		// The fetch stage will meet the same failure, and report it.
		if response, err = s.site.Get(ctx, s.client, httpclient.Request{URL: entry, Accept: httpclient.AcceptHTML}); err != nil {
			return false
		}
		if next := response.Redirect(); next != nil && address.Key(next) == address.Key(response.URL) { // index.html to its folder
			response, err = s.site.Get(ctx, s.client, httpclient.Request{URL: folderOf(entry), Accept: httpclient.AcceptHTML})
		}
		if err != nil || !isHTML(response) {
			return false
		}
		s.probes[address.Key(entry)] = response
	}
	folder := origin.Site{Root: folderOf(entry)}
	return slices.ContainsFunc(page.ScanWhole(response.Text(), response.URL).Links(false), func(link *url.URL) bool {
		link, _ = s.site.Published(link)
		return address.Within(folder.Root, link) && !postAppendage.MatchString(folder.Relative(link))
	})
}

// projectPages gives the entry point and its index's pages, or else has its links followed.
func (s *survey) projectPages(entry candidate, index []*reading) []candidate {
	if entry.reason != "" {
		return []candidate{entry}
	}
	if len(entriesOf(index)) == 0 {
		entry.follow, entry.within = !s.opts.neverFollow(), folderOf(entry.url)
		return []candidate{entry}
	}
	return append([]candidate{entry}, s.beneath(entry.url, entriesOf(index))...)
}
