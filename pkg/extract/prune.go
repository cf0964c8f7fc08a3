package extract

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// Sizes of text, in bytes less white space.
const (
	maxLine    = 120  // a prompt, a row of icons, a date
	maxBar     = 300  // a pager, a search box, a copyright line
	maxNotice  = 600  // a banner, a sign-up box, a lead
	minArticle = 1000 // prose that is worth a page
)

// Shares of a box's text that are in links.
const (
	manyLinks   = 0.25 // more than prose has
	mostlyLinks = 0.5
	onlyLinks   = 0.85
)

// A pruner removes the chrome beneath a landmark.
type pruner struct {
	*layout
	root   *box
	title  *box  // the heading that names the page; may be nil
	whole  tally // the root, before anything was removed
	passed int   // how many headings have been passed, the title among them
}

func (p *pruner) prune() {
	p.whole = p.root.tally
	p.isThread = p.isThread || p.isDiscussion()
	p.dropChrome(p.root)
	p.narrow()
	trimRules(p.root.node)
}

func (p *pruner) dropChrome(parent *box) {
	var before *box
	for b := range parent.children() {
		switch {
		case b.holdsTitle && b != p.title:
			p.dropChrome(b)
		case page.IsHeading(b.node):
			p.passed++
		case gfm.IsMade(b.node) || b.traits.has(footnote):
		case p.isOnPageContents(b):
			if before != nil && !before.holdsTitle && isContentsTitle(before, b) {
				before.remove()
			}
			b.remove()
		case p.isChrome(b):
			b.remove()
		case !isVerbatim(b):
			p.dropChrome(b)
		}
		if before = b; b.removed {
			before = nil
		}
	}
}

// isVerbatim reports whether all that is inside b is the author's.
func isVerbatim(b *box) bool {
	return b.tag() == atom.Blockquote || b.tag() == atom.Dt || b.tag() == atom.Table && b.figures > 0 && b.headings == 0
}

// isChrome judges a box by what it holds, and then by what its markup hints at.
func (p *pruner) isChrome(b *box) bool {
	return p.isLinksAboveTitle(b) || isPager(b) || isPrompt(b) || isUpdateStamp(b) ||
		p.isForm(b) || isCopyrightLine(b) || p.isAppendix(b) ||
		hints(b).has(chromeTraits) && p.confirms(b, hints(b))
}

// isOnPageContents finds a list of links to the page's own sections. One with no
// hint in its markup counts only near the top or outside the text, since an author
// also writes "these methods are available", and links to each.
func (p *pruner) isOnPageContents(b *box) bool {
	const minEntries, mostHeadingsBefore = 3, 2
	switch b.tag() {
	case atom.Ul, atom.Ol, atom.Dl, atom.Nav, atom.Div, atom.Aside, atom.Details:
	default:
		return false
	}
	switch anchors := share(b.anchorText, b.text); {
	case isTitledContents(b):
		return true
	case anchors <= mostlyLinks || b.figures > 0 || b.prose > 0 && anchors < onlyLinks || b.parent.tag() == atom.Li:
		return false
	case hints(b).has(contents | navigation):
		return true
	case b.links < minEntries || b.headings > 0 || anchors < onlyLinks || page.FindTag(b.node, atom.Table) != nil:
		return false
	}
	isInText := isFlow(b.parent) || b.parent.tag() == atom.Section || b.parent.tag() == atom.Dd || b.parent.traits.has(division)
	return p.passed <= mostHeadingsBefore || !isInText
}

// isTitledContents finds a box that says "On this page" and has no more than anchors after that.
func isTitledContents(b *box) bool {
	title := b.first
	if title == nil || title.text == 0 || title.text > maxPhrase || title.text+b.anchorText != b.text {
		return false
	}
	return (b.anchorText > 0 || b.headings == 0 && title.next != nil) && contentsTitles[plaintext.Letters(page.Text(title.node))]
}

// isContentsTitle reports whether b says "Contents", or is a heading that has nothing but the list under it.
func isContentsTitle(b, list *box) bool {
	if b.text > maxPhrase {
		return false
	}
	after := page.Next(list.node)
	return contentsTitles[plaintext.Letters(page.Text(b.node))] ||
		page.IsHeading(b.node) && (after == nil || page.HeadingLevel(after) == page.HeadingLevel(b.node))
}

// isLinksAboveTitle finds menus and breadcrumbs that have no telling name. It
// would wrongly catch a grid of links on a page whose first heading comes after it.
func (p *pruner) isLinksAboveTitle(b *box) bool {
	const minLinks = 2
	return p.precedesTitle(b) && b.links >= minLinks && b.linkShare() > mostlyLinks && b.prose+b.headings == 0
}

// isPager finds a bar whose links mostly lead to the pages around this one. It
// would wrongly catch an author's styled box with the one link "Next".
func isPager(b *box) bool {
	switch b.tag() {
	case atom.Li, atom.Td, atom.Tr, atom.Dt:
		return false
	}
	switch {
	case b.pagerLinks == 0 || 2*b.pagerLinks < b.links || b.text > maxBar || b.headings > 0 && b.linkShare() < onlyLinks:
		return false
	case b.pagerLinks == 1:
		return b.linkShare() > onlyLinks && isThemed(b) && b.tag() != atom.Ul
	}
	return b.prose == 0 || b.pagerLinks == b.links && b.links > 2
}

// isThemed reports whether a box has markup that Markdown does not make.
func isThemed(b *box) bool { return len(b.node.Attr) > 0 || b.tag() == atom.Div }

// isPrompt finds "Was this page helpful?" and the like.
func isPrompt(b *box) bool {
	isShort := b.text <= maxControl || b.text <= maxLine && b.links+b.controls > 0
	if b.text == 0 || !isShort || b.figures > 0 || b.tag() != atom.Div && b.controls == 0 && b.traits == 0 ||
		page.FindTag(b.node, atom.Code) != nil {
		return false
	}
	const maxShareLabel = len("sharethisarticle")
	text := plaintext.Letters(page.Text(b.node))
	return adLabels[text] || startsWithAny(text, promptStarts) ||
		(b.links+b.controls > 0 || len(text) <= maxShareLabel) && startsWithAny(text, shareStarts)
}

// isUpdateStamp finds a theme's "Last updated …". An author's, as in a privacy
// notice, is a plain paragraph of the text.
func isUpdateStamp(b *box) bool {
	isEntry := b.tag() == atom.Li || b.tag() == atom.Dd || b.tag() == atom.Td
	isShort := b.text <= maxPhrase || b.text <= maxLine && b.links == 1 // Docsy adds a link to the commit
	return b.text > 0 && isShort && b.headings == 0 && !isEntry && isThemed(b) && !isFlow(b.parent) &&
		says(b, stampStarts) && (strings.ContainsAny(page.Text(b.node), "0123456789") || page.FindTag(b.node, atom.Time) != nil)
}

// says reports whether a short box starts with one of the phrases, and not with a name such as last_modified.
func says(b *box, starts []string) bool {
	return page.FindTag(b.node, atom.Code) == nil && startsWithAny(plaintext.Letters(page.Text(b.node)), starts)
}

// isForm finds a search or sign-up box. A form that wraps a page, as ASP.NET's does, has more text.
func (p *pruner) isForm(b *box) bool {
	return b.fields > 0 && b.prose < maxBar && b.figures == 0 && 2*b.text < p.whole.text &&
		(b.tag() == atom.Form || b.text < maxBar && b.headings <= 1)
}

// isCopyrightLine finds one that ends a box outside the text.
func isCopyrightLine(b *box) bool {
	return b.text > 0 && b.text < maxBar && b.next == nil && b.first == nil && isThemed(b) &&
		!isFlow(b.parent) && isCopyright(page.Text(b.node))
}

// isAppendix finds a block of related posts or the like by its heading. An
// author's own section of that name is in the text, or has no box of its own.
func (p *pruner) isAppendix(b *box) bool {
	if b.headings == 0 || b.figures > 0 || b.traits.has(division) || 2*b.prose > p.whole.prose || !isThemed(b) {
		return false
	}
	heading := b
	for heading != nil && !page.IsHeading(heading.node) {
		for heading = heading.first; heading != nil && heading.text == 0; {
			heading = heading.next
		}
	}
	return heading != nil && heading.text <= maxPhrase && heading.text < b.text &&
		startsWithAny(plaintext.Letters(page.Text(heading.node)), appendixStarts) && !isFlow(b.parent)
}

// isDiscussion reports whether the comments are the page: little prose comes before the first.
func (p *pruner) isDiscussion() bool {
	var before int32
	var reachesComment func(*box) bool
	reachesComment = func(parent *box) bool {
		own := parent.prose
		for b := range parent.children() {
			own -= b.prose
			switch t := hints(b); {
			case b.prose == 0 || before >= maxNotice:
			case t.has(comments|remark) && !b.holdsTitle:
				// A section with less than this only invites comments.
				if t.has(remark) || b.prose >= maxBar {
					return true
				}
			case (b.holdsTitle || !t.has(chromeTraits) || 2*b.prose > p.whole.prose) && reachesComment(b):
				return true
			}
		}
		before += own
		return false
	}
	return reachesComment(p.root) && before < maxNotice
}

func (p *pruner) followsTitle(b *box) bool { return p.title != nil && b.order > p.title.order }

func (p *pruner) precedesTitle(b *box) bool { return p.title != nil && b.order < p.title.order }

// isFlow reports whether b is running text: it has paragraphs or code of its own.
func isFlow(b *box) bool { return b.hasParagraphs }
