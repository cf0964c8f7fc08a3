package group

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/quantity"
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
	if !record.Has(stream.Subsection) {
		record = record.WithText(stream.Subsection, p.subsection)
	}
	if record.Int(stream.Depth) == 0 {
		record = record.WithInt(stream.Depth, p.depth)
	}
	return record.WithText(stream.Title, p.title).WithText(stream.Section, p.section).
		WithText(stream.Notes, p.notes).WithBool(stream.Unlisted, p.unlisted), nil
}

// Explain takes the decisions that [Run] would, and writes them to w for a
// person to read: the tree of sections and pages with the reason for each
// page's place, and then the pages that this stage leaves out.
func Explain(ctx context.Context, w io.Writer, in stream.Seq, opts Options) error {
	var store recordStore
	defer store.Close()
	r, err := decide(ctx, in, opts, &store)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) { fmt.Fprintln(out, plaintext.Printable(fmt.Sprintf(format, args...))) }
	line("%s: sections from %s", r.name, r.method)
	for _, section := range r.sections {
		line("")
		line("%s (%s)", cmp.Or(section.title, "Not listed"), quantity.Of(len(section.pages), "page"))
		for _, p := range section.pages {
			line("%s%s <%s>: %s", strings.Repeat("  ", max(p.depth, 1)), p.title, p.url, p.why)
		}
	}
	if len(r.dropped) > 0 {
		line("")
		line("Left out (%s)", quantity.Of(len(r.dropped), "page"))
	}
	for _, p := range r.dropped {
		line("  <%s>: %s: %s", p.url, p.reason, p.why)
	}
	return out.Flush()
}
