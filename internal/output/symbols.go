package output

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

const (
	symbolsFolder = "llms-symbols"
	symbolsTitle  = "Symbols"
	// A reader often knows a name but not its package, so the last part decides where it is listed.
	symbolsOrder = "in alphabetical order of the last part of the name, whatever its case and punctuation"
)

// IsSymbolIndex reports whether a name or an address is that of a symbol index, which lists no pages.
func IsSymbolIndex(name string) bool {
	folder, isIndex := strings.CutSuffix(name, "/"+IndexName)
	folder = strings.TrimRight(folder, "/_0123456789")
	return isIndex && strings.HasSuffix("/"+folder, "/"+symbolsFolder)
}

// A symbol is something that a page defines.
type symbol struct {
	name     string
	key      string // the letters of its last name, by which it is sorted
	ownerKey string // those of the name before that
	order    int    // of its page, in the index
	fragment string // in the page; empty if all of it is the definition
	page     *Page
	size     int // the characters of its line in the index
}

// symbolsOf returns the symbols that the index lists for a page. Of overloads it has the first.
func (s *Site) symbolsOf(page *Page) (symbols []symbol, err error) {
	if page.unlisted || page.kind == stream.KindGenerated {
		return nil, nil
	}
	record, err := s.recordWith(stream.Symbols, page.symbols)
	isListed := map[string]bool{"": true}
	for _, found := range markdown.Symbols(record) {
		if name := strings.Clone(plaintext.Line(found.Name)); !isListed[name] {
			isListed[name] = true
			symbols = append(symbols, symbol{name: name, fragment: escapeFragment(found.Anchor), page: page})
		}
	}
	return symbols, err
}

// lastName returns a name without what qualifies it. A command or a path is all one name.
func lastName(name string) string {
	bare, _, _ := strings.Cut(name, "(")
	if strings.ContainsAny(bare, " /") {
		return name
	}
	return cmp.Or(bare[strings.LastIndexAny(bare, `.:#\`)+1:], name)
}

// ownerOf returns the last name of what qualifies a name, or "".
func ownerOf(name string) string {
	return lastName(strings.TrimRight(name[:strings.LastIndex(name, lastName(name))], `.:#\`))
}

func sortKey(name string) string { return cmp.Or(plaintext.Letters(name), name) }

// compareSymbols sorts by the last name, and then by the one before it: Map.get comes after List.get.
func compareSymbols(a, b symbol) int {
	if a.key != b.key {
		return strings.Compare(a.key, b.key)
	}
	return cmp.Or(strings.Compare(a.ownerKey, b.ownerKey), strings.Compare(a.name, b.name), a.order-b.order)
}

// sortedSymbols returns those of all the edition's pages.
func (x *indexer) sortedSymbols() ([]symbol, error) {
	byPage := make([][]symbol, len(x.pages))
	err := onEveryCore(x.pages, func(order int, page *Page) error {
		symbols, err := x.site.symbolsOf(page)
		for i := range symbols {
			s := &symbols[i]
			s.key, s.ownerKey, s.order = sortKey(lastName(s.name)), sortKey(ownerOf(s.name)), order
			s.size = characters(listItem(x.linkToSymbol(*s)))
		}
		byPage[order] = symbols
		return err
	})
	all := slices.Concat(byPage...)
	slices.SortFunc(all, compareSymbols)
	return all, err
}

// A symbolIndex is an edition's sorted symbols, while the files that list them are made.
type symbolIndex struct {
	*indexer
	symbols []symbol
}

// A symbolRange is one line of the symbol index. It leads to a file that holds a run of the symbols, or to one symbol.
type symbolRange struct {
	start, end int
	file       string
}

// addSymbols writes the symbol index, and gives the root a link to it. A list over the budget
// is cut into files, and the list of those files takes its place, until one fits.
func (x *indexer) addSymbols() error {
	symbols, err := x.sortedSymbols()
	// A reader would take a handful of names, or a few pages' worth on a large site, for all that there are.
	const fewestNames, pagesPerName = 10, 4
	if err != nil || len(symbols) < max(fewestNames, len(x.pages)/pagesPerName) {
		return err
	}
	s, ranges := &symbolIndex{x, symbols}, make([]symbolRange, len(symbols))
	for i := range ranges {
		ranges[i] = symbolRange{start: i, end: i + 1}
	}
	names := x.newNamer()
	top, count := names.takeNumbered(x.folder+symbolsFolder, "/"+IndexName), 0
	for files := s.cut(ranges); len(files) > 1; files = s.cut(ranges) {
		ranges = nil
		for _, lines := range files {
			count++
			name := names.takeNumbered(fmt.Sprint(strings.TrimSuffix(top, IndexName), count), "/"+IndexName)
			whole := symbolRange{lines[0].start, lines[len(lines)-1].end, name}
			s.addFile(name, s.label(whole), lines)
			ranges = append(ranges, whole)
		}
	}
	notes := fmt.Sprintf("Where each of %s is defined, %s", plaintext.Count(len(s.symbols), "name"), symbolsOrder)
	link := entry{}.with(llmstxt.Link{Title: "Symbol index", URL: x.site.urlOf(top), Notes: notes})
	x.signposts = slices.Insert(x.signposts, 0, group{title: symbolsTitle, entries: []entry{link}})
	s.addFile(top, "", ranges)
	return nil
}

// addFile leaves the text until the files are written, which is done on every core.
func (s *symbolIndex) addFile(name, label string, ranges []symbolRange) {
	s.Files = append(s.Files, File{name, Symbols, func(w io.Writer) error { return WriterOf(s.text(label, ranges))(w) }})
}

// cut divides a list into files. It keeps the symbols of one last name together, unless they fill half a file.
func (s *symbolIndex) cut(ranges []symbolRange) (files [][]symbolRange) {
	if s.opts.MaxSize == 0 {
		return [][]symbolRange{ranges}
	}
	// The head names a range, whose ends have two clipped names each. An escape may double a name.
	const longestLabel = 2 * 2 * 2 * longestName
	room := s.opts.MaxSize - characters(s.head("", len(s.symbols))) - min(longestLabel, s.opts.MaxSize/4)
	sizes := make([]int, len(ranges)+1) // of all before each
	for i, r := range ranges {
		size := s.symbols[r.start].size
		if r.file != "" {
			size = characters(listItem(s.link(r)))
		}
		sizes[i+1] = sizes[i] + size
	}
	for start := 0; start < len(ranges); {
		end := min(start+2, len(ranges)) // with fewer, the list of files would be no shorter
		for end < len(ranges) && sizes[end+1]-sizes[start] <= room {
			end++
		}
		for at := end; end < len(ranges) && at > start+1 && (sizes[at]-sizes[start])*2 > room; at-- {
			if !s.isWithinName(ranges[at].start) {
				end = at
				break
			}
		}
		files, start = append(files, ranges[start:end]), end
	}
	return files
}

// isWithinName reports whether the symbols on both sides of an index have the same last name.
func (s *symbolIndex) isWithinName(at int) bool {
	return at > 0 && at < len(s.symbols) && s.symbols[at-1].key == s.symbols[at].key
}

// label names the ends of a range. Where a last name goes on in another file, it adds whose that is.
func (s *symbolIndex) label(r symbolRange) string {
	nameAt := func(i int, isShared bool) string {
		name := s.symbols[i].name
		if owner := ownerOf(name); isShared && owner != "" {
			return clip(lastName(name)) + " (of " + clip(owner) + ")"
		}
		return clip(lastName(name))
	}
	return nameAt(r.start, s.isWithinName(r.start)) + " – " + nameAt(r.end-1, s.isWithinName(r.end))
}

// link returns the two halves of a range's link, as Markdown.
func (s *symbolIndex) link(r symbolRange) (title, url string) {
	if r.file != "" {
		return gfm.Label(s.label(r)), gfm.Destination(s.site.urlOf(r.file))
	}
	return s.linkToSymbol(s.symbols[r.start])
}

func (p *Plan) linkToSymbol(symbol symbol) (title, url string) {
	title, url = gfm.Label(symbol.name), symbol.page.URL
	if title != symbol.name && !strings.ContainsAny(symbol.name, "`[]") {
		title = "`" + symbol.name + "`" // with backslashes in it, a search of the file for __init__ would fail
	}
	if twin := p.twinOf[symbol.page]; twin != "" {
		url = withFragment(twin, symbol.page.draft.ids.fragmentFor(symbol.fragment))
	} else if !strings.Contains(url, "#") { // a hash route has no room for a fragment
		url = withFragment(url, symbol.fragment)
	}
	return title, gfm.Destination(url)
}

func listItem(title, url string) string { return "- [" + title + "](" + url + ")\n" }

func (s *symbolIndex) head(label string, count int) string {
	return llmstxt.Document{
		Title: s.edition.head.Title + ": " + strings.TrimSpace(symbolsTitle+" "+label),
		Summary: fmt.Sprintf("%s, %s: `Map.get` would be under G. %s",
			plaintext.Count(count, "name"), symbolsOrder, s.mainIndexLine(s.indexName)),
	}.String() + "\n## " + symbolsTitle + "\n\n"
}

// text returns a file. The names of one definition share a link, since an index should have no URL twice.
func (s *symbolIndex) text(label string, ranges []symbolRange) string {
	var urls []string
	titles := map[string][]string{}
	for _, r := range ranges {
		title, url := s.link(r)
		if titles[url] == nil {
			urls = append(urls, url)
		}
		titles[url] = append(titles[url], title)
	}
	lines := []string{s.head(label, ranges[len(ranges)-1].end-ranges[0].start)}
	for _, url := range urls {
		lines = append(lines, listItem(strings.Join(titles[url], ", "), url))
	}
	return strings.Join(lines, "")
}
