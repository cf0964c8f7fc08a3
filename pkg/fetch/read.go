package fetch

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"path/filepath"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/origin"
	"github.com/llmspipe/llmspipe/internal/scope"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const acceptMarkdown = "text/markdown,text/html;q=0.9,application/xhtml+xml;q=0.8,*/*;q=0.5"

// read gives the record its body, or makes it a skip. It follows redirects of
// every kind: by HTTP, by a meta refresh, and by a script.
func (j *job) read(ctx context.Context) error {
	v := j.visit
	if j.listed = j.record; hasText(j.listed) {
		j.collectLinks(j.newDocument(j.fromRecord()))
		return nil
	}
	own, learned := address.Key(j.url), false
	for hop := 0; hop <= httpclient.MaxRedirects; hop++ {
		if v.pages.isDelivered(address.Key(j.url)) { // by way of an earlier page's redirect
			j.skipAsDuplicate()
			return nil
		}
		response, err := j.request(ctx, learned)
		if err != nil {
			return j.fail(ctx, err)
		}
		learned = learned || response.Public
		next := response.Redirect()
		if next == nil {
			next, err = j.take(ctx, response)
		}
		if err != nil || next == nil {
			return j.fail(ctx, err)
		}
		if j.record = j.listed; !j.mayGo(ctx, next, own, learned) {
			return context.Cause(ctx)
		}
		j.record = j.listed.WithText(stream.URL, j.url.String()).WithText(stream.Source, "").
			WithText(stream.Body, "").WithBool(stream.Probed, false)
	}
	j.record = j.listed
	return j.fail(ctx, httpclient.TooManyRedirects(httpclient.MaxRedirects))
}

// hasText reports whether a page needs no request.
func hasText(page stream.Record) bool {
	return (page.Has(stream.Body) || page.Has(stream.Markdown)) && !page.Bool(stream.Probed)
}

// fail makes a skip of an error that is about this page, and returns any other.
func (j *job) fail(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	reason := origin.Reason(ctx, err)
	switch reason {
	case "":
		return err
	case stream.ReasonTooLarge:
		return j.skip(reason, err.Error()+" (--max-body)")
	default:
		return j.skip(reason, err.Error())
	}
}

// mayGo moves the job to the target of a redirect, or makes it a skip.
func (j *job) mayGo(ctx context.Context, next *url.URL, own string, learned bool) bool {
	v := j.visit
	next, onSite := v.site.Published(address.Clean(next))
	if next.Fragment == "" && address.IsRoute(j.url.Fragment) {
		next.Fragment = j.url.Fragment
	}
	stop := func(reason stream.Reason, why string) bool {
		j.record = j.record.Skip(stageName, reason, "redirects to "+next.String()+why)
		return false
	}
	if !onSite || j.found && address.Origin(next) != address.Origin(j.walk.within) {
		return stop(stream.ReasonOffSite, "")
	}
	if key := address.Key(next); key != own && v.pages.isAmong(key, j.horizon) {
		return stop(stream.ReasonDuplicate, "")
	}
	if j.hidden = scope.Excluded(v.record.Scope, next); j.hidden != "" && (j.walk == nil || j.found) {
		return stop(stream.ReasonExcluded, ", which "+j.hidden)
	}
	j.abroad = j.abroad || learned && address.Origin(next) != address.Origin(j.url)
	if rule, err := j.forbids(ctx, next); errors.Is(err, httpclient.ErrPrivate) {
		return stop(stream.ReasonPrivate, ": "+err.Error())
	} else if err != nil {
		return stop(stream.ReasonNetwork, ": "+err.Error())
	} else if rule != "" {
		return stop(stream.ReasonRobots, ": "+rule)
	}
	j.url = next
	return true
}

// forbids is the visit's, with the guard that the job's redirects call for.
func (j *job) forbids(ctx context.Context, page *url.URL) (string, error) {
	if j.abroad {
		return j.visit.forbidsBy(ctx, j.visit.abroad, page)
	}
	return j.visit.forbids(ctx, page)
}

// request asks for the page where its record says that it is.
func (j *job) request(ctx context.Context, learned bool) (*httpclient.Response, error) {
	v := j.visit
	if j.record.Bool(stream.Probed) && j.record.Has(stream.Body) && !v.opts.PreferMarkdown {
		return j.fromRecord(), nil
	}
	request := httpclient.Request{URL: j.url, Accept: httpclient.AcceptHTML, Learned: learned, Wants: mayBeText}
	if v.opts.PreferMarkdown {
		request.Accept = acceptMarkdown
	}
	source := j.record.Text(stream.Source)
	if source == "" {
		return v.site.Get(ctx, v.client, request)
	}
	if address, err := address.Parse(source); err == nil {
		request.URL, request.Learned = address, v.site.Public
		return v.client.Do(ctx, request)
	}
	name := source
	if file, absolute := origin.FilePath(source); absolute {
		name, _ = filepath.Rel(v.site.Folder, file) // "" is not beneath it
	}
	return v.site.GetFile(filepath.ToSlash(name), j.url, v.client.MaxBody())
}

// fromRecord presents the text that a record already has as an answer.
func (j *job) fromRecord() *httpclient.Response {
	text, mediaType := j.record.Text(stream.Body), cmp.Or(j.record.Text(stream.ContentType), "text/html")
	if !j.record.Has(stream.Body) {
		text, mediaType = j.record.Text(stream.Markdown), "text/markdown"
	}
	return &httpclient.Response{
		URL: j.visit.site.ReadAt(j.url), Status: http.StatusOK, Body: []byte(text), Public: j.visit.site.Public,
		Header: http.Header{"Content-Type": {mediaType + "; charset=utf-8"}},
	}
}

// mayBeText spares the download of what its type shows to be no page.
func mayBeText(mediaType string) bool {
	return isText(mediaType) || mediaType == "" || mediaType == "application/octet-stream"
}

func isText(mediaType string) bool {
	return address.IsHTML(mediaType) || address.IsMarkdown(mediaType) || mediaType == "text/plain"
}
