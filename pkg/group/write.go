package group

import (
	"cmp"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// records returns the output. The caller stops at the first error.
func (r *result) records() stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		first, last := cmp.Or(r.first, new(r.info.Record())), cmp.Or(r.last, new(r.info.End()))
		if !yield(first.WithHead(r.name, r.summary, r.details), nil) {
			return
		}
		for _, section := range r.sections {
			for _, p := range section.pages {
				if !yield(r.pageRecord(p)) {
					return
				}
			}
		}
		for _, handle := range r.others {
			if !yield(r.store.get(handle)) {
				return
			}
		}
		for _, p := range r.dropped {
			record, err := r.store.get(p.record)
			if !yield(record.Skip(stageName, p.reason, p.why), err) {
				return
			}
		}
		yield(*last, nil)
	}
}

func (r *result) pageRecord(p *page) (record stream.Record, err error) {
	if p.record.Len() == 0 {
		record = stream.Page(p.url)
	} else if record, err = r.store.get(p.record); err != nil {
		return stream.Record{}, err
	}
	if !p.trim.IsZero() {
		record = record.WithText(stream.Markdown, p.trim.Apply(record.Text(stream.Markdown)))
	}
	if !record.Has(stream.Subsection) {
		record = record.WithText(stream.Subsection, p.subsection)
	}
	if record.Int(stream.Depth) == 0 {
		record = record.WithInt(stream.Depth, p.depth)
	}
	return record.WithText(stream.Title, p.title).WithText(stream.Section, p.section).
		WithText(stream.Notes, p.notes).WithBool(stream.Unlisted, p.unlisted), nil
}
