package group

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// records returns the output.
func (in *input) records() iter.Seq[stream.Record] {
	return func(yield func(stream.Record) bool) {
		for _, s := range in.indexes {
			if !yield(s.headRecord()) {
				return
			}
			for _, p := range s.listed() {
				if !yield(s.pageRecord(p)) {
					return
				}
			}
		}
		for _, stored := range in.others {
			if !yield(in.store.get(stored)) {
				return
			}
		}
		for _, p := range in.dropped {
			if !yield(in.store.get(p.record).Skip(stageName, p.reason, p.why)) {
				return
			}
		}
		yield(*cmp.Or(in.last, new(in.indexes[0].info.End())))
	}
}

// headRecord returns the site record for the main edition, and an edition record for another.
func (s *site) headRecord() stream.Record {
	if s.edition != "" {
		head := stream.Record{}.WithJSON("type", stream.TypeEdition).WithText(stream.Edition, s.edition)
		return head.WithHead(s.name, s.summary, "")
	}
	details := cmp.Or(s.opts.Details, s.info.Details, s.opts.details)
	return cmp.Or(s.first, new(s.info.Record())).WithHead(s.name, s.summary, details)
}

// recordOf returns a page's record as it was stored, or a new one for a link that was not crawled.
func (s *site) recordOf(p *page) stream.Record {
	if p.record == (storedRecord{}) {
		return stream.Page(p.url)
	}
	return s.store.get(p.record)
}

func (s *site) pageRecord(p *page) stream.Record {
	record := s.recordOf(p)
	if !record.Has(stream.Subsection) {
		record = record.WithText(stream.Subsection, p.subsection)
	}
	if record.Int(stream.Depth) == 0 {
		record = record.WithInt(stream.Depth, p.depth)
	}
	if !record.Has(stream.Kind) {
		record = record.WithText(stream.Kind, p.kind())
	}
	if p.losesText() {
		record = record.WithText(stream.Markdown, "").WithJSON(stream.Anchors, nil).WithJSON(stream.Symbols, nil)
	}
	record = record.WithText(stream.Title, p.title).WithText(stream.Section, p.section).
		WithText(stream.Notes, p.notes).WithBool(stream.Unlisted, p.unlisted)
	if s.edition != "" {
		record = record.WithText(stream.Edition, s.edition)
	}
	return record
}

// withEvidence completes a record of the output. It takes them in order.
func (in *input) withEvidence(record stream.Record) stream.Record {
	if record.Reason() == stream.ReasonGenerated && record.Text(stream.SkipDetail) == notFoundPage {
		record = record.WithText(stream.SkipCause, string(stream.CauseSoft404))
	}
	return in.texts.AddTo(record)
}

// Explain takes the decisions that [Run] would, and writes them to w for a
// person to read: the tree of sections and pages with the reason for each
// page's place and the text that it lost as the theme's, and then the pages that this stage leaves out.
func Explain(ctx context.Context, w io.Writer, in stream.Seq, opts Options) error {
	ctx, kept := newRecordStore(ctx)
	defer kept.close()
	opts.explains = true
	result, err := decide(ctx, in, opts, kept)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) { fmt.Fprintln(out, plaintext.Printable(fmt.Sprintf(format, args...))) }
	for _, s := range result.indexes {
		if s.edition != "" {
			line("")
			line("Edition %s", s.edition)
		}
		line("%s: sections from %s", s.name, s.method)
		for _, x := range s.sections {
			line("")
			line("%s (%s)", cmp.Or(x.title, "Not listed"), plaintext.Count(len(x.pages), "page"))
			for _, p := range x.pages {
				if p.losesText() {
					p.why += "; it only lists other pages, so its text is left out"
				}
				indent := strings.Repeat("  ", max(p.depth, 1))
				line("%s%s <%s>: %s", indent, p.title, p.url, p.why)
				for _, block := range p.trimmed {
					line("%s  removed %s: other pages repeat it", indent, block)
				}
			}
		}
	}
	if len(result.dropped) > 0 {
		line("")
		line("Left out (%s)", plaintext.Count(len(result.dropped), "page"))
	}
	for _, p := range result.dropped {
		line("  <%s>: %s: %s", p.url, p.reason, p.why)
	}
	return out.Flush()
}
