package extract

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/nav"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/profile"
	"github.com/llmspipe/llmspipe/internal/theme"
	"github.com/llmspipe/llmspipe/pkg/fault"
)

// A result is all that is learned from one document.
type result struct {
	Page
	status
	Signals nav.Signals
	Article article
	Anchors []markdown.Anchor
	Symbols []markdown.Symbol
	Removed []theme.Removal
}

// A status is what the stage needs to know of a page in order to skip it, warn of it or explain it.
type status struct {
	IsHTML      bool
	AsksNoIndex bool `json:"NoIndex"`
	Ignored     bool // the page's owner has marked it to be left out
	HasHoles    bool // the text says that something in it is missing
	Selected    bool // the user's selectors chose the content

	explanation string // empty unless one was asked for
}

// A document is one HTML page while it is read: what every step shares.
type document struct {
	opts       *reader
	arena      *page.Arena
	root, body *html.Node
	head       *page.Head
	profile    *profile.Profile
	links      linker
	classes    classifier
	ids        pageIDs
	holes      []*html.Node // the notices of content that only a script can draw
	drawsTeX   func() bool  // the page names a script that draws the TeX in its text

	notes   []string        // one for each removal, if an explanation was asked for
	prose   []theme.Removal // what was removed for good
	guesses []guess         // what was set aside
	wanted  []*html.Node    // what the owner has marked to be kept

	meanings    []profile.Match // what the owner's profile and the generator's say of its elements
	title       *html.Node      // the heading that they call its title; may be nil
	titleInHead bool            // they say that only <title> names it
	hasMarks    bool            // its source has the owner's mark
	isSelected  bool            // the owner's selectors chose the content, menus and all
}

func (r *reader) readHTML(source string, links linker) (result, error) {
	d, err := r.open(source, links)
	if err != nil {
		return result{}, err
	}
	defer d.close()
	found := result{Page: d.metadata(), Article: d.readArticle()}
	found.status = status{IsHTML: true, AsksNoIndex: found.NoIndex, Ignored: d.isIgnored()}
	if own := cmp.Or(links.page, d.links.base); own != nil {
		found.Signals = nav.ReadPage(d.root, d.head, own, links.moves...)
	}
	if found.Ignored {
		return found, nil
	}

	placeStreamed(d.body)
	d.applyMarks()
	content := cmp.Or(d.applySelectors(), d.body)
	found.Symbols = d.findSymbols(content)
	switch stated := d.applyMeanings(content); {
	case d.isSelected:
		d.readStated(content, content)
	case stated != nil:
		d.readStated(stated, d.body)
		content = stated
	default:
		content = d.guessContent()
	}
	found.Selected, found.HasHoles = d.isSelected, d.hasHoles(content)
	found.Heading = d.settleHeading(content)
	found.Title = cmp.Or(found.Title, found.Heading)
	if r.explains {
		found.explanation = d.explain(content)
	}
	if isEmpty(content) {
		return found, nil
	}

	found.Markdown, found.Anchors, found.Removed, err = d.writeContent(content)
	found.Symbols = withAnchors(found.Symbols, found.Anchors)
	return found, err
}

// rareSigns show that a page needs a walk of its tree that most pages are spared.
var rareSigns = plaintext.NewFinder(ownerMark, maskedText, maskedLink)

var texScripts = plaintext.NewFinder("MathJax", "mathjax", "renderMathInElement")

// open parses a page, recognises its generator, and marks what the owner and that generator's profile say.
func (r *reader) open(source string, links linker) (*document, error) {
	if err := checkSize(source); err != nil {
		return nil, err
	}
	arena := &page.Arena{}
	root, err := arena.Parse(source)
	if err != nil {
		return nil, fault.New(fault.Input, "%w: %w", errTooLarge, err)
	}
	signs := map[string]bool{}
	for _, sign := range rareSigns.All(source) {
		signs[sign] = true
	}
	if signs[maskedText] || signs[maskedLink] {
		unmaskAddresses(root)
	}
	head := page.ReadHead(root)
	if err := checkBase(root, head.Base); err != nil {
		return nil, err
	}
	d := &document{
		opts: r, root: root, arena: arena, head: head, profile: profile.Recognise(head, root),
		body:  cmp.Or(page.FindTag(root, atom.Body), page.Element(atom.Body)), // a frameset has none
		links: links, classes: classifiers.Get().(classifier), hasMarks: signs[ownerMark],
		ids: pageIDs{seen: map[string]bool{}},
	}
	if head.Base != "" {
		d.links.base, _ = address.Parse(links.resolve(head.Base))
	}
	d.drawsTeX = sync.OnceValue(func() bool {
		isKaTeX := func(script string) bool { return strings.Contains(script, "katex") }
		return texScripts.FindsIn(source) || slices.ContainsFunc(head.Scripts, isKaTeX)
	})
	d.meanings = profile.Mark(root, r.owner, d.profile)
	return d, nil
}

// close hands on what the next page can use. That includes the tree's memory, unless a plugin may have kept a node.
func (d *document) close() {
	if len(d.opts.Plugins) == 0 {
		d.arena.Release()
	}
	const maxClasses = 1 << 14
	if len(d.classes) < maxClasses {
		classifiers.Put(d.classes)
	}
}

func (d *document) metadata() Page {
	noIndex, _ := d.head.Robots(d.opts.UserAgent)
	canonical := d.links.absolute(d.head.Canonical)
	if _, err := address.Parse(canonical); err != nil || d.head.Canonical == "" {
		canonical = ""
	}
	return Page{
		Title: d.head.Title(), Description: d.head.Description(), SiteName: d.head.SiteName(), Lang: d.head.Lang(),
		Canonical: canonical, NoIndex: noIndex, Generator: d.profile.Name,
	}
}

func isEmpty(content *html.Node) bool {
	isDescribedImage := func(n *html.Node) bool { return n.DataAtom == atom.Img && page.FirstAttr(n, "alt") != "" }
	return !hasText(content) && page.Find(content, isDescribedImage) == nil
}

func (d *document) write(n *html.Node) (gfm.Text, error) {
	opts := gfm.Options{Link: d.links.link, Image: d.links.image, HeadingOffset: d.opts.headingOffset}
	opts.Plugins = d.opts.Plugins
	if d.opts.NoImages {
		opts.Image = func(string) string { return "" }
	}
	text, err := gfm.Convert(n, opts)
	if err != nil {
		return gfm.Text{}, fault.New(fault.Config, "a plugin cannot be used: %w", err)
	}
	return text, nil
}

// writeContent returns the page's Markdown, with the lines of it on which its ids and its removed blocks belong.
func (d *document) writeContent(content *html.Node) (string, []markdown.Anchor, []theme.Removal, error) {
	d.links.targets = d.ids.targetsIn(content)
	text, err := d.write(content)
	if err != nil || len(d.links.targets) == 0 && len(d.guesses) == 0 {
		return text.Markdown, nil, d.prose, err
	}
	needLines := slices.Collect(maps.Values(d.links.targets))
	for _, g := range d.guesses {
		needLines = append(needLines, g.marker)
	}
	lineOf := text.Lines(needLines)
	lines := markdown.SplitLines(text.Markdown)
	guessed, err := d.writeGuesses(lines, lineOf)
	return text.Markdown, d.anchors(lines, lineOf), append(guessed, d.prose...), err
}
