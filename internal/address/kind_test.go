package address

import (
	"net/url"
	"testing"
)

func TestKindOf(t *testing.T) {
	for name, want := range map[string]Kind{
		"a.html": HTML, "/docs/A.HTM": HTML, "a.php": ServerPage, "a.html.md": Markdown, "llms.txt": Text,
		"sitemap.xml.gz": List, "package.json": Data, "logo.png": Asset,
		"node.js": Unknown, "a.html/": Unknown, "v1.2": Unknown, "": Unknown,
	} {
		if got := KindOf(name); got != want {
			t.Errorf("KindOf(%q) = %v, want %v", name, got, want)
		}
	}
	for mediaType, want := range map[string]Kind{
		"text/html; charset=utf-8": HTML, "application/xhtml+xml": HTML, "text/x-markdown": Markdown,
		"text/plain": Text, "image/png": Unknown, "": Unknown,
	} {
		if got := KindOfType(mediaType); got != want {
			t.Errorf("KindOfType(%q) = %v, want %v", mediaType, got, want)
		}
	}
}

func TestPagesNamedAfterFilesAreNoAssets(t *testing.T) {
	for path, want := range map[string]bool{
		"/a.pdf": true, "/feed.xml": true, "/LICENSE.txt": true,
		"/node.js": false, "/package.json": false, "/compose.yaml": false, "/a.md": false,
	} {
		if got := IsAsset(&url.URL{Path: path}); got != want {
			t.Errorf("IsAsset(%q) = %v", path, got)
		}
	}
}

func TestTrimming(t *testing.T) {
	for _, test := range []struct{ path, noIndex, noEnding, place string }{
		{"/a/index.html", "/a/", "/a/index", "/a"},
		{"index.htm", "", "index", ""},
		{"/a/genindex.html", "/a/genindex.html", "/a/genindex", "/a/genindex"},
		{"/a/index.php", "/a/index.php", "/a/index", "/a"},
		{"/a.html.md", "/a.html.md", "/a.html", "/a.html.md"},
		{"/node.js/", "/node.js/", "/node.js/", "/node.js"},
	} {
		got := [3]string{TrimIndex(test.path), TrimEnding(test.path), Place(test.path)}
		if want := [3]string{test.noIndex, test.noEnding, test.place}; got != want {
			t.Errorf("%s: got %q, want %q", test.path, got, want)
		}
	}
}
