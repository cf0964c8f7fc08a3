package render

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/outdir"
	"github.com/llmspipe/llmspipe/internal/output"
	"github.com/llmspipe/llmspipe/internal/verdict"
	"github.com/llmspipe/llmspipe/pkg/llmstxt"
)

// A previous is the build in a folder, as its indexes tell of it. They are all
// that every release leaves, and all that a repository is sure to keep.
type previous struct {
	verdict.Build
	folder *outdir.Folder
	root   *url.URL
	origin string          // of its pages, which the site may have left since
	seen   map[string]bool // indexes that have been read, or that are not ours to read
}

// readPrevious takes a file that cannot be read for one that is not there. Writing will say what is wrong with it.
func readPrevious(ctx context.Context, folder *outdir.Folder, index string, site *output.Site) (verdict.Build, error) {
	root, _ := address.Parse(site.URL)
	if root == nil {
		return verdict.Build{}, nil
	}
	p := previous{folder: folder, root: root, seen: map[string]bool{index: true}}
	for _, page := range site.Pages {
		if !page.HasText && path.Base(page.URL) == output.IndexName { // a configured link to another index
			p.seen[p.fileOf(page.URL)] = true
		}
	}
	document := llmstxt.Parse(p.read(index, maxIndexSize))
	p.Name, p.Summary, p.origin = document.Title, document.Summary, originOf(document, address.Origin(root))
	p.addLinks(ctx, document)
	if slices.ContainsFunc(site.Pages, (*output.Page).IsUnlisted) {
		p.addUnlisted()
	}
	return p.Build, context.Cause(ctx)
}

// originOf returns the site's origin if the index links to it, and else the one that most links have.
func originOf(index llmstxt.Document, ofSite string) string {
	counts, commonest := map[string]int{}, ofSite
	for _, section := range index.Sections {
		for _, link := range section.Links {
			if u, err := address.Parse(link.URL); err == nil {
				origin := address.Origin(u)
				if counts[origin]++; counts[origin] > counts[commonest] {
					commonest = origin
				}
			}
		}
	}
	if counts[ofSite] > 0 {
		return ofSite
	}
	return commonest
}

// How much is read of an index, and of a twin, whose source is in its first lines.
const (
	maxIndexSize = 256 << 20
	twinHeadSize = 4 << 10
)

func (p *previous) addLinks(ctx context.Context, index llmstxt.Document) {
	for _, section := range index.Sections {
		for _, link := range section.Links {
			if u, err := address.Parse(link.URL); err == nil && address.Origin(u) == p.origin && ctx.Err() == nil {
				p.addLink(ctx, link)
			}
		}
	}
}

func (p *previous) addLink(ctx context.Context, link llmstxt.Link) {
	switch name := p.fileOf(link.URL); {
	case p.seen[name] && name != "", strings.Contains("/"+name, "/llms-symbols/"), path.Base(name) == output.FullName:
	case path.Base(name) == output.IndexName:
		p.seen[name] = true
		p.addLinks(ctx, llmstxt.Parse(p.read(name, maxIndexSize)))
	case path.Ext(name) == ".md":
		_, rest, _ := strings.Cut(p.read(name, twinHeadSize), "\n> "+output.SourceLabel)
		source, _, _ := strings.Cut(rest, "\n")
		p.Add(cmp.Or(strings.Clone(source), link.URL), link.Title)
	default:
		p.Add(link.URL, link.Title)
	}
}

// addUnlisted finds the pages that only llms-full.txt has.
func (p *previous) addUnlisted() {
	file, err := p.folder.Read(output.FullName)
	if err != nil {
		return
	}
	defer file.Close()
	var heading string
	for lines := bufio.NewReader(file); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		if title, ok := strings.CutPrefix(line, "## "); ok && startsSource(lines) {
			heading = strings.TrimSpace(title)
		} else if source, ok := strings.CutPrefix(line, output.SourceLabel); ok && heading != "" {
			p.Add(strings.TrimSpace(source), heading)
			heading = ""
		}
	}
}

// fileOf returns the name that a link would have in the folder, or "".
func (p *previous) fileOf(link string) string {
	u, err := address.Parse(link)
	if err != nil {
		return ""
	}
	if name, inside := strings.CutPrefix(u.Path, p.root.Path); inside && fs.ValidPath(name) {
		return name
	}
	return ""
}

func (p *previous) read(name string, limit int64) string {
	file, err := p.folder.Read(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, limit))
	return string(text)
}
