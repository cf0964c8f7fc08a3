package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// An article is what a post, or a wiki's page, says of itself.
type article struct {
	Date, Author     string
	Categories, Tags []string
}

const (
	maxTerms    = 50  // categories or tags of one page
	maxTermSize = 100 // bytes of one of them, or of an author's name
)

// readArticle takes each fact from JSON-LD, else from the head, else from what the page shows.
// Call it before the tree is changed.
func (d *document) readArticle() article {
	r := articleReader{links: &d.links}
	r.visit(d.root)
	head := article{
		Date:   asDate(d.head.Meta("article:published_time", "date", "dc.date.issued", "dcterms.issued", "dc.date")),
		Author: asName(d.head.Meta("author", "article:author", "dc.creator")),
		Tags:   r.metaTags,
	}
	head.Categories = addTerm(nil, d.head.Meta("article:section"))
	// Hugo and others give the page's folder as its section, which says nothing new.
	isFolder := func(name string) bool {
		return d.links.page != nil && strings.HasPrefix(strings.ToLower(d.links.page.Path), "/"+strings.ToLower(name)+"/")
	}
	head.Categories, r.stated.Categories = slices.DeleteFunc(head.Categories, isFolder),
		slices.DeleteFunc(r.stated.Categories, isFolder)
	return article{
		Date:       cmp.Or(r.stated.Date, head.Date, r.shown.Date),
		Author:     cmp.Or(r.stated.Author, r.shown.Author, head.Author),
		Categories: firstList(r.stated.Categories, r.shown.Categories, head.Categories),
		Tags:       firstList(r.shown.Tags, head.Tags, r.stated.Tags),
	}
}

func firstList(lists ...[]string) []string {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}

type articleReader struct {
	links         *linker
	stated, shown article // by JSON-LD, and by the page's elements
	metaTags      []string
}

func (r *articleReader) visit(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type == html.ElementNode && r.read(n) {
			r.visit(n)
		}
	}
}

// read reports whether what is inside n may be about this page too.
func (r *articleReader) read(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Code, atom.Table, atom.Dl, atom.Nav, atom.Aside, atom.Svg, atom.Template:
		return false
	case atom.Script:
		if n.FirstChild != nil && page.Attr(n, "type") == "application/ld+json" {
			r.readLinkedData(gjson.Parse(n.FirstChild.Data), 0)
		}
	case atom.Meta:
		if page.Attr(n, "property") == "article:tag" {
			r.metaTags = addTerm(r.metaTags, page.Attr(n, "content"))
		}
	case atom.Article, atom.Li:
		if r.isTeaser(n) {
			return false
		}
	case atom.Html, atom.Body, atom.Main: // their classes may say "has-sidebar"
		return true
	}
	if len(n.Attr) == 0 {
		return true
	}
	r.readShown(n)
	return !slices.ContainsFunc(n.Attr, namesOtherPosts)
}

var otherPosts = regexp.MustCompile(`^(?:comments?|comment-list|sidebar|related|related-posts|tagcloud|widget)(?: |$)`)

func namesOtherPosts(a html.Attribute) bool {
	isName := a.Key == "class" || a.Key == "id"
	return isName && (otherPosts.MatchString(a.Val) || strings.HasPrefix(a.Val, "wp-block-comment"))
}

// isTeaser recognises another post in a list: it opens with a heading or a link that leads to it.
func (r *articleReader) isTeaser(item *html.Node) bool {
	const opening = 40 // nodes
	seen := 0
	for n := range item.Descendants() {
		if seen++; seen > opening {
			break
		}
		isTitle := page.IsHeading(n) || n.DataAtom == atom.A && n.Parent == item && item.DataAtom == atom.Li
		if !isTitle {
			continue
		}
		link := n
		if n.DataAtom != atom.A {
			link = page.FindTag(n, atom.A)
		}
		if link == nil || page.Has(link, "rel") || profile.Has(link, profile.Category) {
			return false
		}
		href := page.Attr(link, "href")
		return !strings.HasPrefix(href, "#") && !r.links.isAnchor(href+"#top") && termKind(href) == ""
	}
	return false
}

func (r *articleReader) readShown(n *html.Node) {
	property, isLink := page.Attr(n, "itemprop"), n.DataAtom == atom.A
	switch {
	case profile.Has(n, profile.Category), isLink && page.HasRel(n, "category"):
		r.shown.Categories = addTerm(r.shown.Categories, page.Text(n))
	case isLink && page.HasRel(n, "tag") && termKind(page.Attr(n, "href")) == "category":
		r.shown.Categories = addTerm(r.shown.Categories, page.Text(n))
	case isLink && page.HasRel(n, "tag"):
		r.shown.Tags = addTerm(r.shown.Tags, page.Text(n))
	case profile.Has(n, profile.Author), isLink && page.HasRel(n, "author"), page.HasClass(n, "p-author"):
		if r.shown.Author == "" && page.IsShort(n, maxTermSize) {
			r.shown.Author = asName(page.Text(n))
		}
	case r.shown.Date != "":
	case property == "datePublished", n.DataAtom == atom.Time && !isUpdate(n):
		r.shown.Date = asDate(page.FirstAttr(n, "datetime", "content"))
	}
}

// isUpdate recognises the time of the last change.
func isUpdate(n *html.Node) bool {
	isPublished := page.HasClass(n, "published") || page.HasClass(n, "dt-published")
	names := strings.ToLower(page.Attr(n, "class") + page.Attr(n, "itemprop") + page.Attr(n.Parent, "class"))
	return !isPublished && (strings.Contains(names, "update") || strings.Contains(names, "modif"))
}

// termKind returns "category" or "tag" for the address of such a list, and else "".
func termKind(href string) string {
	for part := range strings.FieldsFuncSeq(href, func(r rune) bool { return strings.ContainsRune("/?=&", r) }) {
		switch {
		case part == "cat", wording.CategoryPath.Matches(part):
			return "category"
		case part == "tag", part == "tags":
			return "tag"
		}
	}
	return ""
}

// maxLinkedDepth is how deep in JSON-LD an article is looked for: in a list, in a graph.
const maxLinkedDepth = 3

func (r *articleReader) readLinkedData(value gjson.Result, depth int) {
	kind := value.Get(`\@type`).Raw
	if value.IsObject() && (strings.Contains(kind, "Article") || strings.Contains(kind, "Posting")) {
		if r.stated.Date == "" {
			r.stated = article{
				Date:       asDate(value.Get("datePublished").Str),
				Author:     asName(cmp.Or(value.Get("author.name").Str, value.Get("author.0.name").Str, value.Get("author").Str)),
				Categories: termsIn(value.Get("articleSection")), Tags: termsIn(value.Get("keywords")),
			}
		}
		return
	}
	if value.IsObject() {
		value = value.Get(`\@graph`)
	}
	if value.IsArray() && depth < maxLinkedDepth {
		for _, member := range value.Array() {
			r.readLinkedData(member, depth+1)
		}
	}
}

// termsIn takes a list of names, or one text with commas between them.
func termsIn(value gjson.Result) (terms []string) {
	if value.IsArray() {
		for _, term := range value.Array() {
			terms = addTerm(terms, html.UnescapeString(term.Str))
		}
		return terms
	}
	for term := range strings.SplitSeq(value.Str, ",") {
		terms = addTerm(terms, html.UnescapeString(term))
	}
	return terms
}

func addTerm(terms []string, text string) []string {
	term := strings.TrimPrefix(asName(text), "#")
	if term == "" || len(terms) == maxTerms || slices.Contains(terms, term) {
		return terms
	}
	return append(terms, term)
}

// asName returns "" for a text that is too long, and for the address of a profile.
func asName(text string) string {
	if text = page.Squeeze(text); len(text) > maxTermSize || strings.Contains(text, "://") {
		return ""
	}
	return text
}

// asDate returns a time as RFC 3339 writes it, or only the day where the rest is written otherwise, or "".
func asDate(text string) string {
	text = strings.TrimSpace(text)
	day := text[:min(len(text), len(time.DateOnly))]
	if when, err := time.Parse(time.DateOnly, day); err != nil || when.IsZero() { // templates print year 1 for no date
		return ""
	}
	if _, err := time.Parse(time.RFC3339, text); err == nil {
		return text
	}
	return day
}
