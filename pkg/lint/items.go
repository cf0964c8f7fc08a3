package lint

import (
	"errors"
	"fmt"
	"strings"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
)

// checkItem judges a list item in a section. A nested item belongs to its
// parent and may be anything, but if it is a link it is one of the section's.
func (c *checker) checkItem(item llmsfile.Block) {
	at := c.locate(item.Text.Start)
	scanned, err := llmsfile.ScanLink(c.file, item.Text)
	switch {
	case err == nil:
		c.checkLink(scanned, at, item.Nested)
	case item.Nested:
	case errors.Is(err, llmsfile.ErrNoLink):
		c.add(notALink, at, whyNoLink(item.Text.Of(c.file)))
	default:
		c.add(linkSyntax, at, "the item is not a well-formed [name](url): "+err.Error())
	}
}

func whyNoLink(text string) string {
	switch address, _ := bareURL(text); {
	case address != "":
		return "the item is a bare URL; write it as [name](url)"
	case strings.Contains(text, "]("):
		return "the item must start with its link, with nothing before the bracket"
	default:
		return `the item is not a link; write it as "- [name](url): notes"`
	}
}

func (c *checker) checkLink(scanned llmsfile.Link, at position, nested bool) {
	link := Link{
		Title: scanned.Title(c.file), URL: scanned.URL(c.file), Notes: scanned.Notes(c.file),
		Line: at.line, url: c.locate(scanned.Destination.Start),
	}
	if link.Title == "" {
		c.add(linkTitle, at, "the link to "+quote(link.URL)+" has no name")
	}
	if link.URL == "" {
		c.add(linkURL, link.url, "the link "+quote(link.Title)+" has no URL")
	} else {
		link.Resolved = c.checkURL(link)
	}
	if notes := unmarkedNotes(c.file, scanned); notes != "" && !nested {
		c.add(linkNotes, c.locate(scanned.Rest.Start), `notes start with ": " after the link, and these start with `+quote(strings.Fields(notes)[0]))
	}
	section := &c.report.Sections[len(c.report.Sections)-1]
	section.Links = appendDoubling(section.Links, link)
}

// unmarkedNotes returns the rest of a link's line if that has no colon at its start.
func unmarkedNotes(file string, link llmsfile.Link) string {
	rest := strings.TrimSpace(llmsfile.FirstLine(link.Rest.Of(file)))
	if isComment := strings.HasPrefix(rest, "<!--") && strings.HasSuffix(rest, "-->"); isComment || strings.HasPrefix(rest, ":") {
		return ""
	}
	return rest
}

// checkURL returns the link's absolute URL, if it has one.
func (c *checker) checkURL(link Link) string {
	target, err := c.base.resolve(link.URL)
	switch {
	case err != nil:
		c.add(invalidURL, link.url, fmt.Sprintf("the URL %s is not valid: %v", quote(link.URL), err))
		return ""
	case target.absolute == "" && looksLikeHost(link.URL):
		c.add(relativeURL, link.url, "the URL "+quote(link.URL)+` is relative, since it lacks "https://"`)
	case target.absolute == "":
		c.addBefore21(relativeURL, link.url, "the URL "+quote(link.URL)+" is relative, and there is no --base-url to resolve it against")
	case !target.web:
		c.add(urlScheme, link.url, "the URL "+quote(link.URL)+" is neither http nor https")
	}
	if first, known := c.links[target.key]; known {
		c.add(duplicateLink, link.url, fmt.Sprintf("%s is also linked on line %d", quote(link.URL), first))
	} else {
		c.links[target.key] = link.Line
	}
	return target.absolute
}

// bareURL returns the URL that an item starts with, plain or in angle brackets,
// and how many bytes it takes up. A colon after it is not part of it.
func bareURL(item string) (address string, size int) {
	word := item
	if end := strings.IndexAny(item, " \t\r\n"); end >= 0 {
		word = item[:end]
	}
	word = strings.TrimSuffix(word, ":")
	if address = word; strings.HasPrefix(word, "<") && strings.HasSuffix(word, ">") {
		address = word[1 : len(word)-1]
	}
	if !strings.Contains(address, "://") {
		return "", 0
	}
	if u, err := llmsfile.ParseURL(address); err != nil || !llmsfile.IsWeb(u) {
		return "", 0
	}
	return address, len(word)
}
