package outdir

import (
	"io/fs"
	"os"
	"strings"
)

// Wrote reports whether a file of a folder is as some earlier build wrote it, under any index's name.
func Wrote(dir, name string) bool {
	const suffix = "-manifest.json"
	manifests, _ := fs.Glob(os.DirFS(dir), ".*"+suffix) // the pattern is valid
	for _, manifest := range manifests {
		folder, err := Inspect(dir, strings.TrimSuffix(manifest[1:], suffix)+".txt")
		if err != nil {
			continue // the build that writes there will say what is wrong
		}
		owned := folder.owns(name)
		folder.Close()
		if owned {
			return true
		}
	}
	return false
}
