// Package mdsource reads the Markdown from which a site is built, and gives it as a reader of the site would get it.
//
// [Folder.Open] finds the generator, the pages that it would publish, and their order. [Folder.Text] then gives each
// as plain Markdown. The mechanisms are general: how each generator spells them is a [profile.Dialect].
package mdsource

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A Folder is a folder of sources. The caller sets the first group of fields, and Open the second.
type Folder struct {
	Dir  string   // absolute
	Root *url.URL // where it is published
	Now  time.Time
	Read func(dir, name string) (string, error) // gives text with line feeds, and follows no link out of dir
	Warn fault.WarnFunc
	// IsDocsify leaves the links to the fetch stage, which reads them by that site's settings.
	IsDocsify bool

	Pages             []*Page
	Home              *Page            // nil if no page is at the root
	Contents          []markdown.Entry // the author's table of contents, if any; a target is a page's address
	Name, Description string
	Generator         string // what builds the site, for a message; "" if the files may be published as they are

	project
	routes     map[string]*Page  // by file, and by routeOf
	subfolders map[string]Fields // by path: the position of each, and the front matter that it passes down

	pageCascades map[string][]cascade // by the path of the folder or the file that they are for
}

// A Page is one file of the folder.
type Page struct {
	File     string   // beneath the folder, with slashes
	URL      *url.URL // of its twin
	Withheld string   // why it is not published, or ""
	IsMenu   bool

	front     Fields
	route     string
	omissions map[string][]omission // by kind, once its text has been asked for
}

// Open takes the folder's Markdown files, in the order of their names.
func (f *Folder) Open(ctx context.Context, files []string) error {
	if err := f.findProject(); err != nil {
		return fault.New(fault.Input, "cannot tell which pages are published: %w", err)
	}
	f.Generator, f.subfolders, f.pageCascades = f.dialect.Name, map[string]Fields{}, map[string][]cascade{}
	f.Name = f.settings.Get("site_name", "book.title", "title", "integrations.title", "name")
	f.Description = f.settings.Get("site_description", "book.description", "description", "tagline",
		"integrations.description")
	taken := map[string]bool{}
	for _, file := range files {
		taken[file] = true
	}
	for _, file := range files {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		name, base := file, path.Base(file)
		if base == "_index.md" || path.Ext(file) == ".mdx" {
			f.Generator = cmp.Or(f.Generator, "a site generator")
		}
		if twin := f.twinName(file); f.Generator != "" && !taken[twin] {
			name, taken[twin] = twin, true
		}
		f.add(file, name)
	}
	f.addRoutes()
	f.sortPages()
	f.withhold(f.readContents())
	f.addRoutes() // now that it is known which pages are published
	root := routeOf(beneath(f.Dir, f.menuRoot()))
	if page := f.routes[root]; page != nil && (page.route == root || page.front.Get("slug", "permalink") == "/") {
		f.Home = page
	}
	return nil
}

// twinName returns the path of the twin of a generator's source.
func (f *Folder) twinName(file string) string {
	name := address.TrimEnding(path.Base(file))
	if name == "_index" || name == f.dialect.Index {
		name = "index"
	}
	return path.Join(path.Dir(file), name+".md")
}

// add takes a file for a page, unless it is a twin that a build of this site wrote.
func (f *Folder) add(file, twin string) {
	text, _ := f.Read(f.Dir, file) // Text says why not
	if strings.HasPrefix(llmsfile.ReadTwin(text).Index, f.Root.String()) {
		return
	}
	page := &Page{File: file, URL: f.Root.ResolveReference(&url.URL{Path: "./" + twin}), route: routeOf(twin)}
	page.IsMenu = slices.Contains([]string{summaryName, Sidebar, Navbar}, path.Base(file))
	frontMatter, text := splitFrontMatter(text)
	page.front = readFields(frontMatter)
	if strings.Contains(text, "noindex") && noindexInHead.MatchString(text) {
		page.front["robots"] = []string{"noindex"}
	}
	f.readSubfolders(page)
	f.readCascades(page, frontMatter)
	f.Pages = append(f.Pages, page)
}
