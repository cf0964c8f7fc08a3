package outdir

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
)

// A File is one file to put in place.
type File struct {
	Name  string // with slashes
	Kind  string // what it is for, in the caller's words
	Write func(io.Writer) error

	// AtRoot marks the files that are the point of the build. They replace any
	// plain file, and are flushed to the disk first.
	AtRoot bool

	// Shared marks a file that is the owner's, with something of ours added. It
	// replaces any plain file, is in no manifest, and is never removed.
	Shared bool
}

// Replace puts files in place, in their order, once all are complete and approve has accepted their
// sizes. It removes those that an earlier build wrote and that are no longer among them, and returns
// their names. A file that is right already is left alone. After an error the folder is as it was.
//
// The end of ctx stops it only until the first file is moved. Call it once.
func (f *Folder) Replace(ctx context.Context, files []File, approve func(sizes []int64) error) ([]string, error) {
	for _, file := range files {
		if !file.AtRoot && !file.Shared && f.Foreign(file.Name) {
			return nil, failure("write", f.Path(file.Name), errors.New("something that we did not write is in the way"))
		}
	}
	t := f.begin()
	defer t.close()
	changes, err := t.stageAll(ctx, files...)
	if err != nil {
		return nil, err
	}
	var sizes []int64
	for _, c := range changes {
		sizes = append(sizes, c.size)
	}
	if err := approve(sizes); err != nil {
		return nil, err
	}
	removed := f.Stale(files)
	if changes, err = t.withManifests(ctx, files, changes, removed); err != nil {
		return nil, err
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	if err := t.commit(changes); err != nil {
		return nil, err
	}
	return removed, nil
}

// withManifests completes the changes of some files with the removals, and puts a manifest before and after them.
// The first counts both the old files and the new ones as ours, in case the build is killed halfway.
func (t *transaction) withManifests(ctx context.Context, files []File, changes []change, removed []string) (
	[]change, error,
) {
	last := t.manifest
	last.Files, last.Pending, last.Adopted = map[string]string{}, nil, nil
	for i, file := range files {
		if file.Name == last.indexName {
			var text strings.Builder
			if err := file.Write(&text); err != nil {
				return nil, err
			}
			last.Index = strings.Split(text.String(), "\n")
		}
		if file.Name == last.indexName || !file.AtRoot && !file.Shared {
			last.Files[file.Name] = changes[i].sum
		}
	}
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.isNeedless })
	for _, name := range removed {
		changes = append(changes, change{name: name, existed: true})
	}
	if len(changes) == 0 {
		return t.stageAll(ctx, last.file())
	}
	first := t.manifest
	first.Files, first.Pending = map[string]string{}, last.Files
	for _, name := range t.Stale(nil) {
		first.Files[name] = t.stateOf(name).sum
	}
	manifests, err := t.stageAll(ctx, first.file(), last.file())
	before, after := manifests[:1], manifests[1:]
	if after[0].isNeedless { // the one in place lists the new files already
		return changes, err
	}
	after[0].existed = true // it replaces the first
	return slices.Concat(before, changes, after), err
}
