package store

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unsafe"

	"github.com/cespare/xxhash/v2"
	"github.com/segmentio/encoding/json"

	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A Cache keeps what a stage has worked out for each page, so that an unchanged page is not worked on again. Call
// [OpenCache] once for each run, and then [Cache.Entry] for each page. It is safe for concurrent use.
// The nil Cache keeps nothing.
type Cache struct {
	entries storage
	build   string

	mu  sync.Mutex
	err error // of the first entry that could not be stored
}

// A storage is where the entries lie: a folder, or a [Memory].
type storage interface {
	read(name string) (string, error)
	write(name, content string) error
}

// OpenCache returns the cache in a stage's folder within dir, or with no dir the one in memory, or with neither nil.
// Its error is a [fault.Config].
func OpenCache(dir, stageFolder string, memory *Memory) (*Cache, error) {
	if dir == "" && memory == nil {
		return nil, nil
	}
	if dir == "" {
		memory.startRun()
		return &Cache{entries: memory}, nil
	}
	build, err := thisBuild()
	if err != nil {
		return nil, fault.New(fault.Config, "the cache cannot tell this build from others: %w", err).
			WithHint("run without --cache")
	}
	dir = filepath.Join(dir, stageFolder)
	// Pages of a protected site are no more public here than there.
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fault.New(fault.Config, "the cache cannot be used: %w", err).
			WithHint("give --cache a folder that can be written")
	}
	return &Cache{entries: folder(dir), build: build}, nil
}

// WarnIfUnwritten warns once if any entry could not be stored. The run itself has lost nothing by that.
func (c *Cache) WarnIfUnwritten(warn fault.WarnFunc) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err != nil {
		warn.Send("check the folder of --cache", "results are not being cached: %v", c.err)
	}
}

// An Entry is the place of one result. Its file is a line with its key and a checksum, and then the result.
type Entry struct {
	in   *Cache
	name string
	key  uint64
}

// Entry takes what tells a result from the others, such as a page's URL, and all else that the result
// depends on. When that or the build changes, the entry is replaced, so the cache does not grow with each run.
func (c *Cache) Entry(identity []string, inputs ...string) Entry {
	if c == nil {
		return Entry{}
	}
	// No page must be able to take another's entry. The inputs are long, and are
	// only compared with the same page's earlier ones, so a quicker hash will do for them.
	name, key := sha256.New(), xxhash.New()
	addTo(name, identity...)
	addTo(key, c.build)
	addTo(key, inputs...)
	return Entry{c, hex.EncodeToString(name.Sum(nil)[:16]), key.Sum64()}
}

// Load reports false for an entry that is missing, stale or damaged.
func (e Entry) Load() (result string, ok bool) {
	if e.in == nil {
		return "", false
	}
	content, err := e.in.entries.read(e.name)
	header, result, _ := strings.Cut(content, "\n")
	if err != nil || header != e.header(result) {
		return "", false
	}
	return result, true
}

// Store calls encode only if there is a cache. It writes in place: a run that meets half an entry finds
// the checksum wrong and takes it for a miss, so runs can share the folder, and a killed one leaves no stray file.
func (e Entry) Store(encode func() (string, error)) {
	if e.in == nil {
		return
	}
	result, err := encode()
	if err == nil {
		err = e.in.entries.write(e.name, e.header(result)+"\n"+result)
	}
	e.in.mu.Lock()
	defer e.in.mu.Unlock()
	if e.in.err == nil {
		e.in.err = err
	}
}

// Recall returns an entry's result, or else does the work and stores what that gives, as JSON.
// segmentio's package reads that in a third of the time that the standard one takes.
func Recall[T any](e Entry, work func() T) T {
	var result T
	if stored, ok := e.Load(); ok && json.Unmarshal(bytesOf(stored), &result) == nil {
		return result
	}
	result = work()
	e.Store(func() (string, error) {
		encoded, err := json.Marshal(result)
		return string(encoded), err
	})
	return result
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (e Entry) header(result string) string {
	return fmt.Sprintf("%016x %08x", e.key, crc32.Checksum(bytesOf(result), castagnoli))
}

// addTo hashes each text with its length.
func addTo(sum hash.Hash, texts ...string) {
	for _, text := range texts {
		sum.Write(binary.BigEndian.AppendUint64(nil, uint64(len(text))))
		sum.Write(bytesOf(text))
	}
}

// bytesOf makes no copy, since a page may be large. The bytes must only be read.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

var thisBuild = sync.OnceValues(hashExecutable)

// hashExecutable identifies the build. A version would not: it stays the same while the code is worked on.
// The start of the file is enough, since Go's linker puts a hash of all the code there.
func hashExecutable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	const start = 64 << 10 // bytes
	sum := xxhash.New()
	_, err = io.Copy(sum, io.LimitReader(file, start))
	return fmt.Sprint(sum.Sum64()), err
}

type folder string

func (f folder) read(name string) (string, error) {
	path := filepath.Join(string(f), name)
	MarkUsed(path)
	content, err := os.ReadFile(path)
	return unsafe.String(unsafe.SliceData(content), len(content)), err // nothing else holds these bytes
}

func (f folder) write(name, content string) error {
	return os.WriteFile(filepath.Join(string(f), name), bytesOf(content), 0o600)
}
