package group

import (
	"slices"

	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/theme"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// A page is what is kept in memory for one link of the index. Its text waits on disk.
type page struct {
	url    string
	key    string       // equal for two spellings of the URL
	path   string       // beneath the site's root, unescaped
	parts  []string     // of the path, as splitPath gives them
	record storedRecord // empty for a configured link that was not crawled

	pageFacts
	reading
	userChoices
	pageRole
	placement
}

// pageFacts are what a page's record says of it.
type pageFacts struct {
	heading, siteName, canonical, lang string
	rawDescription                     string // its meta description
	date                               string // as RFC 3339 writes it, whole or in part
	categories                         []string

	nav       *nav.Position
	generator *profile.Profile
	theme     *theme.Page // what its text may share with other pages
	size      int         // of its Markdown, in bytes
	hash      uint64      // equal for two copies of that

	hasTags  bool
	fromHTML bool // it was extracted from HTML
	isRaw    bool // it still has a body, and no Markdown
	isPDF    bool
	isLinked bool // it is a PDF that was found by a link, and is in no sitemap
}

// userChoices are what the configuration or an earlier stage has settled for a page.
type userChoices struct {
	userSection string // the record's own section, or that of its configured link
	userTitle   bool   // its title is not the one that its HTML had
	configured  bool   // the configuration has a link to it
	isGrouped   bool   // a configured group has it
	moved       bool   // the user sent it to another section than the one that was found
	given       bool   // an earlier stage gave it its section and words, so it is listed as it came
	keepsPlace  bool   // it is given, stays in the order of the stream, and says nothing of the others' places
}

// isChosen reports whether the user wants the page listed, whatever it is.
func (p *page) isChosen() bool { return p.configured || p.given }

// A pageRole is what sort of page it has been found to be.
type pageRole struct {
	file      profile.File    // what the generator's profile says of its path
	copies    []*nav.Position // of the duplicates that it stands for
	secondary string          // why it goes to Optional, or ""
	project   string          // the folder of its project, on a host of several
	isPost    bool
	isArchive bool // its address or its markup is that of a list of posts
	isFeed    bool // its text only repeats other pages
	listsSite bool // it is a table of contents
	untitled  bool // its title is only its file's name
}

// A placement is what the page's link says and where it stands in the index, or why the page is left out.
type placement struct {
	title, notes        string // at first, as the record has them
	section, subsection string
	depth               int
	parent              string // the title above it in the site's tree
	category            string // the one of its categories that it is listed under
	unlisted            bool

	reason stream.Reason // for leaving it out, or ""
	why    string        // the reason for its place, or for leaving it out, in words

	trimmed []string // for [Explain]: the start of each block that it lost as the theme's, quoted
}

// These are keys for groupBy and gather.
func titleOf(p *page) string   { return p.title }
func sectionOf(p *page) string { return p.section }
func projectOf(p *page) string { return p.project }

// filter returns the pages that match, in a new slice.
func filter(pages []*page, matches func(*page) bool) []*page {
	return slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return !matches(p) })
}

// firstPage returns the first page that matches, or nil.
func firstPage(pages []*page, matches func(*page) bool) *page {
	if at := slices.IndexFunc(pages, matches); at >= 0 {
		return pages[at]
	}
	return nil
}

// groupBy sorts pages by a key, and keeps their order within each group.
func groupBy[K comparable](pages []*page, key func(*page) K) map[K][]*page {
	groups := map[K][]*page{}
	for _, p := range pages {
		groups[key(p)] = append(groups[key(p)], p)
	}
	return groups
}

// gather brings the pages that have the same key together, and keeps their order within each group.
// The groups come in the order in which leaders, and then pages, first have their keys.
func gather(pages []*page, key func(*page) string, leaders ...*page) []*page {
	groups := groupBy(pages, key)
	gathered := make([]*page, 0, len(pages))
	for _, p := range slices.Concat(leaders, pages) {
		gathered = append(gathered, groups[key(p)]...)
		delete(groups, key(p))
	}
	return gathered
}

// isMost reports whether count is several of the pages, and over half.
func isMost(count int, pages []*page) bool { return count > 1 && 2*count > len(pages) }
