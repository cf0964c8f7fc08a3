// Package web holds the options that all stages which speak HTTP have in common.
package web

import (
	"net/http"
	"time"

	"github.com/llmspipe/llmspipe/pkg/config"
)

// Options says how requests are made. The zero value gives the defaults.
type Options struct {
	// Client, if not nil, carries the requests. Redirects, retries and limits
	// are still handled here, one hop at a time.
	Client *http.Client

	UserAgent string        // the User-Agent header, whose first word is the robots.txt token; "llms-txt" if empty
	Timeout   time.Duration // for each try of a request, its body included; 15 seconds if zero
	Delay     time.Duration // the least time between two requests to a host
	Retries   int           // further tries after a passing failure; 3 if zero, none if negative
	MaxBody   int64         // bytes of a page after decompression; 32 MiB if zero

	// Charset names the encoding of pages that declare none and are not UTF-8; windows-1252 if empty.
	Charset string

	// Header goes to the origin that the user named, and to no other.
	Header http.Header

	// AllowPrivate lets a URL that was learned from a public host lead to a
	// private, loopback or link-local address.
	AllowPrivate bool

	CacheDir string // keeps bodies, to be revalidated; no cache if empty
	Offline  bool   // answer from CacheDir alone

	// TrustLastMod answers from CacheDir for a page whose date in the sitemap has not changed.
	TrustLastMod bool
}

// OptionsFrom returns the options that a configuration sets.
func OptionsFrom(c config.Config) Options {
	return Options{
		UserAgent: c.Crawl.UserAgent,
		Timeout:   c.Crawl.Timeout,
		Delay:     c.Crawl.Delay,
		MaxBody:   c.Crawl.MaxBody,
		Charset:   c.Crawl.Charset,
		CacheDir:  c.Crawl.Cache,

		TrustLastMod: c.Crawl.TrustLastMod,
	}
}
