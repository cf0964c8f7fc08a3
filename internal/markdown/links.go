package markdown

import (
	"bytes"
	"html"
	"iter"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

type linkKind uint8

const (
	textLink           linkKind = iota // [words](address) or [words][name]
	imageLink                          // ![words](address)
	footnoteUse                        // [^1]
	footnoteDefinition                 // [^1]: words
	linkDefinition                     // [name]: address
	anchorTag                          // <a href="address">
	imageTag                           // <img src="address">
)

// A link is anything in a text that has an address or a label.
type link struct {
	kind        linkKind
	start       int     // of its "[", "![" or "<"
	target      Span    // from the "]" after its words to its end; all of a tag
	address     Address // where its destination is written; zero if that is in a definition
	destination string  // with its escapes
	label       Label   // zero if it has none
}

// An Address is the place where the destination of a link, an image or a link definition is written.
type Address struct {
	Span
	InTag bool // it is an attribute of raw HTML
}

// In returns the destination, without its escapes.
func (a Address) In(text string) string {
	if a.InTag {
		return html.UnescapeString(a.Of(text))
	}
	return UnescapeDestination(a.Of(text))
}

var destinationEscapes = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C")

// Redirect returns the edits that pass the destinations at some addresses of a text through resolve.
// A changed one loses its control characters, which did no harm while they were written as &#27;.
func Redirect(text string, addresses []Address, resolve func(string) string) (edits []Edit) {
	for _, address := range addresses {
		destination := address.In(text)
		switch target := resolve(destination); {
		case target == destination:
		case address.InTag:
			edits = append(edits, Edit{address.Span, html.EscapeString(plaintext.WithoutControls(target))})
		default:
			edits = append(edits, Edit{address.Span, destinationEscapes.Replace(plaintext.WithoutControls(target))})
		}
	}
	return edits
}

// Addresses returns those of the links, images and link definitions, in raw HTML too.
func (d *Doc) Addresses() (addresses []Address) {
	for link := range d.links(mayHaveAddress) {
		if link.address != (Address{}) {
			addresses = append(addresses, link.address)
		}
	}
	return addresses
}

// ImageRemovals returns the edits that take out the images.
func (d *Doc) ImageRemovals() (edits []Edit) {
	for link := range d.links(anyBlock) {
		if link.kind == imageLink || link.kind == imageTag {
			edits = append(edits, Edit{Span: Span{link.start, link.target.End}})
		}
	}
	return edits
}

// MapLinks returns a text with each of its [Doc.Addresses] passed through resolve.
func MapLinks(markdown string, resolve func(string) string) string {
	if !strings.ContainsAny(markdown, "[<") {
		return markdown
	}
	return Apply(markdown, Redirect(markdown, Parse(markdown).Addresses(), resolve))
}

// Links returns the destinations of a text's links, in order. A text with a [Doc.Err] has none.
func Links(markdown string) (destinations []string) {
	d := Parse(markdown)
	if d.Err() != nil {
		return nil
	}
	for link := range d.links(anyBlock) {
		if link.kind == textLink {
			destinations = append(destinations, UnescapeDestination(link.destination))
		}
	}
	return destinations
}

func anyBlock(string) bool { return true }

func mayHaveAddress(block string) bool {
	return strings.Contains(block, "](") || strings.Contains(block, "<")
}

// links yields the definitions, and the links of the blocks whose text passes a test. Other blocks stay unread.
func (d *Doc) links(isWanted func(block string) bool) iter.Seq[*link] {
	return func(yield func(*link) bool) {
		for i := range d.holders {
			holder := &d.holders[i]
			if !holder.isRead && isWanted(holder.Of(d.Text)) {
				holder.links, holder.isRead = d.readLinks(holder), true
			}
			for j := range holder.links {
				if !yield(&holder.links[j]) {
					return
				}
			}
		}
	}
}

func (d *Doc) readLinks(holder *linkHolder) (links []link) {
	if holder.kind == ast.KindHTMLBlock {
		return d.appendTags(nil, holder.Span)
	}
	parents := d.parse.inlines(linkPass, holder.lines, holder.kind == east.KindTable)
	links = make([]link, 0, len(d.parse.links))
	for _, found := range d.parse.links {
		links = append(links, d.linkOf(found))
	}
	if !strings.Contains(holder.Of(d.Text), "<") {
		return links
	}
	for _, parent := range parents {
		_ = ast.Walk(parent, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // returns no error
			if tag, ok := node.(*ast.RawHTML); ok && entering {
				links = d.appendTags(links, spanOf(tag.Segments.Sliced(0, tag.Segments.Len())))
			}
			return ast.WalkContinue, nil
		})
	}
	return links
}

func (d *Doc) linkOf(found parsedLink) link {
	l := link{start: found.node.Pos(), target: found.target}
	switch found.node.Kind() {
	case kindFootnoteMark:
		l.kind, l.label = footnoteUse, d.usedLabel(found)
		return l
	case ast.KindImage:
		l.kind = imageLink
	}
	if found.reference != nil {
		l.destination, l.label = string(found.destination), d.usedLabel(found)
	} else {
		l.address, l.destination = d.find(found.destination, Span{found.target.Start + len("]("), found.target.End})
	}
	return l
}

func (d *Doc) linkDefinition(node *ast.LinkReferenceDefinition) link {
	lines := spanOf(linesOf(node))
	l := link{kind: linkDefinition, label: d.definedLabel(string(node.Label), lines.Start)}
	lines.Start += strings.Index(lines.Of(d.Text), "]:") + 1
	l.address, l.destination = d.find(node.Destination, lines)
	return l
}

// find returns where a destination is written within a span, since goldmark does not say, and its text.
func (d *Doc) find(destination []byte, within Span) (Address, string) {
	at := bytes.Index(d.parse.source[within.Start:within.End], destination)
	if at < 0 {
		return Address{}, string(destination)
	}
	written := Span{within.Start + at, within.Start + at + len(destination)}
	return Address{Span: written}, written.Of(d.Text)
}

var tagWithAddress = regexp.MustCompile(`(?i)<(a|img)(?:\s[^<>]*?)?\s(?:href|src)=("[^"]*"|'[^']*')[^<>]*>`)

func (d *Doc) appendTags(links []link, within Span) []link {
	for _, match := range tagWithAddress.FindAllStringSubmatchIndex(within.Of(d.Text), -1) {
		group := func(n int) Span { return Span{within.Start + match[2*n], within.Start + match[2*n+1]} }
		tag, name, quoted := group(0), group(1), group(2)
		found := link{kind: anchorTag, start: tag.Start, target: tag}
		found.address = Address{Span{quoted.Start + 1, quoted.End - 1}, true}
		if strings.EqualFold(name.Of(d.Text), "img") {
			found.kind = imageTag
		}
		links = append(links, found)
	}
	return links
}
