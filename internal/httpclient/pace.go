package httpclient

import (
	"context"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A 429 spaces the host's requests by firstPenalty, and each further one
// doubles that. Every other answer takes a tenth off.
const (
	firstPenalty = 100 * time.Millisecond
	maxPenalty   = time.Second
)

// A pacer spaces the requests to one host.
type pacer struct {
	turn chan struct{} // held by the one request that is next

	mu      sync.Mutex
	limiter *rate.Limiter
	delay   time.Duration // asked for by the user or by robots.txt
	penalty time.Duration
	resume  time.Time // no request before this
}

// MaxCrawlDelay is the longest wait that a robots.txt can impose.
const MaxCrawlDelay = time.Minute

// SlowTo keeps the requests to u's host at least a Crawl-delay apart from now on.
func (c *Client) SlowTo(u *url.URL, delay time.Duration) {
	host := c.pacer(u)
	host.mu.Lock()
	defer host.mu.Unlock()
	host.delay = max(host.delay, min(delay, MaxCrawlDelay))
	host.adjust()
}

func (c *Client) pacer(u *url.URL) *pacer {
	known, ok := c.hosts.Load(u.Host)
	if !ok {
		known, _ = c.hosts.LoadOrStore(u.Host, &pacer{
			turn: make(chan struct{}, 1), delay: c.opts.Delay, limiter: rate.NewLimiter(rate.Every(c.opts.Delay), 1),
		})
	}
	return known.(*pacer)
}

// wait returns when a request may start. Requests queue up one at a time, so
// that a pause which begins meanwhile holds back all of them.
func (p *pacer) wait(ctx context.Context) error {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	for {
		if err := p.limiter.Wait(ctx); err != nil {
			return err
		}
		p.mu.Lock()
		pause := time.Until(p.resume)
		p.mu.Unlock()
		if pause <= 0 {
			return nil
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

func (p *pacer) noteAnswer(status int, retryAfter time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case status == http.StatusTooManyRequests:
		p.penalty = min(max(2*p.penalty, firstPenalty), maxPenalty)
		if resume := time.Now().Add(max(retryAfter, firstPenalty)); resume.After(p.resume) {
			p.resume = resume
		}
	case p.penalty > time.Millisecond:
		p.penalty -= p.penalty / 10
	default:
		p.penalty = 0
	}
	p.adjust()
}

func (p *pacer) adjust() {
	if limit := rate.Every(max(p.delay, p.penalty)); limit != p.limiter.Limit() {
		p.limiter.SetLimit(limit)
	}
}
