package mdsource

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// withInherited returns a page's front matter, with all that the folders above it and the configuration pass down.
// Of each key, the nearest value counts.
func (f *Folder) withInherited(page *Page) Fields {
	const usualSize = 500 // of the text of one of Jekyll's defaults
	front := maps.Clone(page.front)
	front.inherit(f.cascadedTo(page, f.pageCascades[page.File]))
	for dir := page.File; dir != "."; {
		dir = path.Dir(dir)
		front.inherit(f.subfolders[dir])
		front.inherit(f.cascadedTo(page, f.pageCascades[dir]))
	}
	for _, entry := range slices.Backward(f.defaults) {
		if entry.covers(beneath(f.top, filepath.Join(f.Dir, page.File))) {
			front.inherit(fieldsOf(&entry.Values, usualSize))
		}
	}
	front.inherit(f.cascadedTo(page, f.cascades))
	return front
}

// readSubfolders reads the files in which Docusaurus and Material for MkDocs describe each folder above a page.
func (f *Folder) readSubfolders(page *Page) {
	for dir := path.Dir(page.File); f.subfolders[dir] == nil; dir = path.Dir(dir) {
		f.subfolders[dir] = Fields{}
		for _, name := range []string{"_category_.json", "_category_.yml", "_category_.yaml", ".meta.yml"} {
			if text, err := f.Read(f.Dir, path.Join(dir, name)); err == nil {
				f.subfolders[dir].inherit(readFields(text))
			}
		}
	}
}

// A frontDefault is an entry of Jekyll's defaults: front matter for the pages beneath a path, or of a collection.
type frontDefault struct {
	Scope  struct{ Path, Type string }
	Values yaml.Node
}

// byPrecedence sorts as Jekyll does: a longer path overrules a shorter one, and a scope with a type one without.
func byPrecedence(a, b frontDefault) int {
	return cmp.Or(len(a.Scope.Path)-len(b.Scope.Path), cmp.Compare(a.Scope.Type, b.Scope.Type))
}

// covers takes a file's path from the top of the project. A collection lies in the folder "_" and its name.
// The scope's path need only start the file's, so "staff" covers staff-only/pay.md too.
func (d frontDefault) covers(file string) bool {
	isOfType := d.Scope.Type == "" || strings.Contains("/"+file, "/_"+d.Scope.Type+"/") ||
		d.Scope.Type == "pages" && !strings.Contains("/"+file, "/_")
	return isOfType && ignoreRule([]string{"/" + strings.TrimRight(d.Scope.Path, "*") + "*"}, file) != ""
}
