package serve

import (
	"slices"
	"sync"
	"time"
)

// recent keeps the values of the last few keys. Clients choose the keys, so
// there has to be a bound.
type recent[V any] struct {
	most    int
	mu      sync.Mutex
	entries []recentEntry[V] // the latest used is last
}

type recentEntry[V any] struct {
	key   string
	value V
}

// get calls create, which must be quick, for a key that it does not have.
func (c *recent[V]) get(key string, create func() V) V {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := recentEntry[V]{key: key}
	if at := slices.IndexFunc(c.entries, func(e recentEntry[V]) bool { return e.key == key }); at >= 0 {
		entry = c.entries[at]
		c.entries = slices.Delete(c.entries, at, at+1)
	} else if entry.value = create(); len(c.entries) == c.most {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	c.entries = append(c.entries, entry)
	return entry.value
}

// mostOrigins is how many of a server's names have their files kept ready.
const mostOrigins = 8

// A pacer rations looks at the disk. While requests are few, each has a look of
// its own and so sees every change. Under load the looks get a fixed share of
// the time, whatever the size of the folder.
type pacer struct {
	next time.Time
}

const (
	lookShare = 10              // one part in this many
	lookBurst = 2 * time.Second // idle time that can be saved up
)

// look runs scan if it is due. Its caller holds a lock.
func (p *pacer) look(scan func()) {
	start := time.Now()
	if start.Before(p.next) {
		return
	}
	scan()
	if earliest := start.Add(-lookBurst); p.next.Before(earliest) {
		p.next = earliest
	}
	p.next = p.next.Add(lookShare * time.Since(start))
}
