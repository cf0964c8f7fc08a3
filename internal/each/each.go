// Package each turns a slice into the kind of sequence that the stages read.
package each

import "iter"

// Of yields the items in order, and never an error.
func Of[T any](items []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}
