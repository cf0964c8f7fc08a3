package serve

import (
	_ "embed"
	"html/template"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/output"
)

//go:embed pages.html
var pagesHTML string

var pages = template.Must(template.New("pages").Parse(pagesHTML))

// A frame is what the pages for people have in common.
type frame struct {
	Title, Summary string
	Base           string
	NoScript       template.HTML
}

func (h *host) frame(static string) frame {
	block := template.HTML(noScript(h.address, static))
	return frame{Title: h.title(), Summary: h.opts.Config.Summary, Base: h.address.base, NoScript: block}
}

func (h *host) serveHome(w http.ResponseWriter, r *http.Request) {
	type entry struct{ Name, Version, Path string }
	type list struct {
		Title   string
		Entries []entry
	}
	var lists []list
	for _, category := range h.currentCatalog().categories() {
		l := list{Title: category.Title}
		for _, p := range category.Projects {
			l.Entries = append(l.Entries, entry{p.DisplayName, p.Latest, h.address.path(p.Name + "/" + latest + "/")})
		}
		lists = append(lists, l)
	}
	w.Header().Add("Link", describedBy(h.address))
	servePage(w, r, "home", struct {
		frame
		Lists []list
	}{h.frame(""), lists})
}

// serveReadable answers with the shell even for a page that is not there: a 404
// here means that the version is gone, and one in the frame that the page is.
func (h *host) serveReadable(w http.ResponseWriter, r *http.Request, name string) {
	at, ok := h.locate(name)
	static := h.address.path(staticPrefix + at.name())
	switch {
	case at.Name != "" && at.version == "":
		redirect(w, r, h.address.path(at.Name+"/"+latest+"/"), http.StatusTemporaryRedirect)
		return
	case !ok:
		http.NotFound(w, r)
		return
	case path.Ext(at.page) == ".md" || slices.Contains([]string{output.IndexName, output.FullName}, path.Base(at.page)):
		redirect(w, r, static, http.StatusTemporaryRedirect)
		return
	}
	w.Header().Add("Vary", "Accept")
	if wantsMarkdown(r) {
		redirect(w, r, static, http.StatusTemporaryRedirect)
		return
	}
	w.Header().Add("Link", alternate(static, "text/html"))
	source := h.address.path(staticPrefix + at.pinned().name())
	if r.URL.RawQuery != "" {
		source += "?" + r.URL.RawQuery
	}
	newestFirst := slices.Clone(at.Versions)
	slices.Reverse(newestFirst)
	servePage(w, r, "shell", struct {
		frame
		Project, Source, Version, Newest string
		Readable, Static                 string // the project's two addresses
		IsLatest                         bool
		Versions                         []string
	}{
		frame: h.frame(static), Project: at.DisplayName, Source: source,
		Version: at.pinned().version, Newest: at.Latest, IsLatest: at.version == latest, Versions: newestFirst,
		Readable: h.address.path(at.Name + "/"), Static: h.address.path(staticPrefix + at.Name + "/"),
	})
}

func servePage(w http.ResponseWriter, r *http.Request, name string, data any) {
	var page strings.Builder
	if err := pages.ExecuteTemplate(&page, name, data); err != nil {
		fail(w, err)
		return
	}
	newAnswer(htmlType, page.String()).ServeHTTP(w, r)
}
