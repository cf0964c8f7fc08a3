package serve

import (
	"io"
	"slices"

	"github.com/llmspipe/llmspipe/internal/spool"
)

// chunkSize is what net/http asks for in one read.
const chunkSize = 32 << 10

// chunks is a file that is written once and then read at any offset.
type chunks struct {
	store  spool.File
	pieces []spool.Handle
	starts []int64
	size   int64
}

func (c *chunks) Write(p []byte) (int, error) {
	for piece := range slices.Chunk(p, chunkSize) {
		handle, err := c.store.Put(string(piece))
		if err != nil {
			return 0, err
		}
		c.pieces = append(c.pieces, handle)
		c.starts = append(c.starts, c.size)
		c.size += int64(len(piece))
	}
	return len(p), nil
}

func (c *chunks) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= c.size {
			return n, io.EOF
		}
		after, _ := slices.BinarySearch(c.starts, at+1)
		piece, err := c.store.Get(c.pieces[after-1])
		if err != nil {
			return n, err
		}
		n += copy(p[n:], piece[at-c.starts[after-1]:])
	}
	return n, nil
}
