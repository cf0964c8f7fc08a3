package fetch

import (
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A document is an answer that holds text.
type document struct {
	*httpclient.Response
	mediaType string
	text      string
	page      *page.Scan // nil unless it is HTML
	rendered  bool
	prefix    string // that a static twin's path has before its page's
}

func (j *job) newDocument(response *httpclient.Response) *document {
	doc := &document{Response: response, mediaType: httpclient.MediaType(response)}
	if isText(doc.mediaType) {
		j.setText(doc, response.Text(), response.URL)
	}
	return doc
}

// setText scans all of a page only where its links are wanted. They resolve against base.
func (j *job) setText(doc *document, text string, base *url.URL) {
	switch doc.text = text; {
	case !address.IsHTML(doc.mediaType):
	case j.walk != nil:
		doc.page = page.ScanWhole(text, base)
	default:
		doc.page = page.ScanHead(text, base)
	}
}

// ownFiles are text, and sitemaps do list them, but they are about the pages.
var ownFiles = []string{"llms.txt", "llms-full.txt", "robots.txt", "sitemap.txt"}

// take finishes the record from an answer that is no HTTP redirect. It returns
// the address that the page itself leads on to, if there is one.
func (j *job) take(ctx context.Context, response *httpclient.Response) (*url.URL, error) {
	if j.record = j.record.WithInt(stream.Status, response.Status); !response.OK() {
		return nil, j.skip(stream.ReasonHTTPError, response.StatusText())
	}
	doc := j.newDocument(response)
	switch {
	// A link to plain text is most often one to a source file or a licence.
	case !isText(doc.mediaType) || j.found && doc.mediaType == "text/plain":
		j.record = j.record.WithText(stream.ContentType, doc.mediaType)
		return nil, j.skip(stream.ReasonNotHTML, doc.mediaType)
	case slices.Contains(ownFiles, path.Base(j.url.Path)):
		return nil, j.skip(stream.ReasonGenerated, "an index of the site")
	}
	if j.noteHeaders(response); doc.page != nil {
		if next := doc.page.Redirect(); next != nil {
			return next, nil
		}
	}
	if j.visit.site.Preview != nil && !j.record.Has(stream.Source) {
		j.record = j.record.WithText(stream.Source, response.URL.String())
	}
	doc, err := j.withTwins(ctx, doc)
	if err != nil || j.record.Type() == stream.TypeSkip {
		return nil, err
	}
	if next, err := j.render(ctx, doc); next != nil || err != nil || j.record.Type() == stream.TypeSkip {
		return next, err
	}
	j.collectLinks(doc)
	j.record = j.record.WithText(stream.ContentType, doc.mediaType).WithJSON(string(stream.Body), doc.text)
	return nil, nil
}

// noteHeaders reads X-Robots-Tag, which on a preview server is not the published site's.
func (j *job) noteHeaders(response *httpclient.Response) {
	if j.visit.site.Preview != nil {
		return
	}
	noIndex, noFollow := httpclient.RobotsTag(response, j.visit.client.UserAgent())
	j.record = j.record.WithBool(stream.NoIndex, noIndex || j.record.Bool(stream.NoIndex)).
		WithBool(stream.NoFollow, noFollow || j.record.Bool(stream.NoFollow))
}

// collectLinks keeps the published addresses of the links that stay inside the walk.
func (j *job) collectLinks(doc *document) {
	if j.walk == nil || j.record.Bool(stream.NoFollow) {
		return
	}
	var links []*url.URL
	switch {
	case address.IsMarkdown(doc.mediaType):
		links = markdownLinks(doc.text, doc.URL)
	case doc.page != nil && !doc.page.NoFollow(j.visit.client.UserAgent()):
		links = doc.page.Links(doc.rendered)
	}
	for _, link := range links {
		if rest, ok := strings.CutPrefix(link.Path, doc.prefix+"/"); ok && doc.prefix != "" && link.Host == doc.URL.Host {
			link.Path, link.RawPath = "/"+rest, ""
		}
		if link, onSite := j.visit.site.Published(link); onSite && address.Within(j.walk.within, link) {
			j.links = append(j.links, link)
		}
	}
}

func markdownLinks(md string, base *url.URL) []*url.URL {
	if markdown.Check(md) != nil {
		return nil // it would take too long; the extract stage refuses such a body, and says why
	}
	var links []*url.URL
	root := goldmark.DefaultParser().Parse(text.NewReader([]byte(md)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the function never fails
		if link, ok := node.(*ast.Link); ok && entering {
			if target, err := address.Resolve(base, string(link.Destination)); err == nil && !address.IsAsset(target) {
				target.Fragment = ""
				links = append(links, address.Clean(target))
			}
		}
		return ast.WalkContinue, nil
	})
	return links
}
