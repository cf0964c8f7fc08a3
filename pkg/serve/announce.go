package serve

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"

	nethtml "golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/output"
)

// Announce wraps an application whose shell, at /PROJECT/VERSION/PAGE, shows the
// page that is at /static/projects/PROJECT/VERSION/PAGE. Each HTML answer at such
// an address gains a Link header that names the static one, and a <noscript>
// block that gives the rule and points at /llms.txt. The one at / gains the block.
//
// Put any compression outside it: a compressed answer gets only the header.
func Announce(shell http.Handler) http.Handler {
	at := siteAddress{base: "/"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		project, version, page := splitName(name)
		a := &announcer{ResponseWriter: w}
		switch {
		case name == "":
			a.block = noScript(at, "")
		case isServable(name) && (version == latest || address.IsRelease(version)):
			static := at.path(staticPrefix + project + "/" + version + "/" + page)
			a.link, a.block = alternate(static, "text/html"), noScript(at, static)
		default:
			shell.ServeHTTP(w, r)
			return
		}
		shell.ServeHTTP(a, r)
		a.finish(r)
	})
}

func alternate(target, mediaType string) string {
	return `<` + target + `>; rel="alternate"; type="` + mediaType + `"`
}

func describedBy(at siteAddress) string {
	return `<` + at.path(output.IndexName) + `>; rel="describedby"`
}

// noScript returns the block for a client that runs no script. Static may be empty.
func noScript(at siteAddress, static string) string {
	here := ""
	if static != "" {
		here = fmt.Sprintf(`This page is at <a href="%[1]s">%[1]s</a>. `, html.EscapeString(static))
	}
	return fmt.Sprintf(`<noscript><p>%[1]sTo read any page without a browser, `+
		`fetch <code>%[2]sstatic/projects/PROJECT/VERSION/PAGE</code> in place of `+
		`<code>%[2]sPROJECT/VERSION/PAGE</code>. <a href="%[2]sllms.txt">%[2]sllms.txt</a> `+
		`lists every project.</p></noscript>`,
		here, html.EscapeString(at.base))
}

// insertInBody puts markup after the page's <body> tag, or at its end if it has none.
func insertInBody(page []byte, markup string) []byte {
	tokens, at := nethtml.NewTokenizer(bytes.NewReader(page)), 0
	for {
		kind := tokens.Next()
		at += len(tokens.Raw())
		if kind == nethtml.ErrorToken {
			return append(page, markup...)
		}
		if name, _ := tokens.TagName(); kind == nethtml.StartTagToken && string(name) == "body" {
			return slices.Concat(page[:at], []byte(markup), page[at:])
		}
	}
}

// An announcer holds back an HTML answer to add to it, and passes any other on.
type announcer struct {
	http.ResponseWriter
	link, block string
	status      int  // as the handler gave it; 0 until then
	decided     bool // whether to hold the answer
	holding     bool
	page        bytes.Buffer
}

func (a *announcer) WriteHeader(status int) {
	switch {
	case status < http.StatusOK:
		a.ResponseWriter.WriteHeader(status)
	case a.status == 0:
		a.status = status
	}
}

func (a *announcer) Write(p []byte) (int, error) {
	a.decide(p)
	if a.holding {
		return a.page.Write(p)
	}
	return a.ResponseWriter.Write(p)
}

// decide waits for the first bytes, by which net/http too decides a missing type.
func (a *announcer) decide(first []byte) {
	if a.decided {
		return
	}
	a.decided, a.status = true, max(a.status, http.StatusOK)
	header := a.Header()
	contentType := cmp.Or(header.Get("Content-Type"), http.DetectContentType(first))
	isPage := a.status == http.StatusOK && strings.HasPrefix(contentType, "text/html")
	if a.link != "" && (isPage || a.status == http.StatusNotModified) {
		header.Add("Link", a.link)
	}
	a.holding = isPage && header.Get("Content-Encoding") == ""
	if !a.holding {
		a.ResponseWriter.WriteHeader(a.status)
	}
}

// Flush does nothing for a page that is being held.
func (a *announcer) Flush() {
	a.decide(nil)
	if !a.holding {
		_ = http.NewResponseController(a.ResponseWriter).Flush() // as http.Flusher, it has no way to say
	}
}

// Unwrap lets an http.ResponseController reach the connection.
func (a *announcer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func (a *announcer) finish(r *http.Request) {
	if a.status == 0 && !a.decided { // the handler took over the connection, or said nothing
		return
	}
	a.decide(nil)
	if !a.holding {
		return
	}
	header, page := a.Header(), insertInBody(a.page.Bytes(), a.block)
	header.Del("Accept-Ranges") // the handler's ranges are of the page without the block
	header.Set("Content-Length", strconv.Itoa(len(page)))
	if r.Method == http.MethodHead && a.page.Len() == 0 {
		header.Del("Content-Length")
		page = nil
	}
	a.ResponseWriter.WriteHeader(a.status)
	_, _ = a.ResponseWriter.Write(page) // the client has gone
}
