package output

import (
	"fmt"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

// A nestedIndex is a file that lists pages in the root's place.
type nestedIndex struct {
	name    string
	subject string // after the site's name in its H1
	label   string // the title of the root's link to it
	groups  []group
}

func (n nestedIndex) pages() (pages []*Page) {
	for _, g := range n.groups {
		for _, e := range g.entries {
			pages = append(pages, e.page)
		}
	}
	return pages
}

// subjects says what the file holds, in about so many characters.
func (n nestedIndex) subjects(room int) string {
	if room == 0 {
		return ""
	}
	var subjects []subject
	for _, g := range n.groups {
		subjects = append(subjects, g.subjects()...)
	}
	return mainSubjects(subjects, room)
}

// A nester makes and names the nested indexes of one way to split an index.
type nester struct {
	*indexer
	names   *namer
	folders map[string]int // how many listed pages each folder beside the index holds
}

func (x *indexer) newNester(sections []group) *nester {
	return &nester{x, x.newNamer(), x.countFolders(nestedIndex{groups: sections}.pages())}
}

// filesOf packs groups into named files.
func (n *nester) filesOf(title string, groups []group) []nestedIndex {
	stem := n.folder + "llms-" + slug(title)
	count := len(nestedIndex{groups: groups}.pages())
	packed := [][]group{groups}
	if !n.hasRoom(n.headSize(title, count, stem) + sizeOfAll(groups)) {
		// No file's head is longer than one with the count of all the pages in each number.
		packed = pack(groups, n.opts.MaxSize-n.headSize(numbered(title, count, count), count+1, stem))
	}
	files := make([]nestedIndex, len(packed))
	for i := range files {
		subject, ownStem := numbered(title, i+1, len(files)), stem
		if len(files) > 1 {
			ownStem += fmt.Sprintf("-%d", i+1)
		}
		files[i] = nestedIndex{subject: subject, label: subject, groups: packed[i]}
		files[i].name = n.nameFor(files[i].pages(), ownStem)
	}
	return files
}

// headSize allows for any name that a file may get, since its head may link to a full text beside it.
func (n *nester) headSize(subject string, count int, stem string) int {
	size := characters(n.nestedHead(subject, count).String())
	if n.opts.NestedFull {
		size += len(fullTextLine(n.urlOf(stem+"/"+FullName))) + maxSegment
	}
	return size
}

func numbered(title string, n, of int) string {
	if of == 1 {
		return title
	}
	return fmt.Sprintf("%s (%d of %d)", title, n, of)
}

// nameFor puts a file in the folder of its pages if it lists all that are
// there, since an llms.txt speaks for its folder. Any other gets a new folder,
// whose prefix keeps it from hiding a page such as /tutorial.
func (n *nester) nameFor(pages []*Page, stem string) string {
	for folder, count := range n.countFolders(pages) {
		if count == n.folders[folder] && count*2 > len(pages) && n.names.take(folder+IndexName) {
			return folder + IndexName
		}
	}
	for {
		if name := n.names.takeNumbered(stem, "/"+IndexName); n.folders[strings.TrimSuffix(name, IndexName)] == 0 {
			return name
		}
	}
}

// countFolders counts the pages in each folder that lies beside the index.
func (x *indexer) countFolders(pages []*Page) map[string]int {
	counts, level := map[string]int{}, strings.Count(x.folder, "/")
	for _, page := range pages {
		if folders := x.foldersOf(page); len(folders) > level && strings.HasPrefix(folders[level], x.folder) {
			counts[folders[level]]++
		}
	}
	return counts
}

func (x *indexer) nestedHead(subject string, count int) llmstxt.Document {
	return llmstxt.Document{Title: x.head.Title + ": " + subject, Summary: pageCount(count) + ". " + x.mainIndexLine()}
}

func (x *indexer) mainIndexLine() string {
	return "The site's main index is " + gfm.Destination(x.urlOf(x.indexName))
}

func fullTextLine(url string) string { return "Their full text is " + gfm.Destination(url) }

func (x *indexer) addNested(files []nestedIndex) error {
	var over []string
	for _, file := range files {
		pages := file.pages()
		document := x.nestedHead(file.subject, len(pages))
		fullName := strings.TrimSuffix(file.name, IndexName) + FullName
		if texts := those(pages, (*Page).hasText); x.opts.NestedFull && len(texts) > 0 && !x.warnIfForeign(fullName) {
			if _, err := x.addFull(fullName, NestedFull, document, texts); err != nil {
				return err
			}
			document.Details = fullTextLine(x.urlOf(fullName))
		}
		for _, g := range file.groups {
			document.Sections = append(document.Sections, g.list())
		}
		text := document.String()
		if !x.hasRoom(characters(text)) {
			over = append(over, file.name)
		}
		nested, err := x.spooled(file.name, Nested, text)
		if err != nil {
			return err
		}
		x.Files = append(x.Files, nested)
	}
	if len(over) > 0 {
		x.warn("raise --max-size", "one link is too long for an index of %d characters in %s", x.opts.MaxSize, andMore(over))
	}
	return nil
}

func pageCount(count int) string {
	if count == 1 {
		return "1 page"
	}
	return fmt.Sprintf("%d pages", count)
}
