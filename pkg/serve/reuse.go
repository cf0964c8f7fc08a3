package serve

import (
	"encoding/binary"
	"strings"
	"sync"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/corpus"
	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A reuse gives one conversion the pages that the one before it extracted, where their files have not changed.
// Those files are not read again.
type reuse struct {
	cache   *store.Cache
	others  uint64   // as in folderStamp
	pending sync.Map // from the URL of each listed page to its store.Entry; the zero one if the page was recalled

	// A page that was not listed came from another one, as a PDF or an API does, which must then be read again.
	hasUnlisted bool
}

// recall replaces each listed page by its old record, if mayRecall is set and nothing that it depends on has changed.
// That record has Markdown already, so the fetch and extract stages pass it on untouched.
func (r *reuse) recall(listed stream.Seq, mayRecall bool) stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		for record, err := range listed {
			if file, isFile := address.FilePath(record.Text(stream.Source)); isFile && record.Type() == stream.TypePage {
				listing, _ := record.MarshalJSON() // it cannot fail
				stamps := binary.BigEndian.AppendUint64(corpus.StampOf(file).AppendTo(nil), r.others)
				entry := r.cache.Entry([]string{record.URL()}, string(listing), string(stamps))
				if line, isKnown := entry.Load(); isKnown && mayRecall {
					record, err = stream.Parse(line)
					entry = store.Entry{}
				}
				r.pending.Store(strings.Clone(record.URL()), entry)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// isRecalled reports whether a record came from the conversion before.
func (r *reuse) isRecalled(record stream.Record) bool {
	entry, _ := r.pending.Load(record.URL())
	return entry == store.Entry{}
}

// keep stores a page that has left the extract stage.
func (r *reuse) keep(record stream.Record) {
	value, _ := r.pending.Load(record.URL())
	entry, isListed := value.(store.Entry)
	r.hasUnlisted = r.hasUnlisted || !isListed
	entry.Store(func() (string, error) {
		line, err := record.MarshalJSON()
		return string(line), err
	})
}
