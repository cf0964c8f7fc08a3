package stream_test

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

func count(to int, then error) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for i := range to {
			if !yield(i, nil) {
				return
			}
		}
		if then != nil {
			yield(0, then)
		}
	}
}

func collect[T any](seq iter.Seq2[T, error]) (items []T, _ error) {
	for item, err := range seq {
		if err != nil {
			return items, err
		}
		items = append(items, item)
	}
	return items, nil
}

func TestMapKeepsOrderAndWorksPastASlowItem(t *testing.T) {
	lastDone := make(chan struct{})
	got, err := collect(stream.Map(t.Context(), count(500, nil), 2, func(_ context.Context, i int) (int, error) {
		switch i {
		case 0:
			<-lastDone // ends only if the other worker gets through all the rest
		case 499:
			close(lastDone)
		}
		return i, nil
	}))
	if err != nil || len(got) != 500 || !slices.IsSorted(got) {
		t.Errorf("got %v, %v", got, err)
	}
}

type megabyte int

func (megabyte) Size() int { return 1 << 20 }

func TestMapBoundsWhatWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int32
		release := make(chan struct{})
		go func() {
			synctest.Wait()
			if n := started.Load(); n < 16 || n > 24 {
				t.Errorf("%d items of 1 MiB were started behind a stuck one", n)
			}
			close(release)
		}()
		got, err := collect(stream.Map(t.Context(), count(100, nil), 3, func(_ context.Context, i int) (megabyte, error) {
			if started.Add(1); i == 0 {
				<-release
			}
			return megabyte(i), nil
		}))
		if len(got) != 100 || err != nil {
			t.Errorf("got %d items, %v", len(got), err)
		}
	})
}

func TestMapEndsAtTheFirstError(t *testing.T) {
	broken := errors.New("broken")
	failAt := func(n int) func(context.Context, int) (int, error) {
		return func(_ context.Context, i int) (int, error) {
			if i >= n {
				return 0, broken
			}
			return i, nil
		}
	}
	synctest.Test(t, func(t *testing.T) { // which also fails on a goroutine that is left behind
		for _, seq := range []iter.Seq2[int, error]{
			stream.Map(t.Context(), count(3, broken), 4, failAt(9)),
			stream.Map(t.Context(), count(9000, nil), 4, failAt(3)),
		} {
			if got, err := collect(seq); !slices.Equal(got, []int{0, 1, 2}) || !errors.Is(err, broken) {
				t.Errorf("got %v, %v", got, err)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := collect(stream.Map(ctx, count(3, nil), 1, failAt(9))); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled map ended with %v", err)
		}
	})
}
