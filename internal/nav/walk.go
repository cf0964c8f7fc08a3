package nav

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
)

// A reader gathers, in one walk, the few elements that are worth a second look.
type reader struct {
	signals Signals
	links   resolver

	firstH1 string

	declared, byClass, byText pager
	bar                       bar

	topBar     *html.Node // the first header or nav
	crumbs     *html.Node
	structured []string     // JSON-LD that mentions breadcrumbs
	current    []*html.Node // entries that may stand for this page
	outline    []*html.Node // headings and outermost lists, in order

	main      *html.Node          // the element that is marked as the page's text
	lastH1    *html.Node          // stands in for main where nothing is marked
	holdsText map[*html.Node]bool // main and its ancestors
	inList    int
}

// maxCurrent bounds the work on a page that links to itself again and again.
const maxCurrent = 8

func (r *reader) walk(doc *html.Node) {
	r.visitChildren(doc)
	text := r.main
	if text == nil {
		text = r.lastH1
	}
	for n := text; n != nil; n = n.Parent {
		r.holdsText[n] = true
	}
}

func (r *reader) visitChildren(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type == html.ElementNode && n.Namespace == "" {
			r.visit(n)
		}
	}
}

func (r *reader) visit(n *html.Node) {
	switch n.DataAtom {
	case atom.Pre, atom.Code, atom.Style, atom.Template, atom.Select:
	case atom.Link:
		r.visitRelation(n)
	case atom.Script:
		r.visitScript(n)
	case atom.A:
		r.visitLink(n)
	case atom.H1, atom.H2, atom.H3, atom.H4:
		r.visitHeading(n)
	case atom.Ul, atom.Ol, atom.Dl, atom.Table:
		r.visitContainer(n)
		if r.inList == 0 {
			r.outline = append(r.outline, n)
		}
		r.inList++
		r.visitChildren(n)
		r.inList--
	case atom.Div, atom.Nav, atom.Header, atom.Main, atom.Article, atom.Section, atom.P, atom.Li:
		r.visitContainer(n)
		r.visitChildren(n)
	default:
		if len(n.Attr) > 0 && page.Attr(n, "aria-current") == "page" {
			r.addCurrent(n)
		}
		r.visitChildren(n)
	}
}

func (r *reader) visitScript(n *html.Node) {
	isJSONLD := n.FirstChild != nil && page.Attr(n, "type") == "application/ld+json"
	if isJSONLD && strings.Contains(n.FirstChild.Data, "BreadcrumbList") {
		r.structured = append(r.structured, n.FirstChild.Data)
	}
}

func (r *reader) visitHeading(n *html.Node) {
	if n.DataAtom == atom.H1 {
		if r.lastH1 == nil {
			r.firstH1 = textOf(n)
		}
		r.lastH1 = n
	}
	if r.inList == 0 {
		r.outline = append(r.outline, n)
	}
}

func (r *reader) visitContainer(n *html.Node) {
	isMain := n.DataAtom == atom.Main
	for _, a := range n.Attr {
		switch a.Key {
		case "role":
			isMain = isMain || a.Val == "main"
		case "class", "id", "aria-label", "itemtype":
			if r.crumbs == nil && namesCrumbs(a.Val) && isSmall(n, maxCrumbNodes) {
				r.crumbs = n
			}
		}
	}
	// An article inside main is nearer the text: main may hold the sidebar too.
	if isMain && r.main == nil || n.DataAtom == atom.Article && (r.main == nil || r.main.DataAtom != atom.Article) {
		r.main = n
	}
	if r.topBar == nil && (n.DataAtom == atom.Nav || n.DataAtom == atom.Header) {
		r.topBar = n
	}
	if n.DataAtom == atom.P && r.inList == 0 && page.HasClass(n, "caption") { // Sphinx
		r.outline = append(r.outline, n)
	}
	if n.DataAtom == atom.Li && isMarkedCurrent(n) && firstLink(n) == nil {
		r.addCurrent(n)
	}
}

func (r *reader) visitLink(n *html.Node) {
	href, class, linked, related, control := "", "", false, false, false
	for _, a := range n.Attr {
		switch a.Key {
		case "href":
			href, linked = a.Val, true
		case "class":
			class = a.Val
		case "rel", "accesskey":
			related = true
		case "hreflang", "aria-haspopup", "data-toggle", "data-bs-toggle":
			control = true
		}
	}
	if related {
		r.visitRelation(n)
	}
	if !control {
		r.guessRelation(n, class, href)
	}
	if !control && !related {
		r.visitBar(n, href)
	}
	switch {
	case !linked || control || len(r.current) >= maxCurrent:
	case href == "" || href == "#":
		if isMarkedCurrent(n) || isMarkedCurrent(n.Parent) {
			r.addCurrent(n)
		}
	case r.links.isSelf(href):
		r.addCurrent(n)
	}
}

func (r *reader) addCurrent(n *html.Node) {
	if len(r.current) < maxCurrent {
		r.current = append(r.current, n)
	}
}
