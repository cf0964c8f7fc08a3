package outdir

import (
	"io/fs"
	"os"
	"strings"
)

// Wrote reports whether a file of a folder is as some earlier build wrote it, under any index's name.
func Wrote(dir, name string) bool { return Written(dir, name)[name] }

// Written is [Wrote] for many names. The result holds those for which it is true.
func Written(dir string, names ...string) map[string]bool {
	written := map[string]bool{}
	const suffix = "-manifest.json"
	manifests, _ := fs.Glob(os.DirFS(dir), ".*"+suffix) // the pattern is valid
	for _, manifest := range manifests {
		folder, err := Inspect(dir, strings.TrimSuffix(manifest[1:], suffix)+".txt")
		if err != nil {
			continue // the build that writes there will say what is wrong
		}
		for _, name := range names {
			if (folder.manifest.Files[name] != "" || folder.manifest.Pending[name] != "") && folder.owns(name) {
				written[name] = true
			}
		}
		folder.Close()
	}
	return written
}
