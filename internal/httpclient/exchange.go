package httpclient

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
)

// exchange is one try: a request, and its whole body within the timeout.
func (c *Client) exchange(parent context.Context, request Request, stored *Response) (*Response, error) {
	ctx, cancel := context.WithTimeout(parent, c.opts.Timeout)
	defer cancel()
	response, err := c.send(ctx, request, stored)
	if err != nil && parent.Err() == nil && ctx.Err() != nil {
		return nil, fmt.Errorf("timeout: no whole answer within %v", c.opts.Timeout)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // callers name the URL themselves
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("the server closed the connection early (%w)", err)
	}
	return response, err
}

func (c *Client) send(ctx context.Context, request Request, stored *Response) (*Response, error) {
	target := *request.URL
	target.User = nil
	method := cmp.Or(request.Method, http.MethodGet)
	out, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(request.Body))
	if err != nil {
		return nil, err
	}
	c.setHeaders(out, request, stored)
	in, public, err := c.route(out, request.Learned && !c.opts.AllowPrivate)
	if err != nil {
		return nil, err
	}
	defer in.Body.Close()
	response := &Response{URL: &target, Status: in.StatusCode, Header: in.Header, Public: public}
	if !response.OK() || !request.wantsBody(response) {
		// Reading a short body to its end keeps the connection; a long one is not worth it.
		const worthDraining = 64 << 10
		if in.ContentLength >= 0 && in.ContentLength <= worthDraining {
			_, _ = io.Copy(io.Discard, in.Body)
		}
		response.unread = response.OK()
		return response, nil
	}
	if request.Truncate {
		response.Body, err = io.ReadAll(io.LimitReader(in.Body, request.Limit))
	} else if method != http.MethodHead {
		response.Body, err = ReadAll(in.Body, in.ContentLength, request.Limit)
	}
	return response, err
}

func (c *Client) setHeaders(out *http.Request, request Request, stored *Response) {
	out.Header.Set("User-Agent", c.opts.UserAgent)
	out.Header.Set("Accept", cmp.Or(request.Accept, "*/*"))
	maps.Copy(out.Header, request.Header)
	if c.isHome(out.URL) {
		for name, values := range c.opts.Header {
			out.Header[http.CanonicalHeaderKey(name)] = values
		}
		out.Host = cmp.Or(out.Header.Get("Host"), out.Host)
		out.Header.Del("Accept-Encoding") // the transport decodes only what it asked for itself
	}
	if stored != nil && stored.OK() {
		conditions := map[string]string{"Etag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
		for validator, condition := range conditions {
			if value := stored.Header.Get(validator); value != "" {
				out.Header.Set(condition, value)
			}
		}
	}
}

// ReadAll reads at most limit bytes, and fails with ErrTooLarge if there are
// more. The size is what the source announces, or -1.
func ReadAll(from io.Reader, size, limit int64) ([]byte, error) {
	if size > limit {
		return nil, tooLarge(limit)
	}
	body := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
	_, err := body.ReadFrom(io.LimitReader(from, limit+1))
	if err == nil && int64(body.Len()) > limit {
		err = tooLarge(limit)
	}
	return body.Bytes(), err
}

func tooLarge(limit int64) error {
	if limit%(1<<20) == 0 {
		return fmt.Errorf("%w: over %d MiB", ErrTooLarge, limit>>20)
	}
	return fmt.Errorf("%w: over %d bytes", ErrTooLarge, limit)
}
