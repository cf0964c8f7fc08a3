package extract

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/llmspipe/llmspipe/internal/cachedir"
	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A cache keeps what each page gave. An entry is a line of checksums, a line of
// JSON and the Markdown.
//
// A page has one entry for each set of options, which is replaced when the page
// or the build changes, so the folder does not grow with each run.
type cache struct {
	entries storage
	options string
	build   []byte
}

func openCache(opts Options, crawler string) (*cache, error) {
	build, err := thisBuild()
	if err != nil {
		return nil, fault.New(fault.Config, "the cache cannot tell this build from others: %w", err).
			WithHint("run without --cache")
	}
	entries, err := storageOf(opts)
	if err != nil {
		return nil, err
	}
	var plugins []string
	for _, plugin := range opts.Plugins {
		plugins = append(plugins, plugin.Name())
	}
	options := fmt.Sprintf("%q %q %q %t %q %q", opts.Select, opts.Remove, opts.Markup, opts.NoImages, crawler, plugins)
	return &cache{entries, options, build}, nil
}

// A storage is where the entries lie: a folder, or a [Memory].
type storage interface {
	read(name string) ([]byte, error)
	write(name string, data []byte) error
}

func storageOf(opts Options) (storage, error) {
	if opts.CacheDir == "" {
		opts.Memory.startRun()
		return opts.Memory, nil
	}
	dir := filepath.Join(opts.CacheDir, cachedir.Results)
	// Pages of a protected site are no more public here than there.
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fault.New(fault.Config, "the cache cannot be used: %w", err).
			WithHint("give --cache a folder that can be written")
	}
	return cacheFolder(dir), nil
}

type cacheFolder string

func (f cacheFolder) read(name string) ([]byte, error) {
	path := filepath.Join(string(f), name)
	cachedir.MarkUsed(path)
	return os.ReadFile(path)
}

func (f cacheFolder) write(name string, data []byte) error {
	return os.WriteFile(filepath.Join(string(f), name), data, 0o600)
}

var thisBuild = sync.OnceValues(hashExecutable)

// hashExecutable identifies the build. A version would not: it stays the same while the code is worked on.
func hashExecutable() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum := crc32.New(castagnoli)
	size, err := io.Copy(sum, file)
	return binary.BigEndian.AppendUint64(sum.Sum(nil), uint64(size)), err
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// An entry is the place of one page in the cache.
type entry struct {
	in   storage
	name string
	key  []byte // of all that the result depends on
}

func (c *cache) entryFor(j job) entry {
	sum := sha256.New()
	addTo(sum, c.options, j.record.Raw(string(stream.URL)))
	name := hex.EncodeToString(sum.Sum(nil)[:16])
	addTo(sum, string(c.build), fmt.Sprintf("%q", j.moves))
	for _, field := range []stream.TextField{stream.Link, stream.ContentType, stream.Markdown, stream.Body} {
		addTo(sum, j.record.Raw(string(field)))
	}
	return entry{c.entries, name, sum.Sum(nil)}
}

// addTo hashes each text with its length. It copies in pieces, since a body may be large.
func addTo(sum hash.Hash, texts ...string) {
	var piece [4096]byte
	for _, text := range texts {
		sum.Write(binary.BigEndian.AppendUint64(piece[:0], uint64(len(text))))
		for text != "" {
			size := copy(piece[:], text)
			sum.Write(piece[:size])
			text = text[size:]
		}
	}
}

// header starts an entry's file: the key, and the checksum of the rest.
func (e entry) header(rest []byte) []byte {
	return fmt.Appendf(nil, "%x %08x\n", e.key, crc32.Checksum(rest, castagnoli))
}

// load reports false for an entry that is missing, stale or damaged.
func (e entry) load() (found result, ok bool) {
	data, err := e.in.read(e.name)
	size := len(e.header(nil))
	if err != nil || len(data) < size || !bytes.Equal(data[:size], e.header(data[size:])) {
		return result{}, false
	}
	metadata, markdown, _ := bytes.Cut(data[size:], []byte{'\n'})
	err = json.Unmarshal(metadata, &found)
	found.Markdown = string(markdown)
	return found, err == nil
}

// store writes in place. A run that meets half an entry finds the checksum wrong
// and takes it for a miss, so runs can share the folder, and a killed one leaves no stray file.
func (e entry) store(found result) error {
	markdown := found.Markdown
	found.Markdown = ""
	var rest bytes.Buffer
	if err := json.NewEncoder(&rest).Encode(found); err != nil {
		return err
	}
	rest.WriteString(markdown)
	return e.in.write(e.name, append(e.header(rest.Bytes()), rest.Bytes()...))
}
