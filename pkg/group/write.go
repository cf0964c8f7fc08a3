package group

import (
	"cmp"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// records returns the output. The caller stops at the first error.
func (s *site) records() stream.Seq {
	return func(yield func(stream.Record, error) bool) {
		first, last := cmp.Or(s.first, new(s.info.Record())), cmp.Or(s.last, new(s.info.End()))
		if !yield(first.WithHead(s.name, s.summary, cmp.Or(s.opts.Details, s.info.Details, s.opts.details)), nil) {
			return
		}
		for _, section := range s.sections {
			for _, p := range section.pages {
				if !yield(s.pageRecord(p)) {
					return
				}
			}
		}
		for _, line := range s.others {
			if !yield(s.get(line)) {
				return
			}
		}
		for _, p := range s.dropped {
			record, err := s.get(p.line)
			if !yield(record.Skip(stageName, p.reason, p.why), err) {
				return
			}
		}
		yield(*last, nil)
	}
}

func (s *site) pageRecord(p *page) (record stream.Record, err error) {
	if p.line.Len() == 0 {
		record = stream.Page(p.url)
	} else if record, err = s.get(p.line); err != nil {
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
