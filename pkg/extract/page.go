package extract

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/theme"
)

// A result is all that is learned from one document.
type result struct {
	Page
	Signals  nav.Signals
	Article  article
	Anchors  []anchor.Anchor
	Symbols  []anchor.Symbol
	Removed  []theme.Removal
	IsHTML   bool
	Ignored  bool // the page's owner has marked it to be left out
	Selected bool // the user's selectors chose the content

	how *explanation // nil unless one was asked for
}

// withTextOf returns the page with the text of its Markdown twin, unless that has none.
func (r result) withTextOf(twin result) result {
	if twin.Markdown != "" {
		r.Markdown, r.Anchors, r.Removed = twin.Markdown, twin.Anchors, nil
	}
	r.Title = cmp.Or(r.Title, twin.Title)
	r.Heading = cmp.Or(r.Heading, twin.Heading)
	r.Description = cmp.Or(r.Description, twin.Description)
	return r
}

func (r *reader) readHTML(source string, links linker) (result, error) {
	d, err := openDocument(source, links, r.owner)
	if err != nil {
		return result{}, err
	}
	d.explains, d.trace = r.explains, r.trace
	found := result{Page: r.metadata(d), IsHTML: true, Ignored: d.isIgnored()}
	if own := cmp.Or(links.page, d.links.base); own != nil {
		found.Signals = nav.ReadPage(d.root, d.head, own, links.moves...)
	}
	found.Article = d.readArticle()
	if found.Ignored {
		return found, nil
	}

	placeStreamed(d.body())
	d.applyMarks(source)
	content := r.applySelectors(d)
	found.Selected = content != nil
	if content == nil {
		content = d.body()
	}
	found.Symbols = d.findSymbols(content)
	d.applyMeanings(content)
	d.markAnchors(content)
	content = d.clean(content, found.Title, found.Selected)
	found.Heading = d.settleHeading(content)
	found.Title = cmp.Or(found.Title, found.Heading)
	if r.explains {
		found.how = &explanation{selectorOf(content), d.notes}
		if found.Selected {
			found.how.content = "what --select matches"
		}
	}
	if isEmpty(content) {
		return found, nil
	}

	text, err := d.write(content, r.writing)
	if err != nil {
		return result{}, err
	}
	found.Markdown, found.Anchors = text.markdown, text.anchors
	found.Symbols = withAnchors(found.Symbols, found.Anchors)
	found.Removed, err = d.handOn(text, r.writing)
	return found, err
}

// clean applies the rules beneath root, and returns the element that holds the content.
// If all of root is known to be content, the rules that look for it are left out.
func (d *document) clean(root *html.Node, pageTitle string, isAllContent bool) *html.Node {
	sweeper := newSweeper(d)
	sweeper.sweep(root)
	sweeper.pairNotes(root)
	blocks := measure(d, root) // it also removes the controls
	content := root
	if !isAllContent {
		content = blocks.findContent(pageTitle)
		d.gatherWanted(content)
		d.removeAround(content, root)
		d.settleGuesses(content)
		if isEmpty(content) {
			d.undoGuesses()
		}
	}
	sweeper.gatherNotes(content)
	return content
}

// ruleOutside accounts for what the page itself sets apart from its content, as with <main>.
const ruleOutside = "outside-content"

func (d *document) removeAround(content, root *html.Node) {
	for n := content; n != root && n.Parent != nil; n = n.Parent {
		for sibling := range page.Children(n.Parent) {
			if sibling != n {
				d.remove(ruleOutside, sibling)
			}
		}
	}
}

func isEmpty(content *html.Node) bool {
	return !hasText(content) && page.Find(content, isDescribedImage) == nil
}

func (r *reader) metadata(d *document) Page {
	canonical := d.links.absolute(d.head.Canonical)
	if _, err := address.Parse(canonical); err != nil || d.head.Canonical == "" {
		canonical = ""
	}
	noIndex, _ := d.head.Robots(r.userAgent)
	return Page{
		Title: d.head.Title(), Description: d.head.Description(), SiteName: d.head.SiteName(), Lang: d.head.Lang(),
		Canonical: canonical, NoIndex: noIndex, Generator: d.profile.Name,
	}
}

func isDescribedImage(n *html.Node) bool {
	return n.DataAtom == atom.Img && page.FirstAttr(n, "alt") != ""
}

// convertWhole converts all of a document, its menus too.
func convertWhole(source, baseURL string, how writing) (string, error) {
	base, err := parseAddress(baseURL)
	if err != nil {
		return "", err
	}
	d, err := openDocument(source, linker{page: base}, profile.None)
	if err != nil {
		return "", err
	}
	d.applyMarks(source)
	d.applyMeanings(d.body())
	text, err := d.write(d.clean(d.body(), "", true), how)
	return text.markdown, err
}
