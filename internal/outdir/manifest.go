package outdir

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

const manifestVersion = 1

// A manifest gives the SHA-256 of each file that we wrote, the root files aside.
type manifest struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"`

	// Pending lists what a build is about to put in place, so that its files
	// are known for ours even if it is killed halfway.
	Pending map[string]string `json:"pending,omitempty"`

	name   string
	exists bool
}

// Each index has its own manifest, so that two can share a folder.
func (f *Folder) readManifest(index string) error {
	m := &f.manifest
	m.name = "." + strings.TrimSuffix(index, ".txt") + "-manifest.json"
	m.Files = map[string]string{}
	file, err := f.Read(m.name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	m.exists = true
	err = json.NewDecoder(file).Decode(m)
	switch {
	case m.Version > manifestVersion:
		return fault.New(fault.Output, "%s is version %d, and this release reads up to version %d",
			f.Path(m.name), m.Version, manifestVersion).
			WithHint("use the newer release that wrote it")
	case err == nil && (m.Version < 1 || m.Files == nil):
		err = errors.New(`it has no "version" or no "files"`)
	}
	if err != nil {
		return fault.New(fault.Output, "cannot read %s: %w", f.Path(m.name), err).
			WithHint("restore it or delete it; without it, no file that an earlier build wrote " +
				"is updated or removed, other than the two at the root")
	}
	return nil
}

func (f *Folder) owns(name string) bool {
	sum := f.stateOf(name).sum
	return sum != "" && (sum == f.manifest.Files[name] || sum == f.manifest.Pending[name])
}

// Owned returns the files in place that an earlier build wrote, in order.
func (f *Folder) Owned() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(f.manifest.Files)), maps.Keys(f.manifest.Pending))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !fs.ValidPath(name) || !f.owns(name) })
}

// Stale returns those of Owned that are not among files.
func (f *Folder) Stale(files []File) []string {
	wanted := make(map[string]bool, len(files))
	for _, file := range files {
		wanted[file.Name] = true
	}
	return slices.DeleteFunc(f.Owned(), func(name string) bool { return wanted[name] })
}

func (f *Folder) manifestFile(files, pending map[string]string) File {
	return File{Name: f.manifest.name, AtRoot: true, Write: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(manifest{Version: manifestVersion, Files: files, Pending: pending})
	}}
}
