package profile

import (
	"regexp"
	"strings"
)

// A Tree says how the paths of a generator's pages show what lies in what. A page
// belongs to the nearest folder above it that has a head: one of Heads, or the folder's own page.
type Tree struct {
	// Heads name the files that head their folder, the innermost kind first. Two of
	// one kind do not nest: the package java.util.zip is no part of java.util.
	Heads []string
	// Separator joins the names of folders that are namespaces, as "." or "::". The paths
	// are then all of the tree. With none, they place only the pages that name no parent.
	Separator string
	// InTitles says that the titles are the tree, and the paths are not: Json.Array.new lies in Json.Array.
	InTitles bool
	// Shards is a regular expression for folders that only spread the files out, with a final slash.
	Shards string
}

// WithoutShards takes the folders that mean nothing out of a path.
func (p *Profile) WithoutShards(path string) string {
	if shards := p.load().shards; shards != nil {
		return strings.TrimPrefix(shards.ReplaceAllString(path, "/"), "/")
	}
	return path
}

func (t *Tree) compileShards() *regexp.Regexp {
	if t == nil || t.Shards == "" {
		return nil
	}
	return regexp.MustCompile(`(?:^|/)` + t.Shards)
}
