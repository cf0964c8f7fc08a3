package fetch

import "sync"

// A pageState is how far a page has come in the stage. It is zero for a new page.
type pageState struct {
	seen      bool // in the input or as a link, whether or not it is read
	number    int  // among the pages that are read, from 1; 0 if it is none of them
	delivered bool // it has gone out, perhaps as the end of another page's redirect

	via string // that other page's URL, or ""
}

func (s pageState) isKnown() bool { return s.seen || s.delivered }

// pageStates holds the state of each page, by its address.Key. It is safe for concurrent use.
type pageStates struct {
	mu    sync.Mutex
	byKey map[string]pageState
}

func (p *pageStates) get(key string) pageState {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.byKey[key]
}

func (p *pageStates) update(key string, change func(*pageState)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	state := p.byKey[key]
	change(&state)
	p.byKey[key] = state
}

func (p *pageStates) markSeen(key string) { p.update(key, func(s *pageState) { s.seen = true }) }
