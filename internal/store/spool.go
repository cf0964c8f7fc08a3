// Package store keeps text on the disk. A [Spool] holds the text of a site while a stage needs all of it, a [Cache]
// holds a stage's results from one run to the next, and cachedir.go has the layout of the folder that --cache names.
package store

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"
	"unsafe"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// This file holds text in a temporary file, so that a stage that needs the
// whole site does not keep every page in memory.
//
// The zero [Spool] is ready for [Spool.Put]. The file has no name, or is deleted
// by the system when its last handle closes, so a killed process leaves nothing.

// bufferSize is how much text is gathered for one write to the disk.
const bufferSize = 1 << 20

// SiteRoom is the [Spool.Room] for the text of a site. Most sites need no more, and so are spared the disk.
const SiteRoom = 16 << 20

// largeSpool is the size of file past which the texts held in memory are written too.
// They are then a small share of the whole, and a site of that size has other uses for the memory.
const largeSpool = 4 * SiteRoom

// A Handle names one piece of text in a [Spool]. The zero Handle is the empty string.
type Handle struct {
	offset, size int64 // the offsets of the texts that are held in memory are -1, -2 and so on
}

// Len returns the length of the text in bytes.
func (h Handle) Len() int { return int(h.size) }

// A Spool is a store of text. It is safe for concurrent use.
type Spool struct {
	// Room is how many more bytes of text will be held in memory. It is set before the first Put,
	// and not for a Spool that is read by [Spool.ReadAt].
	Room int

	mu      sync.Mutex
	held    []string
	moved   []Handle // where each of those is, once it has been written
	disk    *os.File // nil until the buffer first fills
	written int64    // bytes on the disk; pending follows them
	pending []byte
	err     error // once text is lost, every later call fails
}

// Put stores text. Its error is a [fault.Output].
func (f *Spool) Put(text string) (Handle, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.err == nil && text != "" && len(text) <= f.Room {
		f.held, f.Room = append(f.held, strings.Clone(text)), f.Room-len(text)
		return Handle{-int64(len(f.held)), int64(len(text))}, nil
	}
	if f.written > largeSpool {
		for _, held := range f.held {
			f.moved = append(f.moved, f.add(held))
		}
		f.held, f.Room = nil, 0
	}
	handle := f.add(text)
	if f.err != nil {
		return Handle{}, f.err
	}
	return handle, nil
}

// add puts a text in the file, by way of the buffer. It leaves any error in f.err.
func (f *Spool) add(text string) Handle {
	handle := Handle{f.written + int64(len(f.pending)), int64(len(text))}
	switch {
	case f.err != nil:
	case len(f.pending)+len(text) <= bufferSize:
		f.pending = append(f.pending, text...)
	default:
		f.err = explain("write", f.flush(text))
	}
	return handle
}

// Get returns the text that Put stored. Its error is a [fault.Output].
func (f *Spool) Get(h Handle) (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.err != nil || h.size == 0 {
		return "", f.err
	}
	plaintext.CountPass(h.Len())
	if index := -1 - h.offset; index >= 0 && f.moved == nil {
		return f.held[index], nil
	} else if index >= 0 {
		h = f.moved[index]
	}
	if start := h.offset - f.written; start >= 0 {
		return string(f.pending[start : start+h.size]), nil
	}
	text := make([]byte, h.size)
	if _, err := f.disk.ReadAt(text, h.offset); err != nil {
		return "", explain("read", err)
	}
	return unsafe.String(&text[0], len(text)), nil // nothing else holds these bytes, so they need no copy
}

// Close frees the text. No handle is good afterwards.
func (f *Spool) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	disk := f.disk
	f.disk, f.held, f.pending, f.err = nil, nil, nil, explain("use", fs.ErrClosed)
	if disk == nil {
		return nil
	}
	return explain("close", disk.Close())
}

// flush writes what is pending, and then a text, which so never makes the buffer grow.
func (f *Spool) flush(text string) (err error) {
	if f.disk == nil {
		if f.disk, err = create(); err != nil {
			return err
		}
	}
	if _, err := f.disk.Write(f.pending); err != nil {
		return err
	}
	if _, err := f.disk.WriteString(text); err != nil {
		return err
	}
	f.written += int64(len(f.pending) + len(text))
	f.pending = f.pending[:0]
	return nil
}

// explain names the folder and the cause. The file's own name would mislead: it is gone.
func explain(verb string, err error) error {
	if err == nil {
		return nil
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return fault.New(fault.Output, "cannot %s a temporary file in %s: %w", verb, os.TempDir(), err).
		WithHint("set TMPDIR (TMP on Windows) to a folder with room for the text of the site")
}
