package extract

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
	keep            verdict = iota // its children are judged in turn
	remove                         // for good: a standard, or what the block holds, shows that it is not the author's
	setAside                       // on a guess: llms-group puts back what the site shows to be the author's
	removeWithTitle                // with the line above it, if that only names it
	quote                          // it is kept, as a blockquote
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
	{"prompt", 0, (*pruner).isPrompt, setAside},
	{"update-stamp", 0, (*pruner).isUpdateStamp, remove},
	{"form", 0, (*pruner).isForm, setAside},
	{"copyright-line", 0, (*pruner).isCopyrightLine, setAside},
	{"teasers", 0, (*pruner).isTeasers, remove},

	{"comments", comments, (*pruner).isCommentSection, remove},
	{"text-about-comments", comments, always, keep},
	{"post-in-thread", comment, (*pruner).isPostInThread, keep},
	{"comment", comment, (*pruner).isComment, remove},

	{"text-of-short-page", chromeTraits, (*pruner).isTextOfShortPage, keep},
	{"overlay", overlay, (*pruner).isOverlay, setAside},
	{"most-of-page", chromeTraits, (*pruner).isMostOfPage, keep},
	{"nav-element", chromeTraits, (*pruner).isNavElement, remove},
	{"card", chromeTraits, (*pruner).isCard, keep},

	{"footer", footer, (*pruner).isFooter, setAside},
	{"text-named-footer", footer, always, keep},
	{"aside-in-text", sidebar, (*pruner).isAsideInText, quote},
	{"code-beside-text", sidebar, (*pruner).isCodeBesideText, keep},
	{"sidebar", sidebar, always, setAside},

	{"menu", navigation, (*pruner).isMenu, setAside},
	{"promotion", promotion, (*pruner).isPromotion, setAside},
	{"byline", byline, (*pruner).isByline, setAside},
	{"site-header", header, (*pruner).isSiteHeader, setAside},
}

func always(*pruner, *box) bool { return true }

// The rules that see more than one element or block, and so are steps of their own.
const (
	ruleControl = "control" // measure.go: buttons, fields, and links that edit or share the page
	ruleMargin  = "margin"  // narrow.go: what stands beside the path to the prose
)
