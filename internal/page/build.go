package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A builder makes the tree of a page in which each element ends where it began, but for the tags that HTML lets
// an author leave out. Its tree is equal to the library's, and takes a fraction of the time. It knows none of HTML's
// error recovery: it asks the library about a stray end tag or doctype, and gives up at any other fault.
type builder struct {
	lexer
	isXHTML     bool
	isStandards bool // the doctype is HTML5's, under which a table ends a paragraph

	open             []openElement // the document is first
	head, body       *html.Node
	trailingComments *html.Node // after </body> or </html>, where comments go
	strays           int

	arena      *Arena
	nodes      []html.Node // allocated together, and not yet used
	attributes []html.Attribute
}

type openElement struct {
	*html.Node
	within context // the element and its ancestors
}

// build returns nil for a page that is the library's to parse.
func (a *Arena) build(source string) *html.Node {
	if strings.IndexByte(source, 0) >= 0 {
		return nil
	}
	if strings.IndexByte(source, '\r') >= 0 {
		source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	}
	root := &html.Node{Type: html.DocumentNode}
	b := builder{arena: a, lexer: lexer{rest: source}, isXHTML: startsAsXHTML(source), open: []openElement{{Node: root}}}
	for b.next() {
		if !b.addToken() {
			return nil
		}
		b.takePlainEnds()
	}
	if b.body == nil || b.rest != "" || holdsRawText(b.top().DataAtom) {
		return nil
	}
	return root
}

func (b *builder) top() *openElement { return &b.open[len(b.open)-1] }

func (b *builder) pop() { b.open = b.open[:len(b.open)-1] }

// takePlainEnds spares the lexer nearly half of all tags: those that end the innermost element in the body.
func (b *builder) takePlainEnds() {
	for b.body != nil && b.top().Node != b.body && strings.HasPrefix(b.rest, "</") {
		name, after := b.top().Data, b.rest[len("</"):]
		if len(after) <= len(name) || after[len(name)] != '>' || after[:len(name)] != name {
			return
		}
		b.pop()
		b.rest, b.rawText, b.trailingComments = after[len(name)+len(">"):], 0, nil
	}
}

// addToken, like each method that it calls, returns false to give up.
func (b *builder) addToken() bool {
	switch b.kind {
	case html.TextToken:
		return b.addText()
	case html.CommentToken:
		parent := b.top().Node
		if b.trailingComments != nil {
			parent = b.trailingComments
		}
		b.addNode(parent, html.CommentNode, unescape(b.data))
		return !b.isOdd
	case html.DoctypeToken:
		return b.addDoctype()
	case html.EndTagToken:
		return b.end()
	default:
		b.trailingComments = nil
		return len(b.open) < maxDepth-maxImplied && len(b.attrs) <= maxAttributes && b.start()
	}
}

// maxImplied is how many elements one tag can open: <td> in a table opens a tbody and a tr first.
const maxImplied = 3

func (b *builder) addDoctype() bool {
	if b.isInPlainBody() && b.trailingComments == nil { // as where a whole SVG file was pasted into the page
		return b.addStray()
	}
	root := b.open[0].Node
	for earlier := range root.ChildNodes() {
		if earlier.Type != html.CommentNode {
			return false
		}
	}
	if b.isStandards = strings.EqualFold(b.raw, "<!doctype html>"); b.isStandards {
		b.addNode(root, html.DoctypeNode, "html")
		return true
	}
	parsed, err := html.Parse(strings.NewReader(b.raw)) // for its public and system identifiers
	if err != nil {
		return false
	}
	doctype := parsed.FirstChild
	Remove(doctype)
	root.AppendChild(doctype)
	return true
}

func (b *builder) addText() bool {
	text, parent := b.text(), b.top()
	switch {
	case parent.Namespace != "":
	case parent.DataAtom == atom.Pre || parent.DataAtom == atom.Textarea:
		if parent.FirstChild == nil { // a newline after the start tag is not part of the text
			text = strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
		}
	case b.head == nil:
		return IsBlank(text)
	case b.holdsNoText(parent) && !IsBlank(text):
		return false
	}
	if b.trailingComments != nil && !IsBlank(text) {
		b.trailingComments = nil
	}
	switch last := parent.LastChild; {
	case text == "":
	case last != nil && last.Type == html.TextNode: // as around </body>
		last.Data += text
	default:
		b.addNode(parent.Node, html.TextNode, text)
	}
	return true
}

func (b *builder) holdsNoText(n *openElement) bool {
	if b.body == nil && n.within&inTemplate == 0 {
		return !holdsRawText(n.DataAtom)
	}
	return holdsOnlyTableParts(n.DataAtom)
}

func (b *builder) addNode(parent *html.Node, kind html.NodeType, data string) *html.Node {
	if len(b.nodes) == 0 {
		b.nodes = b.arena.moreNodes()
	}
	n := &b.nodes[0]
	b.nodes = b.nodes[1:]
	n.Type, n.Data = kind, data
	parent.AppendChild(n)
	return n
}

// push opens an element that has no attributes yet.
func (b *builder) push(tag atom.Atom, name string) *html.Node {
	parent := b.top()
	n := b.addNode(parent.Node, html.ElementNode, name)
	n.DataAtom = tag
	b.open = append(b.open, openElement{n, parent.within.entering(tag)})
	return n
}

// imply opens an element whose start tag was left out.
func (b *builder) imply(tag atom.Atom) *html.Node { return b.push(tag, tag.String()) }

// pushToken opens the element of the current tag.
func (b *builder) pushToken() *html.Node {
	n := b.push(b.tag, b.data)
	if len(b.attrs) == 0 {
		return n
	}
	if cap(b.attributes) < len(b.attrs) {
		b.attributes = b.arena.moreAttributes()
	}
	added := b.appendAttributes(b.attributes)
	n.Attr, b.attributes = slices.Clip(added), added[len(added):]
	if len(n.Attr) > 1 && isFormatting(b.tag) && b.open[len(b.open)-2].Namespace == "" { // as the library does
		slices.SortFunc(n.Attr, func(x, y html.Attribute) int { return strings.Compare(x.Key, y.Key) })
	}
	return n
}

// pushElement is pushToken for an element of HTML, which it ends again if it is empty.
func (b *builder) pushElement() bool {
	n, isInNoscript := b.pushToken(), b.top().within&inNoscript != 0
	switch {
	case isVoid(b.tag):
		b.pop()
	case b.kind != html.SelfClosingTagToken && b.tag != atom.Iframe:
	case b.isMeantEmpty(b.isXHTML, isInNoscript):
		b.rawText = 0
		b.pop()
	case holdsRawText(b.tag):
		b.rawText = b.tag
	}
	return !isShadowRoot(n)
}

func (b *builder) start() bool {
	switch parent := b.top(); {
	case parent.Namespace != "":
		return b.startForeign(parent.Namespace)
	case b.body == nil && parent.within&inTemplate == 0:
		return b.startBeforeBody()
	}
	return b.startInBody()
}

// startBeforeBody opens html, head and body, whether or not the page has their tags.
func (b *builder) startBeforeBody() bool {
	if b.top().Type == html.DocumentNode {
		if b.tag == atom.Html {
			return b.pushElement()
		}
		b.imply(atom.Html)
	}
	if b.head == nil {
		if b.tag == atom.Head {
			b.head = b.pushToken()
			return b.kind == html.StartTagToken
		}
		b.head = b.imply(atom.Head)
	}
	switch parent := b.top(); {
	case parent.DataAtom == atom.Noscript:
		return (b.tag == atom.Link || b.tag == atom.Meta || b.tag == atom.Style) && b.pushElement()
	case belongsInHead(b.tag):
		return parent.Node == b.head && b.pushElement()
	case parent.Node == b.head:
		b.pop()
	}
	if b.tag == atom.Body {
		b.body = b.pushToken()
		return true
	}
	b.body = b.imply(atom.Body)
	return b.startInBody()
}

func (b *builder) end() bool {
	if parent := b.top(); parent.Namespace != "" {
		b.pop()
		return strings.EqualFold(parent.Data, b.data)
	}
	if b.tag == atom.Body || b.tag == atom.Html {
		return b.endBody()
	}
	b.trailingComments = nil
	if b.top().Data != b.data && b.isInPlainBody() && b.isStray() {
		return b.addStray()
	}
	for b.top().Data != b.data {
		if !b.endsWithParent() {
			return false
		}
		b.pop()
	}
	b.pop()
	return true
}

// isInPlainBody reports whether a stray token here has the same effect as in an empty body.
func (b *builder) isInPlainBody() bool {
	return b.body != nil && b.top().Namespace == "" && b.top().within&(inTable|inTemplate|inSelect|inNoscript) == 0
}

// isStray reports whether the current end tag ends no element. Markdown
// converters leave such a </p> after a block of HTML, and templates write </img> or </br>.
func (b *builder) isStray() bool {
	isEnded := func(open openElement) bool { // </h2> also ends an <h3>
		return open.Data == b.data || IsHeading(open.Node) && IsHeading(b.element())
	}
	return !slices.ContainsFunc(b.open, isEnded)
}

// addStray adds what the library makes of a stray end tag or doctype, which for most is nothing.
func (b *builder) addStray() bool {
	const maxStrays = 1000 // to ask about each of more is slower than to give up
	b.strays++
	made, err := html.ParseFragment(strings.NewReader(b.raw), Element(atom.Body))
	for _, n := range made {
		b.top().AppendChild(n)
	}
	return err == nil && b.strays <= maxStrays
}

// endBody leaves the body open, since whatever follows goes into it, but for comments.
func (b *builder) endBody() bool {
	if b.body == nil || b.top().within&(inTable|inTemplate|inSelect|inObject|inNoscript) != 0 {
		return false
	}
	isRepeated := b.trailingComments != nil && b.tag == atom.Body || b.trailingComments == b.open[0].Node
	b.trailingComments = b.body.Parent
	if b.tag == atom.Html {
		b.trailingComments = b.open[0].Node
	}
	return !isRepeated
}
