package lint

import (
	"errors"
	"strings"

	"github.com/llmspipe/llmspipe/internal/llmsfile"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

func checkLinkSyntax(c *checker) {
	for _, b := range c.blocks[len(c.head):] {
		if b.err != nil && !b.Nested && !errors.Is(b.err, markdown.ErrNoLink) {
			c.add(b.Text.Start, "the item is not a well-formed [name](url): %v", b.err)
		}
	}
}

func checkNotALink(c *checker) {
	for _, b := range c.blocks {
		if b.Nested || !errors.Is(b.err, markdown.ErrNoLink) {
			continue
		}
		switch address, _ := bareURL(b.Text.Of(c.file)); {
		case address != "":
			c.add(b.Text.Start, "the item is a bare URL; write it as [name](url)")
		case strings.Contains(b.Text.Of(c.file), "]("):
			c.add(b.Text.Start, "the item must start with its link, with nothing before the bracket")
		default:
			c.add(b.Text.Start, `the item is not a link; write it as "- [name](url): notes"`)
		}
	}
}

func checkLinkTitle(c *checker) {
	for item, l := range c.links {
		if l.title == "" {
			c.add(item.Text.Start, "the link to %s has no name", quote(l.url))
		}
	}
}

func checkLinkURL(c *checker) {
	for _, l := range c.links {
		if l.url == "" {
			c.add(l.Destination.Start, "the link %s has no URL", quote(l.title))
		}
	}
}

func checkLinkNotes(c *checker) {
	for item, l := range c.links {
		if notes := unmarkedNotes(c.file, l.Link); notes != "" && !item.Nested {
			c.add(l.Rest.Start, `notes start with ": " after the link, and these start with %s`,
				quote(strings.Fields(notes)[0]))
		}
	}
}

func checkInvalidURL(c *checker) {
	for _, b := range c.head {
		if value, _ := llmsfile.BaseURL(c.file, b.Block); b.err != nil {
			c.add(value.Start, "the base URL %s is not usable: %v", quote(value.Of(c.file)), b.err)
		}
	}
	for _, l := range c.links {
		if l.err != nil {
			c.add(l.Destination.Start, "the URL %s is not valid: %v", quote(l.url), l.err)
		}
	}
}

func checkRelativeURL(c *checker) {
	for _, l := range c.links {
		switch at := l.Destination.Start; {
		case !l.target.relative || l.target.absolute != "":
		case looksLikeHost(l.url):
			c.add(at, `the URL %s is relative, since it lacks "https://"`, quote(l.url))
		default:
			c.addBefore21(at, "the URL %s is relative, and there is no --base-url to resolve it against", quote(l.url))
		}
	}
}

func checkURLScheme(c *checker) {
	for _, l := range c.links {
		if l.target.absolute != "" && !l.target.web {
			c.add(l.Destination.Start, "the URL %s is neither http nor https", quote(l.url))
		}
	}
}

func checkDuplicateLink(c *checker) {
	firsts := map[string]int{}
	for item, l := range c.links {
		if first, known := firsts[l.target.key]; known {
			c.add(l.Destination.Start, "%s is also linked on line %d", quote(l.url), first)
		} else if l.target.key != "" {
			firsts[l.target.key] = c.locate(item.Text.Start).line
		}
	}
}

// unmarkedNotes returns the rest of a link's line if that has no colon at its start.
func unmarkedNotes(file string, link markdown.Link) string {
	rest := strings.TrimSpace(llmsfile.FirstLine(link.Rest.Of(file)))
	isComment := strings.HasPrefix(rest, "<!--") && strings.HasSuffix(rest, "-->")
	if isComment || strings.HasPrefix(rest, ":") {
		return ""
	}
	return rest
}

// bareURL returns the URL that an item starts with, plain or in angle brackets,
// and how many bytes it takes up. A colon after it is not part of it.
func bareURL(item string) (address string, size int) {
	word := item
	if end := strings.IndexAny(item, " \t\r\n"); end >= 0 {
		word = item[:end]
	}
	word = strings.TrimSuffix(word, ":")
	address = word
	if strings.HasPrefix(word, "<") && strings.HasSuffix(word, ">") {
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
