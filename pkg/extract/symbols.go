package extract

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/anchor"
	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/profile"
)

// maxSymbol is the longest name, in bytes.
const maxSymbol = 200

// findSymbols returns what the content defines, each name once. It is called before the rules have changed the tree.
func (d *document) findSymbols(content *html.Node) []anchor.Symbol {
	list := symbolList{seen: map[string]bool{}}
	for _, m := range d.meanings {
		if m.Meaning != profile.Symbol || !page.Contains(content, m.Node) {
			continue
		}
		if m.Reader != nil {
			list.read(m.Node, m.Reader)
		} else if names := namesIn(m.Node); names != nil {
			list.add(m.Node, names...)
		} else {
			list.add(m.Node, declaredText(m.Node))
		}
	}
	if len(d.profile.Definitions) == 0 {
		for _, n := range page.FindAll(content, isTermOrHeading) {
			list.add(n, namesIn(n)...)
		}
	}
	return list.symbols
}

func isTermOrHeading(n *html.Node) bool { return n.DataAtom == atom.Dt || page.IsHeading(n) }

type symbolList struct {
	symbols []anchor.Symbol
	seen    map[string]bool
	owner   string // what the names of members start with
}

func (l *symbolList) read(n *html.Node, how *profile.NameReader) {
	part := n
	if how.Part != nil {
		part = page.Find(n, how.Part)
	}
	if part == nil {
		return
	}
	if how.Pattern == nil {
		l.add(n, namesIn(part)...)
		return
	}
	source := page.Attr(n, "id")
	if !how.InID {
		source = withoutTypeArguments(declaredText(part))
	}
	groups := how.Pattern.FindStringSubmatch(source)
	switch {
	case groups == nil, groups[1] == l.owner: // a constructor has its class's name
	case how.IsSubject:
		if l.owner == "" {
			l.owner = groups[len(groups)-1]
			l.addSymbol(groups[1], "")
		}
	case how.Joiner != "" && l.owner != "":
		l.addDefined(l.owner+how.Joiner+groups[1], idOf(n, part))
	default:
		l.addDefined(groups[1], idOf(n, part))
	}
}

// add qualifies an option by the page's command, and a member by its id, as "fire" is by "Kiln.fire".
func (l *symbolList) add(n *html.Node, names ...string) {
	for _, name := range names {
		id := idOf(n, n)
		switch {
		case strings.HasPrefix(name, "-") && l.owner != "":
			name = l.owner + " " + name
		case strings.HasSuffix(id, "."+name) && qualifiedName.MatchString(id):
			name = id
		}
		l.addDefined(name, id)
	}
}

// addDefined passes over a definition that no link can lead to.
func (l *symbolList) addDefined(name, id string) {
	if id != "" {
		l.addSymbol(name, id)
	}
}

func (l *symbolList) addSymbol(name, id string) {
	if name != "" && len(name) <= maxSymbol && !l.seen[name] {
		l.seen[name] = true
		l.symbols = append(l.symbols, anchor.Symbol{Name: name, Anchor: id})
	}
}

// idOf returns the id that leads to a definition: its own, one in the part that names it,
// that of an empty anchor in it or before it, that of its heading, or that of the element that it opens.
func idOf(n, part *html.Node) string {
	if id := targetName(n); id != "" {
		return id
	}
	if inner := page.Find(part, func(e *html.Node) bool { return targetName(e) != "" }); inner != nil {
		return targetName(inner)
	}
	for child := range page.Children(n) {
		if page.First(child) == nil && targetName(child) != "" {
			return targetName(child)
		}
	}
	before := page.Previous(n)
	if before != nil && page.IsHeading(before) && !isTermOrHeading(n) {
		if id := targetName(before); id != "" {
			return id
		}
		before = page.Previous(before)
	}
	switch {
	case before == nil:
		return targetName(n.Parent)
	case page.First(before) == nil:
		return targetName(before)
	}
	return ""
}

func targetName(n *html.Node) string {
	if n.DataAtom == atom.A {
		return cmp.Or(page.Attr(n, "id"), page.Attr(n, "name"))
	}
	return page.Attr(n, "id")
}

var (
	qualifiedName = regexp.MustCompile(`^[\pL_$][\pL\d_$]*(?:\.[\pL_$][\pL\d_$]*)+$`)
	optionName    = regexp.MustCompile(`(?:^|[ ,|])(--?[\pL\d?][\pL\d_.-]*)`)
	calledName    = regexp.MustCompile(`^[^(]*?([\pL_$][\pL\d_$.:#-]*[!?]?) ?\(`)
	// A name alone is one word, or keywords such as "ON CONFLICT". A value may follow it.
	plainName = regexp.MustCompile(`^([\pL_$@%\\.][^\s=(]*|[A-Z]+(?: [A-Z]+)+)(?:$| ?=|: )`)
	// typeArguments are the innermost, and do not match the sign in "operator<=>".
	typeArguments = regexp.MustCompile(`(\w) ?<[^<>=][^<>]*>`)
)

// namesIn reads a term or a heading that is code or a signature. A term need only start
// with code, as in "work_mem (integer)". Several options may share one.
func namesIn(n *html.Node) []string {
	if !page.IsShort(n, maxSignature) {
		return nil
	}
	text := declaredText(n)
	if strings.HasPrefix(text, "-") {
		var names []string
		for _, groups := range optionName.FindAllStringSubmatch(text, -1) {
			names = append(names, groups[1])
		}
		return names
	}
	code := openingCode(n, text)
	switch {
	case profile.Has(n, profile.Signature), isSignatureText(n, text):
	case code == text, n.DataAtom == atom.Dt:
		text = code
	default:
		return nil
	}
	text = withoutTypeArguments(text)
	for _, pattern := range []*regexp.Regexp{plainName, calledName} {
		if groups := pattern.FindStringSubmatch(text); groups != nil {
			return groups[1:]
		}
	}
	return nil
}

// openingCode returns the code that the text of n starts with, or "".
func openingCode(n *html.Node, text string) string {
	code := page.Find(n, func(e *html.Node) bool {
		return isOneOf(e, atom.Code, atom.Tt) || profile.Has(e, profile.InlineCode)
	})
	if code == nil || !strings.HasPrefix(text, page.Text(code)) {
		return ""
	}
	return page.Text(code)
}

func withoutTypeArguments(text string) string {
	const maxDepth = 8
	for range maxDepth {
		if !strings.Contains(text, "<") {
			break
		}
		text = typeArguments.ReplaceAllString(text, "$1")
	}
	return text
}
