package fetch

import "sync"

// A ledger knows, by urls.Key, which pages have been met.
type ledger struct {
	mu        sync.Mutex
	met       map[string]int // the page's number among those admitted, from 1; 0 if it was left out
	admitted  int
	delivered map[string]bool
}

func newLedger() *ledger { return &ledger{met: map[string]int{}, delivered: map[string]bool{}} }

// meet notes a page, and reports whether it is new.
func (l *ledger) meet(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, known := l.met[key]; known {
		return false
	}
	l.met[key] = 0
	return true
}

// knows reports whether a page has been met, or reached by a redirect.
func (l *ledger) knows(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, known := l.met[key]
	return known || l.delivered[key]
}

// admit notes that a page will be read, and returns how many have been admitted.
func (l *ledger) admit(key string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.admitted++
	l.met[key] = l.admitted
	return l.admitted
}

// isAmong reports whether a page is one of the first count admitted.
func (l *ledger) isAmong(key string, count int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.met[key] > 0 && l.met[key] <= count
}

// deliver notes that a page goes out, and reports whether this is the first time.
func (l *ledger) deliver(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	first := !l.delivered[key]
	l.delivered[key] = true
	return first
}

func (l *ledger) isDelivered(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.delivered[key]
}

func (l *ledger) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.admitted
}
