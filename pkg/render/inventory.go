package render

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

// An inventory is what a set of output files says of each page. The files in
// place and the planned ones are read alike, so that only true changes show.
type inventory struct {
	inventorySources
	open    openFunc
	sources map[string]string // the page behind each link that is not its URL
	pages   map[string]*listing
	order   []string
	hasFull bool
}

type inventorySources struct {
	index string
	full  bool // llms-full.txt is part of the build
	site  *output.Site
	texts map[string]string // if not nil, receives the text of each page that it has a key for
}

type openFunc func(name string) (io.ReadCloser, error)

type digest = [sha256.Size]byte

type listing struct {
	title, section, notes, link string
	text, twin                  digest // zero where there is none
}

func (l *listing) partsUnlike(other *listing, hadFull bool) []string {
	var parts []string
	for _, part := range []struct {
		name    string
		differs bool
	}{
		{"section", l.section != other.section},
		{"notes", l.notes != other.notes},
		{"link", l.link != other.link},
		{"text", hadFull && l.text != other.text || l.link == other.link && l.twin != other.twin},
	} {
		if part.differs {
			parts = append(parts, part.name)
		}
	}
	return parts
}

func (s inventorySources) take(ctx context.Context, open openFunc) (*inventory, error) {
	v := &inventory{inventorySources: s, pages: map[string]*listing{}, sources: map[string]string{}}
	v.open = func(name string) (io.ReadCloser, error) {
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		return open(name)
	}
	for _, page := range s.site.Pages {
		if page.Link != "" {
			v.sources[gfm.Destination(page.Link)] = gfm.Destination(page.URL)
		}
	}
	text, err := v.read(s.index)
	if err == nil {
		err = v.addIndex(text, "", indexLevels)
	}
	if err == nil && s.full {
		err = v.addFull()
		v.joinHalves()
	}
	return v, err
}

// read returns "" for a file that is not there.
func (v *inventory) read(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	file, err := v.open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	return string(text), err
}

// fileOf returns the name of the nested index or twin that a link may lead to, or "".
func (v *inventory) fileOf(link string) string {
	rest, inside := strings.CutPrefix(link, v.site.URL)
	name, err := url.PathUnescape(rest)
	isOurs := path.Ext(name) == ".md" || strings.HasSuffix(name, "/"+output.IndexName)
	if !inside || err != nil || !fs.ValidPath(name) || !isOurs {
		return ""
	}
	return name
}

func (v *inventory) page(url string) *listing {
	if v.pages[url] == nil {
		v.pages[url], v.order = &listing{}, append(v.order, url)
	}
	return v.pages[url]
}

// indexLevels is how many indexes may lie beneath the root: that of another edition, and its nested ones.
const indexLevels = 2

// addIndex lists the pages of an index. Those of a nested one count under the
// section of the root that leads to it.
func (v *inventory) addIndex(text, section string, levels int) error {
	for _, list := range llmstxt.Parse(text).Sections {
		var pageLink string
		for _, link := range list.Links {
			if output.IsSymbolIndex(link.URL) || output.IsChapterOf(link.URL, pageLink) {
				continue
			}
			pageLink = link.URL
			name := v.fileOf(link.URL)
			target, err := v.read(name)
			switch section := cmp.Or(section, list.Title); {
			case err != nil:
			case path.Ext(name) == ".md" || target == "" || levels == 0:
				v.addLink(link, section, target)
			default:
				err = v.addIndex(target, section, levels-1)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *inventory) addLink(link llmstxt.Link, section, twin string) {
	address := gfm.Destination(link.URL)
	source := cmp.Or(v.sources[address], address)
	var sum digest
	if _, rest, ok := strings.Cut("\n"+twin, "\n> "+output.SourceLabel); ok {
		source, _, _ = strings.Cut(rest, "\n")
		source, sum = strings.Clone(source), sha256.Sum256([]byte(twin))
		v.keepText(source, twin)
	}
	*v.page(source) = listing{title: link.Title, section: section, notes: link.Notes, link: address, twin: sum}
}

// addFull reads llms-full.txt a page at a time.
func (v *inventory) addFull() error {
	file, err := v.open(output.FullName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	v.hasFull = true
	var entry strings.Builder
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadString('\n')
		// The pages' own headings are deeper, so an H2 outside code starts a page.
		if strings.HasPrefix(line, "## ") && startsSource(lines) && markdown.IsClosed(entry.String()) {
			v.addEntry(entry.String())
			entry.Reset()
		}
		entry.WriteString(line)
		if errors.Is(err, io.EOF) {
			v.addEntry(entry.String())
			return nil
		} else if err != nil {
			return err
		}
	}
}

// joinHalves makes one page of a link that has no text and a text of the same
// title that has no link. The files do not say where else a page was linked.
func (v *inventory) joinHalves() {
	links := map[string][]string{}
	for _, url := range v.order {
		if page := v.pages[url]; page.text == (digest{}) {
			links[page.title] = append(links[page.title], url)
		} else if found := links[page.title]; page.link == "" && len(found) > 0 {
			text := page.text
			*page, links[page.title] = *v.pages[found[0]], found[1:]
			page.text = text
			delete(v.pages, found[0])
		}
	}
	v.order = slices.DeleteFunc(v.order, func(url string) bool { return v.pages[url] == nil })
}

func startsSource(lines *bufio.Reader) bool {
	const want = "\n" + output.SourceLabel
	next, _ := lines.Peek(len(want)) // the next read gives any error
	return string(next) == want
}

func (v *inventory) addEntry(entry string) {
	heading, rest, ok := strings.Cut(entry, "\n\n"+output.SourceLabel)
	title, isPage := strings.CutPrefix(heading, "## ")
	if !ok || !isPage {
		return
	}
	source, text, _ := strings.Cut(rest, "\n")
	page := v.page(strings.Clone(source))
	page.title = cmp.Or(page.title, strings.Clone(markdown.Unescape(title)))
	page.text = sha256.Sum256([]byte(strings.TrimSpace(text)))
	v.keepText(source, text)
}
