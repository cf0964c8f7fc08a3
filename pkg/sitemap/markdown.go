package sitemap

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/docsify"
	"github.com/llmspipe/llmspipe/internal/frontmatter"
	"github.com/llmspipe/llmspipe/internal/httpclient"
	"github.com/llmspipe/llmspipe/internal/outdir"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// summaryName is the table of contents of mdBook and GitBook.
const summaryName = "SUMMARY.md"

// sourcesPerHTMLFile is how far Markdown files must outnumber HTML files for those to be taken as templates or samples.
const sourcesPerHTMLFile = 3

func isIndexSource(file string) bool {
	return slices.Contains([]string{"readme", "index", "_index"}, strings.ToLower(address.TrimEnding(path.Base(file))))
}

// fromMarkdown lists the folder's Markdown files, if it is a folder of sources and no built site.
func (s *lister) fromMarkdown(ctx context.Context, html, sources []string) (isSource bool, _ error) {
	if len(s.opts.Sitemaps) > 0 || len(sources) == 0 {
		return false, nil
	}
	shell, isDocsify := docsify.Read(s.textOf(address.IndexFile), s.site.Root)
	isDocsify = isDocsify && address.Within(s.site.Root, shell.Base)
	isBuilt := slices.Contains(html, address.IndexFile) || len(sources) < sourcesPerHTMLFile*len(html)
	if isBuilt && !isDocsify {
		return false, nil
	}
	ours := outdir.Written(s.site.Folder, sources...)
	sources = slices.DeleteFunc(sources, func(file string) bool { return ours[file] })
	if len(sources) == 0 || len(sources) < sourcesPerHTMLFile*len(html) && !isDocsify {
		return false, nil
	}
	var pages []candidate
	for _, file := range sources {
		if err := context.Cause(ctx); err != nil {
			return true, err
		}
		pages = append(pages, s.sourcePage(file))
	}
	s.home = s.site.Root
	if first := pages[0]; isIndexSource(first.file) && path.Dir(first.file) == "." && first.reason == "" {
		s.home, s.record.Home.URL = first.url, first.url.String()
	}
	if isDocsify {
		s.noteDocsify(shell)
		s.pages = inOrderOf(s.docsifyContents(shell, s.textOf(s.site.Relative(shell.Base)+docsify.Sidebar)), pages, s.home)
	} else {
		s.pages = inOrderOf(s.folderContents(), pages, s.home)
	}
	if len(html) > 0 && !isDocsify {
		s.opts.Warn.Send("for a built site, name the folder that it was built into",
			"%s is read as a folder of Markdown, without its HTML files, such as %s", s.opts.Start, html[0])
	}
	return true, nil
}

func (s *lister) sourcePage(file string) candidate {
	page := candidate{url: s.addressOf(file), file: file}
	front, _ := frontmatter.Cut(s.textOf(file))
	switch name := path.Base(file); {
	case front.IsDraft() || slices.Contains(strings.Split(file, "/"), "_drafts"):
		page.reason, page.detail = stream.ReasonExcluded, "a draft"
	case name == summaryName || name == docsify.Sidebar || name == docsify.Navbar:
		page.reason, page.detail = stream.ReasonGenerated, "a menu of the site"
	case strings.HasPrefix(name, "_") && !isIndexSource(name) && !strings.HasPrefix(name, "__"):
		page.reason, page.detail = stream.ReasonGenerated, "a part of other pages, to judge by the _ that starts its name"
	}
	return page
}

// textOf returns "" for a file of the folder that cannot be read. If it is a page, the fetch stage says why.
func (s *lister) textOf(file string) string {
	response, err := s.site.GetFile(file, s.site.Root, httpclient.DefaultMaxBody)
	if err != nil {
		return ""
	}
	return plaintext.Newlines(s.text(response))
}

// folderContents reads the first table of contents that a folder of sources has.
func (s *lister) folderContents() []line {
	if lines := s.mkdocsContents(); len(lines) > 0 {
		return lines
	}
	if lines := readContents(s.textOf(summaryName), s.site.Root, nil); len(lines) > 0 {
		return lines
	}
	return s.docsifyContents(docsify.Site{Base: s.site.Root}, s.textOf(docsify.Sidebar))
}
