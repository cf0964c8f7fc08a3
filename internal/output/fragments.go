package output

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/each"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// linkedFragments holds, by the URL of a twin, each fragment that a link to it has, and
// the fragment that leads to the same place in the twin. It holds none of the pages' text.
type linkedFragments map[string]map[string]string

// findFragments reads every twin's text for its links, and then those that the links lead into.
func (p *Plan) findFragments() (linkedFragments, error) {
	pages := slices.DeleteFunc(slices.Clone(p.site.Pages), func(page *Page) bool { return p.twinOf[page] == "" })
	linked := linkedFragments{}
	for links, err := range onEveryCore(pages, p.fragmentLinksIn) {
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			if linked[link.twin] == nil {
				linked[link.twin] = map[string]string{}
			}
			linked[link.twin][link.fragment] = link.fragment
		}
	}
	pages = slices.DeleteFunc(pages, func(page *Page) bool { return linked[p.twinOf[page]] == nil })
	settle := func(page *Page) (struct{}, error) {
		fragments := linked[p.twinOf[page]]
		_, targets, err := p.targetsOf(page, fragments)
		for fragment := range fragments {
			fragments[fragment] = targets.fragmentFor(fragment)
		}
		return struct{}{}, err
	}
	for _, err := range onEveryCore(pages, settle) {
		if err != nil {
			return nil, err
		}
	}
	return linked, nil
}

// A twinLink leads to a twin, and perhaps to a fragment of its page.
type twinLink struct{ twin, fragment string }

func (p *Plan) fragmentLinksIn(page *Page) ([]twinLink, error) {
	text, err := p.site.Text(page)
	var links []twinLink
	for _, destination := range markdown.FragmentLinks(text) {
		if link := p.linkFrom(page, destination); link.twin != "" && link.fragment != "" {
			links = append(links, twinLink{link.twin, strings.Clone(link.fragment)})
		}
	}
	return links, err
}

// targetsOf returns a page's text, with the places in it that links and its symbols need.
func (p *Plan) targetsOf(page *Page, linked map[string]string) (string, targets, error) {
	text, err := p.site.Text(page)
	if err != nil {
		return "", targets{}, err
	}
	record, err := p.site.anchorsOf(page)
	if err != nil {
		return "", targets{}, err
	}
	needed := slices.Collect(maps.Keys(linked))
	for _, symbol := range anchor.Symbols(record) {
		needed = append(needed, symbol.Anchor)
	}
	return text, findTargets(text, headOf(text, page.Title), anchor.Anchors(record), needed), nil
}

// SymbolLinks returns the symbols that a page defines, in its order, each with the
// address of its definition: in the page's twin if it has one, and else in the page.
func (p *Plan) SymbolLinks(page *Page) ([]SymbolLink, error) {
	record, err := p.site.anchorsOf(page)
	symbols := anchor.Symbols(record)
	if err != nil || len(symbols) == 0 {
		return nil, err
	}
	address, found := page.URL, targets{}
	if twin := p.twinOf[page]; twin != "" {
		linked, err := p.fragments()
		if err != nil {
			return nil, err
		}
		address = twin
		if _, found, err = p.targetsOf(page, linked[twin]); err != nil {
			return nil, err
		}
	}
	links := make([]SymbolLink, len(symbols))
	for i, symbol := range symbols {
		id, isKnown := found.ids[symbol.Anchor]
		if !isKnown {
			id = symbol.Anchor
		}
		links[i] = SymbolLink{symbol.Name, withFragment(address, escapeFragment(id))}
	}
	return links, nil
}

// A SymbolLink is a symbol's name and the address of its definition.
type SymbolLink struct{ Name, URL string }

func withFragment(address, fragment string) string {
	if fragment == "" {
		return address
	}
	return address + "#" + fragment
}

// escapeFragment leaves the letters of every script as they are, since escapes would triple their size.
func escapeFragment(id string) string {
	var out strings.Builder
	for _, c := range []byte(id) {
		if c <= ' ' || strings.IndexByte("\"#%&()<>\\`|\x7f", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// onEveryCore yields the result for each page, in order.
func onEveryCore[T any](pages []*Page, work func(*Page) (T, error)) iter.Seq2[T, error] {
	withContext := func(_ context.Context, page *Page) (T, error) { return work(page) }
	return stream.Map(context.Background(), each.Of(pages), runtime.GOMAXPROCS(0), withContext)
}
