package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// ErrNoCache is the cause of the error for a cache that cannot be used. No record has then been read.
var ErrNoCache = errors.New("cannot keep the index")

// An Entry is the place of one index in a cache, which any number of processes may share.
type Entry struct{ path string }

// EntryIn takes a key that can be a file's name.
func EntryIn(dir, key string) (Entry, error) {
	path, err := filepath.Abs(filepath.Join(dir, "search", key+".db"))
	return Entry{path}, err
}

// label ties an index to the state of its source, and to the date of its own
// file: whatever writes to that later changes the date, and so shows the damage.
func label(stamp string, written time.Time) string {
	return fmt.Sprintf("%d %s %d", format, stamp, written.Unix())
}

// Open returns the index that was built for a stamp, or nil if there is no sound one.
func (e Entry) Open(stamp string) *Index {
	info, err := os.Stat(e.path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	ix, err := open(e.path)
	if err != nil {
		return nil
	}
	if ix.label != label(stamp, info.ModTime()) {
		_ = ix.Close() // it was only read
		return nil
	}
	return ix
}

// Build replaces the index, and leaves the old one if that fails. It waits for another
// process that is doing so, and unless it is forced, takes that one's result.
func (e Entry) Build(ctx context.Context, stamp string, records stream.Seq, force bool) (*Index, error) {
	const retry = 20 * time.Millisecond
	lock := flock.New(strings.TrimSuffix(e.path, ".db") + ".lock")
	err := os.MkdirAll(filepath.Dir(e.path), 0o700) // the pages may be behind a login
	if err == nil {
		_, err = lock.TryLockContext(ctx, retry)
	}
	if err != nil {
		return nil, noCache(ctx, err)
	}
	defer lock.Close()
	if !force {
		if ix := e.Open(stamp); ix != nil {
			return ix, nil
		}
	}
	temp := e.path + ".new" // only the holder of the lock uses it, so a killed build leaves at most one
	if err := os.Remove(temp); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, noCache(ctx, err)
	}
	file, err := os.OpenFile(temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, noCache(ctx, err)
	}
	defer os.Remove(temp)
	// Some file systems keep only even seconds.
	written := time.Now().Add(-2 * time.Second).Truncate(2 * time.Second)
	ix, err := build(ctx, temp, label(stamp, written), records)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	err = errors.Join(ix.Close(), file.Sync(), file.Close(), os.Chtimes(temp, written, written))
	if err == nil {
		err = atomic.ReplaceFile(temp, e.path)
	}
	if err != nil {
		return nil, unwritable(err)
	}
	return open(e.path)
}

func noCache(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%w: %w", ErrNoCache, err)
}
