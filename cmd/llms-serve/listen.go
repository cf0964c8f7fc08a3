package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/llmspipe/llmspipe/internal/command"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/serve"
)

const (
	readTimeout = 10 * time.Second
	// writeTimeout covers the conversion of a large site and then a slow download.
	writeTimeout = 10 * time.Minute
	idleTimeout  = 2 * time.Minute
	maxHeader    = 64 << 10
	// grace is for the requests under way at a signal. It is less than package command allows.
	grace = 8 * time.Second
)

func listen(ctx context.Context, addr string) (net.Listener, error) {
	_, port, err := net.SplitHostPort(addr)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return nil, command.Usage("--addr must be HOST:PORT, not %q", addr).
			WithHint("give 127.0.0.1:8080 for this machine alone, or :8080 for all")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, fault.New(fault.Output, "%w", err).WithHint("choose another address with --addr; port 0 picks a free one")
	}
	return listener, nil
}

// answer serves until ctx ends.
func answer(ctx context.Context, env *command.Env, listener net.Listener, site *serve.Server) error {
	server := &http.Server{
		Handler:           underBase(site),
		ReadHeaderTimeout: readTimeout, ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       log.New(os.Stderr, "llms-serve: ", 0),
	}
	if env.Verbose {
		server.Handler = logged(env, server.Handler)
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fault.New(fault.Output, "%w", err)
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	err := server.Shutdown(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		env.Info("stopping with requests still under way")
		return server.Close()
	}
	return err
}

// reachable gives an address that a browser on this machine can open.
func reachable(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("127.0.0.1:%d", tcp.Port)
	}
	return addr.String()
}

// underBase serves the site beneath the path of --site, and also without that
// path, for a proxy that takes it off.
func underBase(site *serve.Server) http.Handler {
	base, _ := url.PathUnescape(strings.TrimSuffix(site.BasePath(), "/")) // BasePath is well-formed
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if base != "" && strings.HasPrefix(r.URL.Path+"/", base+"/") {
			r = r.Clone(r.Context())
			r.URL.Path, r.URL.RawPath = strings.TrimPrefix(r.URL.Path, base), ""
		}
		site.ServeHTTP(w, r)
	})
}

func logged(env *command.Env, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status := &statusWriter{w, http.StatusOK}
		next.ServeHTTP(status, r)
		env.Debug("%d %s %s", status.code, r.Method, r.URL.EscapedPath())
	})
}

type statusWriter struct {
	http.ResponseWriter
	code int
}

func (w *statusWriter) WriteHeader(code int) {
	w.code = code
	w.ResponseWriter.WriteHeader(code)
}
