// Package serve publishes a site to agents over HTTP, with no build step.
// docs/serving.md lists every address.
//
// [Dir] serves one built site, and [Versions] a folder of projects and their
// versions. For a program with content of its own, [Document] and [Text] serve
// one file, and [Announce] points from an application's shell to its pages.
package serve

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/llmspipe/llmspipe/internal/lookup"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// Options says how a folder is served. The zero value gives the defaults.
type Options struct {
	// Config names the site, and says which pages are listed and how. Its Site
	// is the address that the files link to, base path included; if that is
	// empty, each request's own origin is used.
	Config config.Config

	// HTMLPointer adds a hidden line that names llms.txt to each HTML page, for
	// agents that see no headers. Otherwise pages are served byte for byte.
	HTMLPointer bool

	// Search, if it is search.Engine(), adds GET /-/search and POST /mcp.
	Search lookup.Engine

	// Warn hears of problems and Converted of each pass over a folder's pages.
	// They are called one at a time, and may be nil.
	Warn      fault.WarnFunc
	Converted func(dir string, pages int)
}

// A Server is an http.Handler for a folder. It expects paths beneath the site's
// root: mount it under a base path with http.StripPrefix.
type Server struct {
	dir     string
	opts    Options
	address siteAddress
	route   http.HandlerFunc
	content searchable

	ctx       context.Context // of the conversions, which outlive the request that starts one
	stop      context.CancelFunc
	turn      chan struct{} // held by the one conversion that may run; each uses every core
	reporting sync.Mutex
}

// Dir returns a server for the built site in dir. It answers for llms.txt,
// llms-full.txt, robots.txt, sitemap.xml and each page's Markdown twin from what
// the folder holds at the time, unless the folder has a file of that name.
//
// It starts to convert the pages at once. Close it when done.
func Dir(dir string, opts Options) (*Server, error) {
	s, err := newServer(dir, opts)
	if err != nil {
		return nil, err
	}
	site := s.newSite(".", opts.Config)
	s.route = func(w http.ResponseWriter, r *http.Request) { site.serve(w, r, r.URL.Path[1:]) }
	s.content = site
	go func() { _, _ = site.current(s.ctx) }() // a failure is reported, and met again by the first request
	return s, nil
}

// Versions returns a server for dir/PROJECT/VERSION/…, in which a version
// appears as soon as it is copied there. Close it when done.
func Versions(dir string, opts Options) (*Server, error) {
	s, err := newServer(dir, opts)
	if err != nil {
		return nil, err
	}
	host := newHost(s)
	s.route, s.content = host.serve, host
	return s, nil
}

func newServer(dir string, opts Options) (*Server, error) {
	published, err := parseAddress(opts.Config.Site)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err == nil {
		root.Close()
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, fault.New(fault.Input, "%w", err).WithHint("name the folder that the site was built into")
	}
	s := &Server{dir: dir, opts: opts, address: published, turn: make(chan struct{}, 1)}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s, nil
}

// BasePath returns the escaped path of the site's address, with a slash at both ends.
func (s *Server) BasePath() string { return s.address.base }

// Close ends any conversion and waits for it. Requests that need one then fail.
func (s *Server) Close() error {
	s.stop()
	s.turn <- struct{}{}
	<-s.turn
	return nil
}

// takeTurn waits until no other conversion or indexing runs. Unless it fails, call endTurn.
func (s *Server) takeTurn() error {
	select {
	case s.turn <- struct{}{}:
	case <-s.ctx.Done():
		return s.ctx.Err()
	}
	if err := s.ctx.Err(); err != nil {
		s.endTurn()
		return err
	}
	return nil
}

func (s *Server) endTurn() { <-s.turn }

var slashes = regexp.MustCompile(`/+`)

// ServeHTTP answers GET and HEAD, and POST for MCP.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if s.serveSearch(w, r) {
		return
	}
	switch {
	case !isRead(r):
		refuseMethod(w)
	case r.URL.Path == "": // all of it was the prefix
		redirect(w, r, s.address.path(""), http.StatusMovedPermanently)
	case r.URL.Path[0] != '/' || strings.Contains(r.URL.Path, "//"): // a prefix took the slash, or a client added one
		cleaned := r.Clone(r.Context())
		cleaned.URL.Path = slashes.ReplaceAllString("/"+r.URL.Path, "/")
		s.ServeHTTP(w, cleaned)
	case !isServable(r.URL.Path[1:]):
		http.NotFound(w, r)
	default:
		s.route(w, r)
	}
}

func (s *Server) warn(warning fault.Warning) {
	s.reporting.Lock()
	defer s.reporting.Unlock()
	s.opts.Warn.Send(warning.Hint, "%s", warning.Message)
}

func (s *Server) converted(dir string, pages int) {
	s.reporting.Lock()
	defer s.reporting.Unlock()
	if s.opts.Converted != nil {
		s.opts.Converted(dir, pages)
	}
}
