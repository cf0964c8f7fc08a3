package output

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/llmspipe/llmspipe/pkg/fault"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// bytesPerToken is the usual rule of thumb. Counting bytes, not characters,
// keeps it near the mark for scripts that take more tokens a character.
const bytesPerToken = 4

// Tokens estimates the tokens in a text of so many bytes.
func Tokens(size int64) int64 { return (size + bytesPerToken - 1) / bytesPerToken }

// addFullTexts adds the full text of each edition.
func (p *Plan) addFullTexts() error {
	isWanted := func(page *Page) bool { return page.HasText && (!p.opts.SkipOptional || !page.isOptional()) }
	for i, e := range p.editions {
		if !p.opts.Full || i > 0 && (p.opts.OneIndex || p.warnIfForeign(e.folder+FullName)) {
			continue
		}
		leftOut, err := p.addFull(e.folder+FullName, e.head, filter(e.pages, isWanted))
		if err != nil {
			return err
		}
		p.LeftOut = append(p.LeftOut, leftOut...)
	}
	return nil
}

// addFull adds the text of some pages, and returns those that the budget left out.
func (p *Plan) addFull(name string, document llmstxt.Document, pages []*Page) (leftOut []*Page, err error) {
	head, kind := document.String(), NestedFull
	if name == FullName {
		kind = Full
	}
	if leftOut, err = p.overBudget(pages, head); err != nil {
		return nil, err
	}
	if len(leftOut) > 0 {
		head += budgetNotice(len(leftOut), len(pages))
		isLeftOut := map[*Page]bool{}
		for _, page := range leftOut {
			isLeftOut[page] = true
		}
		pages = filter(pages, func(page *Page) bool { return !isLeftOut[page] })
	}
	p.Files = append(p.Files, File{name, kind, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 256<<10)
		_, _ = out.WriteString(head) // the writer keeps its first error
		err := p.eachPiece(pages, func(_ *Page, piece string) error {
			_, err := out.WriteString(piece)
			return err
		})
		return cmp.Or(err, out.Flush())
	}})
	return leftOut, nil
}

// eachPiece passes on the pieces of a full text in order. It parses on every core the pages that have no draft.
func (p *Plan) eachPiece(pages []*Page, use func(page *Page, piece string) error) error {
	cache := p.site.Cache
	if p.opts.Twins {
		cache = nil // it has the drafts, and a server would add to it with each request
	}
	hasDraft := func(page *Page) bool { return page.draft.inFull.Len() > 0 }
	recall := func(_ context.Context, page *Page) (fullEntry, error) {
		if hasDraft(page) {
			return fullEntry{page: page}, nil // it is read in its turn, so that none waits in memory
		}
		return p.site.recallFullEntry(page, cache)
	}
	labels := map[string]int{}
	for entry, err := range stream.Map(context.Background(), stream.Each(pages), runtime.GOMAXPROCS(0), recall) {
		if err == nil && hasDraft(entry.page) {
			entry, err = p.site.draftedFullEntry(entry.page)
		}
		if err != nil {
			return err
		}
		for _, piece := range entry.pieces(labels) {
			if err := use(entry.page, piece); err != nil {
				return err
			}
		}
	}
	return nil
}

// BudgetNotice starts the line by which a full text says that it lacks pages.
const BudgetNotice = "\nTo stay small, this file leaves out "

func budgetNotice(leftOut, all int) string {
	return fmt.Sprintf(BudgetNotice+"%d of the site's %d pages.\n", leftOut, all)
}

// overBudget returns the pages that must go for the rest to fit, the least important first.
func (p *Plan) overBudget(pages []*Page, head string) ([]*Page, error) {
	if p.opts.MaxTokens <= 0 {
		return nil, nil
	}
	sizes, total := map[*Page]int64{}, int64(0)
	err := p.eachPiece(pages, func(page *Page, piece string) error {
		sizes[page], total = sizes[page]+int64(len(piece)), total+int64(len(piece))
		return nil
	})
	room := int64(p.opts.MaxTokens)*bytesPerToken - int64(len(head))
	if err != nil || total <= room {
		return nil, err
	}
	room -= int64(len(budgetNotice(len(pages), len(pages))))
	if room < 0 {
		return nil, fault.New(fault.Config, "--max-tokens %d leaves no room for the name, summary and details of %s",
			p.opts.MaxTokens, FullName).
			WithHint("raise --max-tokens, or give --skip-full")
	}
	pages = slices.Clone(pages)
	slices.Reverse(pages) // of two that are alike, the later goes first
	slices.SortStableFunc(pages, func(a, b *Page) int {
		byPlace := a.importance(sizes[a] > room) - b.importance(sizes[b] > room)
		return cmp.Or(byPlace, importanceOfKind[a.kind]-importanceOfKind[b.kind], b.depth-a.depth)
	})
	count := 0
	for ; total > room; count++ {
		total -= sizes[pages[count]]
	}
	return pages[:count], nil
}

// importance ranks a page for a full text that cannot hold them all. One that is too large
// is the least important, since it would push all the others out.
func (p *Page) importance(isTooLarge bool) int {
	switch {
	case isTooLarge:
		return -3
	case p.unlisted:
		return -2
	case p.isOptional():
		return -1
	}
	return 0
}

// importanceOfKind decides between pages of equal importance. An ordinary page has no kind, and so has 0.
var importanceOfKind = map[string]int{stream.KindGenerated: -3, stream.KindReleaseNotes: -2, stream.KindProject: -1}
