package group

import (
	"cmp"
	"context"

	"github.com/llmspipe/llmspipe/internal/store"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A recordStore keeps records in a temporary file. If that file fails, the store cancels the context of the run,
// with the error as its cause. Its methods then give empty results, and nothing more is written to the output.
type recordStore struct {
	spool  store.Spool
	cancel context.CancelCauseFunc
}

// A storedRecord has its Markdown apart, so that a record can be read back without a pass over that.
type storedRecord struct{ fields, markdown store.Handle }

func newRecordStore(ctx context.Context) (context.Context, *recordStore) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &recordStore{spool: store.Spool{Room: store.SiteRoom}, cancel: cancel}
}

func (s *recordStore) close() {
	s.cancel(s.spool.Close())
}

// check ends the run if there is an error.
func (s *recordStore) check(errs ...error) {
	if err := cmp.Or(errs...); err != nil {
		s.cancel(err)
	}
}

func (s *recordStore) put(record stream.Record) storedRecord {
	markdown, markdownErr := s.spool.Put(record.Raw(string(stream.Markdown)))
	if markdown.Len() > 0 {
		record = record.WithRaw(string(stream.Markdown), `""`) // the field keeps its place
	}
	line, encodeErr := record.MarshalJSON()
	fields, fieldsErr := s.spool.Put(string(line))
	s.check(markdownErr, encodeErr, fieldsErr)
	return storedRecord{fields, markdown}
}

func (s *recordStore) get(stored storedRecord) stream.Record {
	line, fieldsErr := s.spool.Get(stored.fields)
	record, parseErr := stream.Parse(line)
	markdown, markdownErr := s.spool.Get(stored.markdown)
	s.check(fieldsErr, parseErr, markdownErr)
	if markdown == "" {
		return record
	}
	return record.WithRaw(string(stream.Markdown), markdown)
}
