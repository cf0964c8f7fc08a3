package serve

import (
	"slices"
	"sync"
	"time"
)

// recent keeps the values of the last few keys. Clients choose the keys, so
// there has to be a bound.
type recent[V any] struct {
	limit   int
	mu      sync.Mutex
	entries []recentEntry[V] // the latest used is last
}

type recentEntry[V any] struct {
	key   string
	value func() (V, error)
}

// get calls create for a key that it does not have. Callers with the same key
// wait for that one call; others do not.
func (c *recent[V]) get(key string, create func() (V, error)) (V, error) {
	c.mu.Lock()
	entry := recentEntry[V]{key, sync.OnceValues(create)}
	if at := slices.IndexFunc(c.entries, func(e recentEntry[V]) bool { return e.key == key }); at >= 0 {
		entry = c.entries[at]
		c.entries = slices.Delete(c.entries, at, at+1)
	} else if len(c.entries) == c.limit {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	c.entries = append(c.entries, entry)
	c.mu.Unlock()
	return entry.value()
}

// forget has the next call for a key create its value again.
func (c *recent[V]) forget(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(e recentEntry[V]) bool { return e.key == key })
}

// maxOrigins is how many of a server's names have their files kept ready.
const maxOrigins = 8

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
