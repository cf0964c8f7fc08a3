package serve

import (
	_ "embed"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/pkg/config"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// mostVersions is how many versions keep their converted pages.
const mostVersions = 32

// A host serves the projects of [Versions].
type host struct {
	*Server
	sites recent[*site]

	mu      sync.Mutex
	pace    pacer
	catalog *catalog
}

func newHost(s *Server) *host { return &host{Server: s, sites: recent[*site]{most: mostVersions}} }

func (h *host) currentCatalog() *catalog {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.pace.look(func() {
		if projects := h.readProjects(); h.catalog == nil || !reflect.DeepEqual(projects, h.catalog.projects) {
			h.catalog = &catalog{projects: projects, answers: recent[func() (*answer, error)]{most: 2 * mostOrigins}}
		}
	})
	return h.catalog
}

// ownFiles are the names at the root that a file in the folder may take.
var ownFiles = []string{output.IndexName, output.RobotsName, output.SitemapName, "favicon.ico"}

func (h *host) serve(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path[1:]
	if rest, ok := strings.CutPrefix(name, staticPrefix); ok {
		h.serveStatic(w, r, rest)
		return
	}
	if slices.Contains(ownFiles, name) && h.serveOwnFile(w, r, name) {
		return
	}
	switch route := strings.TrimSuffix(name, "/"); {
	case name == "":
		h.serveHome(w, r)
	case name == output.RobotsName:
		robots(h.address.originFor(w, r), h.address).ServeHTTP(w, r)
	case name == output.IndexName:
		h.serveMade(w, r, name, h.index)
	case name == output.SitemapName:
		h.serveMade(w, r, name, h.sitemap)
	case name == openAPIName:
		h.serveOpenAPI(w, r)
	case route == "api/projects":
		serveJSON(w, r, h.currentCatalog().projects)
	case strings.HasPrefix(route, "api/projects/"):
		h.serveVersionList(w, r, strings.TrimPrefix(route, "api/projects/"))
	default:
		h.serveReadable(w, r, name)
	}
}

func (h *host) serveOwnFile(w http.ResponseWriter, r *http.Request, name string) bool {
	files := h.open(".")
	defer files.close()
	found := files.has(name)
	if found {
		files.serve(w, r, name, nil)
	}
	return found
}

// serveMade answers with a file that is made once for each catalog and origin.
func (h *host) serveMade(w http.ResponseWriter, r *http.Request, name string, build func(*catalog, string) (*answer, error)) {
	catalog, origin := h.currentCatalog(), h.address.originFor(w, r)
	made, err := catalog.answers.get(origin+"/"+name, func() func() (*answer, error) {
		return sync.OnceValues(func() (*answer, error) {
			made, err := build(catalog, origin)
			if err != nil {
				h.warn(fault.Warning{Message: name + ": " + err.Error()})
			}
			return made, err
		})
	})()
	if err != nil {
		fail(w, err)
		return
	}
	made.ServeHTTP(w, r)
}

// A location is PROJECT/VERSION/PAGE, in either kind of address.
type location struct {
	project
	version, page string // version may be "latest"
}

func (h *host) locate(name string) (location, bool) {
	parts := append(strings.SplitN(name, "/", 3), "", "")
	p, known := h.currentCatalog().find(parts[0])
	at := location{p, parts[1], parts[2]}
	return at, known && (at.version == latest || slices.Contains(p.Versions, at.version))
}

func (l location) name() string { return l.Name + "/" + l.version + "/" + l.page }

// pinned puts the newest version in place of "latest".
func (l location) pinned() location {
	if l.version == latest {
		l.version = l.Latest
	}
	return l
}

func (h *host) serveStatic(w http.ResponseWriter, r *http.Request, name string) {
	switch at, ok := h.locate(name); {
	case !ok:
		http.NotFound(w, r)
	case at.version == latest:
		redirect(w, r, h.address.path(staticPrefix+at.pinned().name()), http.StatusTemporaryRedirect)
	case at.name() != name:
		redirect(w, r, h.address.path(staticPrefix+at.name()), http.StatusMovedPermanently)
	default:
		h.siteOf(at).serve(w, r, at.page)
	}
}

// siteOf gives a version what the configuration says about reading pages, and
// nothing that it says about the host.
func (h *host) siteOf(at location) *site {
	folder := path.Join(at.Name, at.version)
	return h.sites.get(folder, func() *site {
		c := config.Config{Crawl: h.opts.Config.Crawl, Output: h.opts.Config.Output}
		c.Crawl.URLs, c.Crawl.SkipFull = nil, false
		c.Crawl.IgnoreRobots = true // only the host's counts, and a version's own is far below the root
		s := h.newSite(folder, c)
		s.title, s.address.base = at.DisplayName+" "+at.version, h.address.path(staticPrefix+folder+"/")
		return s
	})
}

func (h *host) serveVersionList(w http.ResponseWriter, r *http.Request, route string) {
	name, isList := strings.CutSuffix(route, "/versions")
	if p, known := h.currentCatalog().find(name); known && isList {
		serveJSON(w, r, p.Versions)
		return
	}
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(http.StatusNotFound)
	_, _ = io.WriteString(w, `{"error":"not found"}`+"\n") // the client has gone
}

func serveJSON(w http.ResponseWriter, r *http.Request, value any) {
	text, err := json.Marshal(value)
	if err != nil {
		fail(w, err)
		return
	}
	newAnswer(jsonType, string(text)+"\n").ServeHTTP(w, r)
}

const openAPIName = "openapi.json"

//go:embed openapi.json
var openAPI string

func (h *host) serveOpenAPI(w http.ResponseWriter, r *http.Request) {
	server, _ := json.Marshal(strings.TrimSuffix(h.address.originFor(w, r)+h.address.base, "/")) // a string cannot fail
	newAnswer(jsonType, strings.Replace(openAPI, `"url": "/"`, `"url": `+string(server), 1)).ServeHTTP(w, r)
}
