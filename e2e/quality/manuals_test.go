package quality

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

const manualsFile = "manuals.tsv"

// A manual is a folder of HTML in one of Debian's packages.
type manual struct {
	name, debianPackage, folder string
}

func readManuals(t *testing.T) []manual {
	var manuals []manual
	for _, row := range readRows(t, manualsFile, 3) {
		manuals = append(manuals, manual{row[0], row[1], row[2]})
	}
	return manuals
}

var versionField = regexp.MustCompile(`(?m)^Version: (\S+)$`)

// unpack returns the manual's folder, from the version of its package that apt would install. The package is
// downloaded once, into the user's cache folder.
func (m manual) unpack(t *testing.T) (folder, version string) {
	description, err := exec.Command("apt-cache", "show", "--no-all-versions", m.debianPackage).CombinedOutput()
	field := versionField.FindSubmatch(description)
	if field == nil {
		t.Fatalf("apt does not know %s; this needs Debian 12, after apt-get update: %v\n%s",
			m.debianPackage, err, description)
	}
	version = string(field[1])

	cache, err := os.UserCacheDir()
	check(t, err)
	root := filepath.Join(cache, "llmspipe", "manuals", m.debianPackage+"_"+version)
	if _, err := os.Stat(root); err != nil {
		download(t, m.debianPackage+"="+version, root)
	}
	return filepath.Join(root, m.folder), version
}

// download unpacks a package beside root and then renames it, so that root is never half there.
func download(t *testing.T, debianPackage, root string) {
	check(t, os.MkdirAll(filepath.Dir(root), 0o755))
	work := root + ".partial"
	check(t, os.RemoveAll(work))
	check(t, os.Mkdir(work, 0o755))
	defer os.RemoveAll(work)
	run(t, work, "sh", "-c", `apt-get download -qq "$1" && dpkg -x ./*.deb files`, "sh", debianPackage)
	check(t, os.Rename(filepath.Join(work, "files"), root))
}

// run returns the output of a command that must succeed.
func run(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return stdout
}
