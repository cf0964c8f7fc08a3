package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A Change is one thing that [Fix] mended.
type Change struct {
	Rule    string
	Removed string // a duplicate list item, or the heading of a section that held only those
}

// maxRounds ends a run of mends that each bring another to light.
const maxRounds = 8

// Fix mends what has one right answer: a bare URL, the separator before notes,
// a relative URL with a known base, and a duplicate link or section. Every other
// byte stays as it is, and so does whatever a disabled rule is about.
func Fix(text string, opts Options) (string, []Change) {
	file, hadBOM := strings.CutPrefix(text, llmsfile.BOM)
	if isHTMLPage(file) {
		return text, nil
	}
	d := newDraft(file, opts)
	var changes []Change
	for range maxRounds {
		before := len(changes)
		for _, pass := range []func(*draft){(*draft).mendItems, (*draft).dropDuplicates, (*draft).mergeSections} {
			if pass(d); len(d.edits) == 0 {
				continue
			}
			// Moving Markdown can change how its new neighbours are read.
			if next := newDraft(d.apply(), opts); next.keepsLinksOf(d) {
				changes, d = append(changes, d.changes...), next
			}
			d.edits, d.changes = nil, nil
		}
		if len(changes) == before {
			break
		}
	}
	if hadBOM {
		return llmsfile.BOM + d.file, changes
	}
	return d.file, changes
}

// A draft is a parsed file, and the edits that one pass wants to make to it.
type draft struct {
	file     string
	opts     Options
	base     base
	sections []draftSection
	edits    []edit
	changes  []Change
}

type draftSection struct {
	key     string // the title in lower case
	after   int    // where the block before the heading ends
	heading llmsfile.Block
	blocks  []draftBlock
}

type draftBlock struct {
	llmsfile.Block
	link   *llmsfile.Link // nil unless it is an item with a link
	target target         // zero unless that link has a valid URL
}

type edit struct {
	llmsfile.Span
	text string
}

func newDraft(file string, opts Options) *draft {
	d := &draft{file: file, opts: opts, base: newBase(opts.BaseURL, nil)}
	end := 0
	for block := range llmsfile.Blocks(file) {
		switch last := len(d.sections) - 1; {
		case block.Kind == llmsfile.Heading && block.Level == 2:
			key := strings.ToLower(markdown.Title(block.Text.Of(file)))
			d.sections = append(d.sections, draftSection{key: key, after: end, heading: block})
		case last >= 0:
			d.sections[last].blocks = append(d.sections[last].blocks, d.withLink(block))
		default:
			if value, found := llmsfile.BaseURL(file, block); found {
				_ = d.base.declare(value.Of(file)) // Check reports it
			}
		}
		end = max(end, block.Whole.End)
	}
	return d
}

func (d *draft) withLink(block llmsfile.Block) draftBlock {
	link, err := llmsfile.ScanLink(d.file, block.Text)
	if err != nil || block.Kind != llmsfile.Item {
		return draftBlock{Block: block}
	}
	target, _ := d.base.resolve(link.URL(d.file)) // Check reports it
	return draftBlock{block, &link, target}
}

// end returns where the section's last block ends.
func (s draftSection) end() int {
	end := s.heading.Whole.End
	for _, block := range s.blocks {
		end = max(end, block.Whole.End)
	}
	return end
}

func (d *draft) replace(span llmsfile.Span, text string) { d.edits = append(d.edits, edit{span, text}) }

func (d *draft) record(rule *Rule) { d.changes = append(d.changes, Change{Rule: rule.Name}) }

// apply makes the edits. Only removals overlap.
func (d *draft) apply() string {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var out strings.Builder
	done := 0
	for _, e := range d.edits {
		out.WriteString(d.file[done:max(done, e.Start)])
		out.WriteString(e.text)
		done = max(done, e.End)
	}
	out.WriteString(d.file[done:])
	return out.String()
}

func (d *draft) keepsLinksOf(old *draft) bool {
	kept := d.targets()
	for key := range old.targets() {
		if !kept[key] {
			return false
		}
	}
	return true
}

func (d *draft) targets() map[string]bool {
	keys := map[string]bool{}
	for _, section := range d.sections {
		for _, block := range section.blocks {
			if block.target.key != "" {
				// A URL that is written anew has its parentheses encoded.
				keys[gfm.Destination(block.target.key)] = true
			}
		}
	}
	return keys
}
