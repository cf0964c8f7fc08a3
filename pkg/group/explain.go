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
