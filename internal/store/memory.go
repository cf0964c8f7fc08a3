package store

import (
	"cmp"
	"sync"
)

// A Memory keeps one stage's entries from one run to the next, in a temporary file that has no name and so cannot
// be left behind. It holds only those of the last two runs. The zero Memory is ready, for one run at a time.
type Memory struct {
	mu            sync.Mutex
	spool         *Spool
	current, last map[string]Handle // the entries that this run has used, and those that the one before used
}

// startRun keeps the file, which spares the copying of the unchanged entries, until half of it is out of date.
func (m *Memory) startRun() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.last, m.current = m.current, map[string]Handle{}
	var inUse int64
	for _, handle := range m.last {
		inUse += handle.size
	}
	old := cmp.Or(m.spool, &Spool{})
	if old.Len() < 2*inUse {
		return
	}
	m.spool = &Spool{}
	for name, handle := range m.last {
		text, _ := old.Get(handle) // an entry that is lost is a miss
		m.last[name], _ = m.spool.Put(text)
	}
	_ = old.Close() // nothing is lost with a file that was only read back
}

func (m *Memory) read(name string) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	content, err := m.spool.Get(m.last[name])
	if content != "" {
		m.current[name] = m.last[name]
	}
	return content, err
}

func (m *Memory) write(name, content string) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.current[name], err = m.spool.Put(content)
	return err
}
