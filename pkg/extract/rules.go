package extract

import (
	"golang.org/x/net/html"
)

// This file lists the rules of extraction, in the order in which they are tried.
// testdata/pages has a page for each, and a test fails for a rule that has none.

// An elementRule tidies one kind of element, judging by the element alone.
type elementRule struct {
	name  string
	apply func(*sweeper, *html.Node, traits) effect
}

// An effect is what an elementRule has done.
type effect int

const (
	notApplicable effect = iota // nothing: the next rule is tried
	drop                        // the element is to be removed
	finished                    // the element is converted, with all that it holds
	readOn                      // the element is converted, and its children are still to be read
)

// elementRules are tried on an element before its children are read. The first that applies decides.
func elementRules() []elementRule {
	return []elementRule{
		{"math", (*sweeper).convertMath},
		{"not-text", (*sweeper).dropUnreadable},
		{"ornament", (*sweeper).dropOrnament},
		{"screen-reader-text", (*sweeper).dropScreenReaderText},
		{"hidden", (*sweeper).dropHidden},
		{"aria-hidden", (*sweeper).dropARIAHidden},
		{"code-block", (*sweeper).convertCode},
		{"radio-tab", (*sweeper).convertRadioTab},
		{"tab-panel", (*sweeper).convertTabPanel},
		{"tab-labels", (*sweeper).convertTabLabels},
		{"permalink", (*sweeper).dropPermalink},
		{"link", (*sweeper).readLink},
		{"icon-cell", (*sweeper).nameIcon},
		{"accordion", (*sweeper).convertAccordionLabel},
		{"button", (*sweeper).convertButton},
		{"callout", (*sweeper).convertCallout},
		{"aria-heading", (*sweeper).convertHeading},
		{"css-table", (*sweeper).convertCSSTable},
		{"inline-block", (*sweeper).spaceInlineBlock},
		{"adjacent-words", (*sweeper).spaceAdjacentWords},
	}
}

// A blockRule judges one block of the page, by what it holds and where it stands.
type blockRule struct {
	name    string
	hint    traits // the rule is only for blocks with one of these; 0 for any block
	matches func(*pruner, *box) bool
	verdict verdict
}

// A verdict is what becomes of a block.
type verdict int

const (
	keep verdict = iota // its children are judged in turn
	remove
	removeWithTitle // with the line above it, if that only names it
	quote           // it is kept, as a blockquote
)

// blockRules are tried on each block beneath the page's landmark. The first that
// matches decides, and a block that none matches is kept.
//
// A hint from a class name is never enough, since "cookie" may be a recipe and
// "menu" a restaurant's: what the block holds must bear it out.
var blockRules = []blockRule{
	{"on-page-contents", 0, (*pruner).isOnPageContents, removeWithTitle},
	{"links-above-title", 0, (*pruner).isLinksAboveTitle, remove},
	{"pager", 0, (*pruner).isPager, remove},
	{"prompt", 0, (*pruner).isPrompt, remove},
	{"update-stamp", 0, (*pruner).isUpdateStamp, remove},
	{"form", 0, (*pruner).isForm, remove},
	{"copyright-line", 0, (*pruner).isCopyrightLine, remove},
	{"teasers", 0, (*pruner).isTeasers, remove},

	{"comments", comments, (*pruner).isCommentSection, remove},
	{"text-about-comments", comments, always, keep},
	{"post-in-thread", comment, (*pruner).isPostInThread, keep},
	{"comment", comment, (*pruner).isComment, remove},

	{"text-of-short-page", chromeTraits, (*pruner).isTextOfShortPage, keep},
	{"overlay", overlay, (*pruner).isOverlay, remove},
	{"most-of-page", chromeTraits, (*pruner).isMostOfPage, keep},
	{"nav-element", chromeTraits, (*pruner).isNavElement, remove},
	{"card", chromeTraits, (*pruner).isCard, keep},

	{"footer", footer, (*pruner).isFooter, remove},
	{"text-named-footer", footer, always, keep},
	{"aside-in-text", sidebar, (*pruner).isAsideInText, quote},
	{"code-beside-text", sidebar, (*pruner).isCodeBesideText, keep},
	{"sidebar", sidebar, always, remove},

	{"menu", navigation, (*pruner).isMenu, remove},
	{"promotion", promotion, (*pruner).isPromotion, remove},
	{"byline", byline, (*pruner).isByline, remove},
	{"site-header", header, (*pruner).isSiteHeader, remove},
}

func always(*pruner, *box) bool { return true }

// The rules that see more than one element or block, and so are steps of their own.
const (
	ruleControl = "control" // measure.go: buttons, fields, and links that edit or share the page
	ruleMargin  = "margin"  // narrow.go: what stands beside the path to the prose
)

// A tracer is told of each rule that applies, before a node is removed. It may be nil.
type tracer func(rule string, n *html.Node)

func (t tracer) applied(rule string, n *html.Node) {
	if t != nil {
		t(rule, n)
	}
}
