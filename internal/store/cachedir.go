package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

// This file owns the layout of the folder that --cache names, and its pruning.

// The folders within it. A number is the version of the entries' format.
const (
	AnswersFolder  = "http-1"
	ResultsFolder  = "extract"
	ReadingsFolder = "group"
	DraftsFolder   = "render"
)

var entryName = regexp.MustCompile(`^[0-9a-f]{32}$`)

// MarkUsed keeps an entry from being pruned. A cache that is read-only cannot be pruned either.
func MarkUsed(entry string) { _ = os.Chtimes(entry, time.Time{}, time.Now()) }

// Prune deletes the entries that were last used before a time, and no other file.
func Prune(dir string, before time.Time) error {
	for _, folder := range []string{AnswersFolder, ResultsFolder, ReadingsFolder, DraftsFolder} {
		if err := prune(filepath.Join(dir, folder), before); err != nil {
			return fault.New(fault.Output, "cannot prune the cache: %w", err)
		}
	}
	return nil
}

func prune(folder string, before time.Time) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return unlessGone(err)
	}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !entryName.MatchString(entry.Name()) {
			continue
		}
		info, err := entry.Info()
		if err == nil && info.ModTime().Before(before) {
			err = os.Remove(filepath.Join(folder, entry.Name()))
		}
		if unlessGone(err) != nil {
			return err
		}
	}
	return nil
}

// unlessGone lets two runs prune at once.
func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
