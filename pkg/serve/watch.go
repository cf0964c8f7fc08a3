package serve

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/llmspipe/llmspipe/internal/origin"
)

// A watch keeps a site's conversion in step with its folder.
type watch struct {
	busy    chan struct{} // held while the rest is used
	pace    pacer
	looked  time.Time // when the last look began
	stamp   uint64
	latest  *conversion // nil until it is made, or if that failed
	failure error
	failed  time.Time
}

const (
	// settle is longer than a tick of the clock that dates files, so that a
	// write after the conversion has read a file is sure to change its date.
	settle = 20 * time.Millisecond

	retryAfter = 5 * time.Second // a conversion that failed, perhaps for want of disk
)

// current returns the conversion of the folder as it is now. Requests that
// arrive while one is being made wait for it, so a burst costs only one.
func (s *site) current(ctx context.Context) (*conversion, error) {
	arrived := time.Now()
	select {
	case s.busy <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() { <-s.busy }()
	if !s.looked.After(arrived) {
		s.pace.look(func() {
			s.looked = time.Now()
			if stamp := s.stampOfFolder(); stamp != s.stamp {
				s.stamp, s.latest, s.failure = stamp, nil, nil
			}
		})
	}
	if s.latest == nil && (s.failure == nil || time.Since(s.failed) > retryAfter) {
		time.Sleep(settle)
		s.latest, s.failure = s.convert()
		s.failed = time.Now()
	}
	return s.latest, s.failure
}

// sources are the endings of the files that a conversion may read. A log file
// in the folder must not keep the server converting.
var sources = []string{".html", ".htm", ".xhtml", ".md", ".txt", ".xml", ".gz", ".inv", ".json"}

// stampOfFolder sums up the names, sizes and dates of the site's files.
func (s *site) stampOfFolder() uint64 {
	files := s.server.open(s.name)
	defer files.close()
	if files == nil {
		return 0
	}
	hash := fnv.New64a()
	_ = fs.WalkDir(files.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error { // it goes on after any error
		switch {
		case err != nil || name == ".":
		case origin.IsUnlisted(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case slices.Contains(sources, strings.ToLower(path.Ext(name))):
			info, err := entry.Info()
			if entry.Type()&fs.ModeSymlink != 0 {
				info, err = files.root.Stat(name)
			}
			if err == nil {
				fmt.Fprintln(hash, name, info.Size(), info.ModTime().UnixNano(), uint32(info.Mode()))
			}
		}
		return nil
	})
	return hash.Sum64()
}
