package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/prose"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

// A chapter is one of the main divisions of a page that is over the budget. The index lists it after the page.
type chapter struct {
	title, notes string
	slug         string // its id in the twin
	line         int    // the offset of its heading's
	id           string // its id in the page, if it has one
	url          string // in a part of the twin, if that has parts
}

const (
	// maxChapters is the most links that a page adds. With more chapters, each link stands for several.
	maxChapters = 50
	// A chapter of less than this share of the budget, such as "See also", gets no link.
	chapterShare = 100
	// In a page that is less than bookShare of its site's text, and so no book in itself, only the large ones get one.
	bookShare, largeChapterShare = 25, 10
	// A heading that so many long pages have is their template's, such as "Method Summary", and names no subject.
	templatePages = 8
	chapterNotes  = 200 // characters
)

// findChapters reads the long pages, but for release notes and the like.
func (p *Plan) findChapters() error {
	pages := those(p.site.Pages, func(page *Page) bool {
		return p.opts.MaxSize > 0 && page.text.Len() > p.opts.MaxSize && !page.isMinor()
	})
	siteSize := 0
	for _, page := range p.site.Pages {
		siteSize += page.text.Len()
	}
	found, err := collect(pages, func(page *Page) ([]chapter, error) {
		if page.text.Len()*bookShare < siteSize {
			return p.chaptersOf(page, p.opts.MaxSize/largeChapterShare)
		}
		return p.chaptersOf(page, p.opts.MaxSize/chapterShare)
	})
	pagesWith := map[string]int{}
	for _, chapters := range found {
		seen := map[string]bool{}
		for _, c := range chapters {
			if !seen[c.title] {
				seen[c.title] = true
				pagesWith[c.title]++
			}
		}
	}
	p.chapters = map[*Page][]chapter{}
	for i, chapters := range found {
		count := len(chapters)
		chapters = slices.DeleteFunc(chapters, func(c chapter) bool { return pagesWith[c.title] >= templatePages })
		if len(chapters) > 1 && len(chapters)*2 > count {
			p.chapters[pages[i]] = chapters
		}
	}
	return err
}

// chaptersOf returns those of at least so many bytes.
func (p *Plan) chaptersOf(page *Page, leastSize int) ([]chapter, error) {
	text, err := p.site.Text(page)
	if err != nil || characters(text) <= p.opts.MaxSize {
		return nil, err
	}
	head := headOf(text, page.Title)
	o := newOutline(text, head, markdown.Headings(text))
	headings := slices.DeleteFunc(slices.Clone(o.blocks), func(block markdown.Block) bool {
		return block.Nested || block.Whole == head.from || o.slugAt[block.At] == ""
	})
	level := chapterLevel(headings)
	var chapters []chapter
	for start, end := 0, 1; start < len(headings); start, end = end, end+1 {
		heading := headings[start]
		if heading.Level != level {
			continue
		}
		var within []subject
		for ; end < len(headings) && headings[end].Level > level; end++ {
			name := prose.Unnumbered(nameOfHeading(headings[end].Text.Of(text)))
			within = append(within, subject{name: name, size: -headings[end].Level})
		}
		limit := len(text)
		if end < len(headings) {
			limit = headings[end].At
		}
		if limit-heading.At >= leastSize {
			chapters = append(chapters, chapter{
				title: strings.Clone(markdown.Plain(heading.Text.Of(text))), slug: strings.Clone(o.slugAt[heading.At]),
				notes: strings.Clone(mainSubjects(within, chapterNotes)), line: heading.Whole.Start,
			})
		}
	}
	if len(chapters) < 2 {
		return nil, nil
	}
	anchors, err := p.site.anchorsOf(page)
	giveIDs(chapters, anchors, o.lineStarts(anchors))
	return chapters, err
}

// chapterLevel returns the highest level that has several headings, or 0.
func chapterLevel(headings []markdown.Block) int {
	counts, level := map[int]int{}, 0
	for _, heading := range headings {
		counts[heading.Level]++
		if counts[heading.Level] > 1 && (level == 0 || heading.Level < level) {
			level = heading.Level
		}
	}
	return level
}

// giveIDs finds each chapter an id among the page's, which are on the lines at starts. Of
// several it takes the longest, since the others are mostly counters such as id3.
func giveIDs(chapters []chapter, anchors []anchor.Anchor, starts []int) {
	ids := map[int]string{}
	for i, start := range starts {
		if len(anchors[i].ID) > len(ids[start]) {
			ids[start] = anchors[i].ID
		}
	}
	for i := range chapters {
		chapters[i].id = strings.Clone(ids[chapters[i].line])
	}
}

// withChapters returns a page's entry, with as much of its chapters as leaves it well within one file.
func (p *Plan) withChapters(e entry) entry {
	chapters := p.chapters[e.page]
	if len(chapters) == 0 || p.twinOf[e.page] == "" && strings.Contains(e.links[0].URL, "#") {
		return e
	}
	room := p.opts.MaxSize * 3 / 4
	for together := (len(chapters)-1)/maxChapters + 1; together < len(chapters); together *= 2 {
		links := slices.Clone(e.links)
		for some := range slices.Chunk(chapters, together) {
			links = append(links, p.linkToChapters(e, some))
		}
		if longer := newEntry(e.page, links...); longer.size <= room {
			return longer
		}
		for i := range links[1:] {
			links[i+1].Notes = ""
		}
		if longer := newEntry(e.page, links...); longer.size <= room {
			return longer
		}
	}
	return e
}

// linkToChapters leads to the first of some chapters that follow each other.
func (p *Plan) linkToChapters(e entry, some []chapter) llmstxt.Link {
	first, pageLink := some[0], e.links[0].URL
	id := first.slug
	if pageLink == e.page.URL {
		id = cmp.Or(first.id, id)
	}
	name, _, _ := strings.Cut(prose.Unnumbered(e.page.Title), " — ") // "os — Miscellaneous interfaces"
	link := llmstxt.Link{
		Title: clip(name) + ": " + first.title, Notes: first.notes,
		URL: cmp.Or(first.url, withFragment(pageLink, escapeFragment(id))),
	}
	if len(some) > 1 {
		var others []subject
		for _, c := range some[1:] {
			others = append(others, subject{name: clip(c.title)})
		}
		link.Notes = "Followed by " + mainSubjects(others, chapterNotes)
	}
	return link
}

// IsChapterOf reports whether a link of an index leads into the page, or the twin, that an earlier link leads to.
func IsChapterOf(link, pageLink string) bool {
	file, fragment, hasFragment := strings.Cut(link, "#")
	stem, isTwin := strings.CutSuffix(pageLink, ".md")
	isWithin := file == pageLink || isTwin && strings.HasPrefix(file, stem+partInfix)
	return isWithin && hasFragment && !address.IsRoute(fragment)
}
