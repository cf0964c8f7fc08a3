package fetch

import (
	"context"
	"net/url"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/httpclient"
)

// collectCookies asks for a home page that hands out cookies before any other
// page, as a visitor would. Those that the first stage got are not in the stream.
func (v *visit) collectCookies(ctx context.Context) {
	home, err := address.Parse(v.record.Home.URL)
	if !v.record.Home.SetsCookies || err != nil {
		return
	}
	for _, start := range []*url.URL{v.site.Root, home} {
		if !v.client.HasCookies(v.site.ReadAt(home)) {
			v.visitQuietly(ctx, httpclient.Request{URL: start})
		}
	}
}

// visitQuietly asks for an address that is no page of the stream, through redirects
// that stay on the site and that robots.txt allows. It returns nil for any failure.
func (v *visit) visitQuietly(ctx context.Context, request httpclient.Request) *httpclient.Response {
	request.Accept, request.Wants = httpclient.AcceptHTML, mayBeText
	get := func(hop httpclient.Request) (*httpclient.Response, error) {
		published, onSite := v.site.Published(hop.URL)
		if !onSite {
			return nil, errForbidden
		}
		if rule, err := v.blockingRule(ctx, v.robots, published); err != nil || rule != "" {
			return nil, errForbidden
		}
		hop.URL = published
		return v.site.Get(ctx, v.client, hop)
	}
	response, _ := httpclient.FollowWith(request, httpclient.MaxRedirects, get)
	return response
}
