package output

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/markdown"
)

// A twinLayout is how a page's text becomes its twin, links aside. It holds for every origin.
type twinLayout struct {
	heading string            // the Markdown of the H1
	edits   []markdown.Edit   // take that heading out of the text, and write the ids
	renamed map[string]string // the twin's fragment, for each of the page's that is another
}

func (l twinLayout) fragmentFor(fragment string) string {
	if inTwin, isRenamed := l.renamed[fragment]; isRenamed {
		return inTwin
	}
	return fragment
}

// layOutTwins returns a layout for each page, in their order.
func (s *Site) layOutTwins() ([]twinLayout, error) {
	links, err := s.links()
	if err != nil {
		return nil, err
	}
	return collect(s.Pages, func(page *Page) (twinLayout, error) {
		if !page.needsTwin() {
			return twinLayout{}, nil
		}
		linked := slices.Collect(maps.Keys(links[page.number].fragments))
		links[page.number].fragments = nil // nothing else needs them
		return s.layOutTwin(page, linked)
	})
}

// layOutTwin gives a target to the linked fragments, and to those that the symbol index links to.
func (s *Site) layOutTwin(page *Page, linked []string) (twinLayout, error) {
	text, err := s.Text(page)
	if err != nil {
		return twinLayout{}, err
	}
	symbols, err := s.symbolsOf(page)
	if err != nil {
		return twinLayout{}, err
	}
	for _, symbol := range symbols {
		if symbol.fragment != "" {
			linked = append(linked, symbol.fragment)
		}
	}
	var anchors []anchor.Anchor
	if len(linked) > 0 {
		anchors, err = s.anchorsOf(page)
	}
	return newTwinLayout(page, text, anchors, linked), err
}

func newTwinLayout(page *Page, text string, anchors []anchor.Anchor, linked []string) twinLayout {
	head := headOf(text, page.Title)
	found := findTargets(text, head, anchors, linked)
	layout := twinLayout{
		heading: cmp.Or(strings.Clone(head.words), gfm.Heading(page.URL)),
		edits:   append(found.edits, head.removal(text)),
	}
	slices.SortStableFunc(layout.edits, func(a, b markdown.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	for _, fragment := range linked {
		if inTwin := found.fragmentFor(fragment); inTwin != fragment {
			if layout.renamed == nil {
				layout.renamed = map[string]string{}
			}
			layout.renamed[fragment] = inTwin
		}
	}
	return layout
}

// A twinText is a twin in the two pieces between which an outline may go.
type twinText struct{ heading, body string }

func (p *Plan) twinTextOf(page *Page) (twinText, error) {
	layouts, err := p.site.layouts()
	if err != nil {
		return twinText{}, err
	}
	text, err := p.site.texts.Get(page.text)
	if err != nil {
		return twinText{}, err
	}
	layout := layouts[page.number]
	body := p.site.moved(markdown.Apply(text, slices.Clone(layout.edits)))
	return p.withTwinLinks(page, twinText{p.site.moved(layout.heading), body}, layouts), nil
}

// TwinText returns the twin of a page that is not one of the site's, and so has
// no anchors. The text has been through [Tidy].
func (p *Plan) TwinText(page *Page, text string) string {
	layouts, _ := p.site.layouts() // without them, links keep the fragments of the pages
	text = markdown.Detach(text, page.URL)
	own := newTwinLayout(page, text, nil, nil)
	twin := p.withTwinLinks(nil, twinText{own.heading, markdown.Apply(text, own.edits)}, layouts)
	return paragraphs(p.twinTop(page, twin.heading), twin.body)
}

// withTwinLinks turns each link to a page into one to its twin, and leaves others alone.
func (p *Plan) withTwinLinks(page *Page, twin twinText, layouts []twinLayout) twinText {
	inTwin := func(destination string) string {
		to, fragment := p.finder.follow(page, destination)
		if p.twinOf[to] != "" && layouts != nil {
			fragment = layouts[to.number].fragmentFor(fragment)
		}
		switch twin := cmp.Or(p.twinOf[to], p.ownTwinOf[to]); {
		case twin == "":
			return destination
		case strings.HasPrefix(destination, "#"):
			return "#" + fragment
		default:
			return withFragment(twin, fragment)
		}
	}
	rewrite := func(text string) string {
		if !strings.Contains(text, p.site.URL) && !markdown.MayLinkWithin(text) {
			return text
		}
		return markdown.MapLinks(text, inTwin)
	}
	return twinText{rewrite(twin.heading), rewrite(Tidy(twin.body))}
}

// twinTop returns the H1 of a twin or of a part, and the quote beneath it, which gains the more lines.
func (p *Plan) twinTop(page *Page, heading string, more ...string) string {
	lines := slices.Concat([]string{SourceLabel + gfm.Destination(page.URL)}, more,
		[]string{"Site index: " + gfm.Destination(p.urlOf(p.editionOf(page).indexName))})
	return "# " + heading + "\n\n> " + strings.Join(lines, "\n>\n> ")
}

var writtenTop = regexp.MustCompile(`^(# .*\n\n)?> ` + SourceLabel + `<?(\S+?)>?\n(?:>.*(?:\n|$))+\n?`)

// CutTwinTop takes off the quote with which a twin of ours names its page. Source is "" for any other text.
func CutTwinTop(text string) (source, heading, rest string) {
	const longestTop = 16 << 10
	top := writtenTop.FindStringSubmatch(text[:min(len(text), longestTop)])
	if top == nil {
		return "", "", text
	}
	return markdown.UnescapeDestination(top[2]), top[1], top[1] + text[len(top[0]):]
}

// paragraphs returns a file of the blocks that are not empty.
func paragraphs(blocks ...string) string {
	return strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n\n") + "\n"
}
