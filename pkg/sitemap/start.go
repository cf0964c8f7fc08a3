package sitemap

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/origin"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A start is what the user named. At most one of folder, list and page is set.
type start struct {
	folder    string
	list      *location
	page      *url.URL
	published *url.URL // from --site
}

func (s start) atPage(page *url.URL) start { return start{page: page, published: s.published} }

var (
	listEndings = []string{".xml", ".gz", ".txt", ".inv", ".json", ".rss", ".atom"}
	pageEndings = []string{".html", ".htm", ".xhtml", ".php", ".asp", ".aspx", ".jsp", ".md"}
)

func hasEnding(name string, endings []string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

func readStart(opts Options) (found start, err error) {
	if opts.Site != "" {
		if found.published, err = typedURL(opts.Site); err != nil {
			return start{}, err
		}
	}
	switch {
	case opts.Start != "":
		return readArgument(opts.Start, found.published)
	case !opts.Crawl && len(opts.Sitemaps) == 0:
		return found, nil
	case found.published != nil:
		// An address that is only read needs no second name: its redirects decide that.
		return readAddress(found.published, nil), nil
	case len(opts.Sitemaps) == 1:
		list, err := namedList(opts.Sitemaps[0], nil)
		return start{list: &list}, err
	}
	return start{}, fault.New(fault.Config, "a crawl needs a site").
		WithHint("name one as an argument, with --site, or as site in the configuration")
}

func readArgument(argument string, published *url.URL) (start, error) {
	name, isFileURL := origin.FilePath(argument)
	if !isFileURL {
		name = argument
	}
	info, err := os.Stat(name)
	switch {
	case err != nil && looksLikePath(argument):
		return start{}, fault.New(fault.Config, "%w", err).
			WithHint("SITE is a folder, a sitemap file, or a URL such as https://example.com")
	case err != nil:
		address, err := typedURL(argument)
		if err != nil {
			return start{}, err
		}
		return readAddress(address, published), nil
	case !info.IsDir():
		return start{list: &location{file: name}, published: published}, nil
	case published == nil:
		return start{}, fault.New(fault.Config, "%s is a folder, and its pages need a published address", argument).
			WithHint("add --site https://example.com")
	}
	folder, err := filepath.Abs(name)
	return start{folder: folder, published: published}, err
}

func readAddress(addr, published *url.URL) start {
	if published != nil && address.Origin(published) == address.Origin(addr) {
		published = nil // the site itself, or a part of it, is no preview
	}
	if hasEnding(addr.Path, listEndings) {
		return start{list: &location{url: addr}, published: published}
	}
	return start{page: addr, published: published}
}

// looksLikePath tells a mistyped folder or file from a host name, which has a dot or a port.
func looksLikePath(argument string) bool {
	if strings.Contains(argument, "://") {
		return strings.HasPrefix(argument, "file:")
	}
	first, _, _ := strings.Cut(filepath.ToSlash(argument), "/")
	return filepath.IsAbs(argument) || strings.HasPrefix(first, ".") || hasEnding(first, listEndings) ||
		hasEnding(first, []string{".html", ".htm"}) || !strings.ContainsAny(first, ".:") && first != "localhost"
}

func typedURL(text string) (*url.URL, error) {
	addr, err := address.Typed(text)
	if err != nil {
		return nil, fault.New(fault.InvalidURL, "%q is not a site's address: %w", text[strings.LastIndex(text, "@")+1:], err)
	}
	if addr.User != nil {
		return nil, fault.New(fault.InvalidURL, "the address of %s holds a password, which would enter the stream", addr.Host).
			WithHint("pass it with --auth user:password, or in LLMS_AUTH")
	}
	return address.Clean(addr), nil
}

// baseOf returns the root that a typed address stands for: the address as a
// folder, or the folder that holds it if it names a file.
func baseOf(typed *url.URL) *url.URL {
	if hasEnding(typed.Path, pageEndings) {
		return folderOf(typed)
	}
	return origin.AsRoot(typed)
}

func folderOf(u *url.URL) *url.URL { return origin.AsRoot(u.ResolveReference(&url.URL{Path: "./"})) }

// pageFolder is the folder of the pages that a list at u describes.
func pageFolder(list *url.URL) *url.URL {
	if strings.HasSuffix(list.Path, "/search/search_index.json") {
		return folderOf(list.ResolveReference(&url.URL{Path: "../"}))
	}
	return folderOf(list)
}

// previewRoot is the root of a preview server of which only one address is
// known: it has the published base path if that address does.
func previewRoot(known, published *url.URL) *url.URL {
	root := *baseOf(published)
	root.Scheme, root.Host = known.Scheme, known.Host
	if !address.Within(&root, known) {
		root.Path, root.RawPath = "/", ""
	}
	return &root
}
