package stream

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
)

// Workers run ahead of a slow item until this many results, or this many
// bytes of them, wait for their turn.
const (
	maxWaiting      = 4096
	maxWaitingBytes = 16 << 20
)

// Map calls fn on each item, on at most workers goroutines, and yields the
// results in the order of the items. The first error, from the input or from
// fn, ends the sequence in its place. A slow item does not idle the other
// workers; memory stays bounded if Out has a Size() int method, as Record does.
//
// When the sequence ends, every call of fn has returned. The input is read on a
// goroutine of its own, which ends once the input yields again or returns.
func Map[In, Out any](ctx context.Context, in iter.Seq2[In, error], workers int,
	fn func(context.Context, In) (Out, error),
) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		m := &mapper[In, Out]{
			fn:      fn,
			jobs:    make(chan *job[In, Out], max(workers, 1)), // so a worker need not wait for feed to be woken
			ordered: make(chan *job[In, Out], maxWaiting),
			freed:   make(chan struct{}, 1),
		}
		var running sync.WaitGroup
		defer running.Wait()
		defer cancel()
		for range max(workers, 1) {
			running.Go(func() { m.work(ctx) })
		}
		go m.feed(ctx, in)
		for {
			next, err := m.next(ctx)
			switch {
			case err != nil:
				var none Out
				yield(none, err)
				return
			case next == nil || !yield(next.out, nil):
				return
			}
		}
	}
}

type job[In, Out any] struct {
	in   In
	out  Out
	err  error
	size int64
	done chan struct{}
}

type mapper[In, Out any] struct {
	fn      func(context.Context, In) (Out, error)
	jobs    chan *job[In, Out] // to the workers
	ordered chan *job[In, Out] // to the consumer
	waiting atomic.Int64       // bytes of finished results
	freed   chan struct{}      // signals that waiting has gone down
}

func (m *mapper[In, Out]) feed(ctx context.Context, in iter.Seq2[In, error]) {
	defer close(m.ordered)
	for item, err := range in {
		next := &job[In, Out]{in: item, err: err, done: make(chan struct{})}
		if err != nil {
			close(next.done)
			send(ctx, m.ordered, next)
			return
		}
		for m.waiting.Load() > maxWaitingBytes && ctx.Err() == nil {
			select {
			case <-m.freed:
			case <-ctx.Done():
			}
		}
		if !send(ctx, m.ordered, next) || !send(ctx, m.jobs, next) {
			return
		}
	}
}

func (m *mapper[In, Out]) work(ctx context.Context) {
	for {
		select {
		case next := <-m.jobs:
			next.out, next.err = m.fn(ctx, next.in)
			next.in = *new(In)
			if sized, ok := any(next.out).(interface{ Size() int }); ok && next.err == nil {
				next.size = int64(sized.Size())
				m.waiting.Add(next.size)
			}
			close(next.done)
		case <-ctx.Done():
			return
		}
	}
}

// next waits for the oldest job. It returns nil at the end of the input.
func (m *mapper[In, Out]) next(ctx context.Context) (*job[In, Out], error) {
	var oldest *job[In, Out]
	select {
	case oldest = <-m.ordered:
	case <-ctx.Done():
	}
	if oldest != nil {
		select {
		case <-oldest.done:
		case <-ctx.Done():
		}
	}
	if err := context.Cause(ctx); err != nil || oldest == nil {
		return nil, err
	}
	m.waiting.Add(-oldest.size)
	select {
	case m.freed <- struct{}{}:
	default:
	}
	return oldest, oldest.err
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
