package serve

import (
	"context"
	"hash/fnv"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/corpus"
	"github.com/llmspipe/llmspipe/internal/httpclient"
)

// A watch keeps a converter's latest conversion in step with its folder.
type watch struct {
	busy    *semaphore.Weighted // held while the rest is used
	scans   throttle
	scanned time.Time // when the last scan began
	stamp   folderStamp
	latest  *conversion // nil until it is made, or if that failed
	failure error
	tried   time.Time // when the last conversion ended, well or not

	notifier  notifier
	isWatched bool          // the notifier covers all that the last scan saw, and has reported no change since
	root      corpus.Stamp  // of the folder at that scan, since a link to it may be swapped
	newest    time.Duration // the latest change to a file that it saw, as in a corpus.Stamp
}

const (
	// clockTick is longer than a tick of the clock that dates files, so that a
	// write after the conversion has read a file is sure to change its date.
	clockTick = 20 * time.Millisecond

	// maxUnscanned bounds the wait for a change that gives no notice, such as a write through a new hard link.
	maxUnscanned = time.Minute

	// retryAfter is the wait before a conversion that failed, perhaps on a full disk, is tried again.
	retryAfter = 5 * time.Second
)

// current returns the conversion of the folder as it is now. Requests that
// arrive while one is being made wait for it, so a burst costs only one.
func (c *converter) current(ctx context.Context) (*conversion, error) {
	arrived := time.Now()
	if err := c.busy.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.busy.Release(1)
	// A scan that began while this request waited is new enough for it.
	if !c.scanned.After(arrived) && c.mayHaveChanged() {
		c.scans.run(func() {
			c.scanned, c.root = time.Now(), c.files.stamp(".")
			if stamp := c.stampOfFolder(); stamp != c.stamp {
				c.stamp, c.latest, c.failure = stamp, nil, nil
			}
		})
	}
	hasFailed := c.failure != nil || c.latest != nil && c.latest.planFailed.Load()
	if c.latest == nil && !hasFailed || hasFailed && time.Since(c.tried) > retryAfter {
		c.awaitTick()
		c.latest, c.failure = c.convert()
		c.tried = time.Now()
	}
	return c.latest, c.failure
}

// awaitTick waits until a write would give a file a later date than any has now. Only a watched folder
// is known to go by this machine's clock, so for another it waits a whole clockTick.
func (c *converter) awaitTick() {
	for start := time.Now(); time.Since(start) < clockTick; time.Sleep(time.Millisecond) {
		if c.isWatched && fileClock() > c.newest {
			return
		}
	}
}

func (c *converter) mayHaveChanged() bool {
	if c.notifier.hasChanged() {
		c.isWatched = false
	}
	return !c.isWatched || time.Since(c.scanned) > maxUnscanned || c.files.stamp(".") != c.root
}

// A watchedFolder has each folder watched before it is listed, so that no change falls between the two.
type watchedFolder struct {
	fs.FS
	converter *converter
}

func (w watchedFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	c := w.converter
	c.isWatched = c.isWatched && c.notifier.add(c.files.path(name))
	return fs.ReadDir(w.FS, name)
}

// A folderStamp changes when a file that a conversion may read does.
type folderStamp struct {
	html   uint64 // a hash of the stamps of the HTML files
	others uint64 // a hash of all names and of the other files' stamps, on which any page may depend
}

func (c *converter) stampOfFolder() folderStamp {
	c.isWatched = c.files.exists()
	if !c.isWatched {
		return folderStamp{}
	}
	html, others, dir := fnv.New64a(), fnv.New64a(), c.files.path(".")
	// Only names are read, so the walk does without os.Root, which would look up each file once more.
	err := httpclient.WalkFiles(watchedFolder{os.DirFS(dir), c}, func(name string, entry fs.DirEntry) {
		kind := address.KindOf(name)
		if !kind.IsPage() && !kind.IsData() { // a log file in the folder must not keep the server converting
			return
		}
		stamp := corpus.StampOf(dir + "/" + name)
		if entry.Type()&fs.ModeSymlink != 0 || stamp.IsShared { // it can be written by way of another folder
			c.isWatched = false
		}
		c.newest = max(c.newest, stamp.Changed)
		others.Write([]byte(name))
		if kind == address.HTML {
			html.Write(stamp.AppendTo(nil))
		} else {
			others.Write(stamp.AppendTo(nil))
		}
	})
	c.isWatched = c.isWatched && err == nil // what cannot be listed is not served
	return folderStamp{html.Sum64(), others.Sum64()}
}

// A throttle rations scans of the disk. While requests are few, each has a scan of
// its own and so sees every change. Under load the scans get a fixed share of
// the time, whatever the size of the folder.
type throttle struct {
	next time.Time
}

const (
	scanShare = 10              // one part in this many
	scanBurst = 2 * time.Second // idle time that can be saved up
)

// run calls scan if it is due. Its caller holds a lock.
func (p *throttle) run(scan func()) {
	start := time.Now()
	if start.Before(p.next) {
		return
	}
	scan()
	if earliest := start.Add(-scanBurst); p.next.Before(earliest) {
		p.next = earliest
	}
	p.next = p.next.Add(scanShare * time.Since(start))
}
