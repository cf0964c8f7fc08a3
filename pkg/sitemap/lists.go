package sitemap

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/origin"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A location is where a list is: at a URL, or in a file that the user named.
type location struct {
	url     *url.URL
	file    string
	learned bool // from a public host
}

func (l location) String() string {
	if l.url == nil {
		return l.file
	}
	return l.url.String()
}

// namedList reads what the user gave for a list. A path that is no file is
// taken to be on the site, if root is not nil.
func namedList(name string, root *url.URL) (location, error) {
	if _, err := os.Stat(name); err == nil {
		return location{file: name}, nil
	} else if looksLikePath(name) && root == nil {
		return location{}, fault.New(fault.Config, "%w", err)
	}
	if looksLikePath(name) {
		address, err := address.Resolve(root, name)
		if err != nil {
			return location{}, fault.New(fault.InvalidURL, "%q is neither a file nor a URL: %w", name, err)
		}
		return location{url: address}, nil
	}
	address, err := typedURL(name)
	return location{url: address}, err
}

// A reading is the outcome of reading one list.
type reading struct {
	location
	List
	public bool          // it came from a public host
	err    error         // with pages, it is damage; without, the list was not read
	reason stream.Reason // for err
	status int

	children []*reading
}

func (r *reading) failed() bool { return r.err != nil && r.isEmpty() }

// passing reports whether the list may well exist, and only did not arrive.
func (r *reading) passing() bool {
	return httpclient.Failed(r.reason, r.status) && !errors.Is(r.err, httpclient.ErrNotCached)
}

// readOne returns an error only for what must end the stage.
func (s *survey) readOne(ctx context.Context, from location) (*reading, error) {
	result := &reading{location: from, reason: stream.ReasonInvalid}
	response, err := s.download(ctx, from)
	switch {
	case errors.Is(err, httpclient.ErrTooLarge):
		result.err, result.reason = errListTooLarge, stream.ReasonTooLarge
	case err != nil:
		if result.err, result.reason = err, origin.Reason(ctx, err); result.reason == "" {
			return nil, err
		}
	case !response.OK():
		result.err, result.reason, result.status = errors.New(response.StatusText()), stream.ReasonHTTPError, response.Status
	default:
		result.public = from.learned || response.Public
		if result.List, result.err = parse(response.Body, response.URL); errors.Is(result.err, errListTooLarge) {
			result.reason = stream.ReasonTooLarge
		}
		if result.sitePaths && response.URL != nil {
			rebase(result.Pages, folderOf(response.URL), s.existsFor(ctx, result))
		}
	}
	return result, nil
}

// download follows redirects anywhere: sitemaps are often kept on another host.
func (s *survey) download(ctx context.Context, from location) (*httpclient.Response, error) {
	if from.url == nil {
		return s.readFile(from.file)
	}
	request := httpclient.Request{URL: from.url, Limit: maxListSize, Learned: from.learned}
	return httpclient.FollowWith(request, httpclient.MaxRedirects, func(hop httpclient.Request) (*httpclient.Response, error) {
		hop.URL, _ = s.site.Published(hop.URL)
		return s.site.Get(ctx, s.client, hop)
	})
}

// readFile presents a file as if it lay at the site's root.
func (s *survey) readFile(name string) (*httpclient.Response, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fault.New(fault.Input, "%w", err)
	}
	defer file.Close()
	response := &httpclient.Response{URL: s.site.Root, Status: http.StatusOK}
	if response.URL != nil && strings.HasSuffix(name, "search_index.json") {
		response.URL = response.URL.JoinPath("search/")
	}
	if response.Body, err = httpclient.ReadAll(file, -1, maxListSize); err != nil && !errors.Is(err, httpclient.ErrTooLarge) {
		return nil, fault.New(fault.Input, "%w", err)
	}
	return response, err
}

// isList reports whether the answer to the start URL is a list of pages and no page.
func isList(response *httpclient.Response) bool {
	if !response.OK() || address.IsMarkdown(httpclient.MediaType(response)) {
		return false
	}
	list, _ := parse(response.Body, nil)
	return !list.isEmpty()
}
