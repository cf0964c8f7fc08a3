package lint

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/pkg/web"
)

// CheckSitemap compares a report's links with the URLs of the site's pages, and
// returns missing-page and not-in-sitemap issues. The only error is the context's.
//
// A link to a page's Markdown twin, or to a place within it, counts as that
// page. Links to other hosts, and to data such as openapi.json, are not compared.
// The only requests are for nested indexes on the site, whose links count too;
// one that cannot be read counts as every page in its folder.
func CheckSitemap(ctx context.Context, report Report, pages []string, opts web.Options) ([]Issue, error) {
	site := map[string]bool{}
	hosts := map[string]bool{}
	var listed []*url.URL
	for _, page := range pages {
		if u, err := address.Parse(page); err == nil && !site[pageKey(u)] {
			site[pageKey(u)], hosts[u.Host] = true, true
			listed = append(listed, u)
		}
	}

	var issues []Issue
	covered := coverage{from: report.origin, client: report.origin.client(opts), pages: map[string]bool{},
		folders: map[string]bool{}}
	defer covered.client.Close()
	for _, link := range report.webLinks() {
		u, err := address.Parse(link.Resolved)
		if err != nil || !hosts[u.Host] {
			continue
		}
		if isIndex(u) && !covered.pages[pageKey(u)] {
			covered.addIndex(ctx, u)
		}
		covered.pages[pageKey(u)] = true
		if !site[pageKey(u)] && !isData(u) {
			issues = append(issues, newIssue(notInSitemap, link.position(), quote(link.Resolved)+" is not in the sitemap"))
		}
	}
	unlinked := " is in the sitemap, and has no link here"
	if covered.unread != nil {
		unlinked += " (it may be in " + quote(covered.unread.String()) + ", which could not be read)"
	}
	for _, u := range listed {
		if !covered.has(u) && !isData(u) {
			issues = append(issues, newIssue(missingPage, wholeFile, quote(u.String())+unlinked))
		}
	}
	return issues, context.Cause(ctx)
}

// A coverage is the pages that an index accounts for.
type coverage struct {
	from    origin
	client  *httpclient.Client
	pages   map[string]bool
	folders map[string]bool // of nested indexes that could not be read
	unread  *url.URL        // the first of those
}

// own returns the folder of the index itself, outside which it need list nothing.
func (c *coverage) own() string {
	if c.from.url == nil {
		return "/"
	}
	return folderOf(c.from.url)
}

func (c *coverage) addIndex(ctx context.Context, index *url.URL) {
	request := httpclient.Request{URL: index, Accept: acceptText, Learned: c.from.public, Limit: maxSize}
	response, err := c.client.Follow(ctx, request, httpclient.MaxRedirects)
	var nested Source
	if err == nil && response.OK() && !address.IsHTML(response.MediaType()) {
		nested, _ = sourceOf(response, index.String(), c.from) // empty if it is not text
	}
	if folder := folderOf(index); nested.Text == "" {
		c.unread = cmp.Or(c.unread, index)
		c.folders[index.Host+folder] = folder != c.own() && strings.HasPrefix(folder, c.own())
	}
	for _, link := range nested.Check(Options{}).webLinks() {
		if u, err := address.Parse(link.Resolved); err == nil && !isIndex(u) {
			c.pages[pageKey(u)] = true
		}
	}
}

func (c *coverage) has(page *url.URL) bool {
	within := page.Path + "/"
	if c.pages[pageKey(page)] || !strings.HasPrefix(within, c.own()) {
		return true
	}
	for i := range len(within) {
		if within[i] == '/' && c.folders[page.Host+within[:i+1]] {
			return true
		}
	}
	return false
}

// isIndex goes by the name: llms.txt or llms-NAME.txt, but not the full text.
func isIndex(u *url.URL) bool {
	name := path.Base(u.Path)
	return strings.HasPrefix(name, "llms") && strings.HasSuffix(name, ".txt") && !strings.HasPrefix(name, "llms-full")
}

func folderOf(u *url.URL) string {
	folder, _ := path.Split(u.Path)
	return folder
}

// pageKey is equal for a page and each name that its twin may have: /a/,
// /a/index.html, /a.html, /a.md, /a.html.md, /a/index.md and /a/index.html.md.
func pageKey(u *url.URL) string {
	page := *u
	page.Path = address.Place(address.TrimEnding(page.Path))
	page.Scheme, page.RawPath = "", ""
	return address.Key(&page)
}

// isData reports whether u names a file for programs, which no one expects in a sitemap.
func isData(u *url.URL) bool { return address.KindOf(u.Path).IsData() }
