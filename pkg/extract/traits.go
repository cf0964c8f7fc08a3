package extract

import (
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// traits is a set of things that an element's markup suggests about it. None is
// proof: each rule that reads one also looks at what the element holds.
type traits uint64

const (
	hidden       traits = 1 << iota // not shown, at least until a script shows it
	shown                           // shown on a wide screen, whatever else it says
	unseen                          // only for screen readers
	ornament                        // a theme's addition, whatever it holds
	control                         // looks like a button
	permalink                       // a link to the heading it stands by
	copier                          // copies code
	foldable                        // opens on a click
	tabbed                          // any part of a set of tabs
	tabStrip                        // the row of labels
	tabPanel                        // what one label shows
	callout                         // a note or a warning
	caption                         // the title of what it stands in
	part                            // the inside of a widget, not the widget
	codeFrame                       // wraps a code block
	codeLine                        // one line of a code block
	preformatted                    // styled to keep its spaces and never wrap
	flexRow                         // styled to set its children apart
	gutter                          // line numbers
	formula                         // math
	signature                       // the declaration in an API reference
	footnote                        // a footnote, a reference to one, or a list of them
	headline                        // a heading that is not an h1 to h6
	stacked                         // an inline element that is styled as a block
	cssTable                        // a table made of <div> elements
	division                        // a section of a document, whose id comes from its title
	mainText                        // the text of an article
	navigation                      // menus, breadcrumbs, pagers
	contents                        // a table of contents
	sidebar
	header
	footer
	promotion // related posts, sharing, sign-ups, advertisements
	overlay   // consent banners and pop-ups
	byline    // author, date, tags
	comments  // readers' comments, as a section
	remark    // one comment, which may also be an API's doc comment
	thread    // the page is a discussion, so its comments are its content

	chromeTraits = navigation | contents | sidebar | header | footer | promotion | overlay | byline | comments | remark
)

func (t traits) has(some traits) bool { return t&some != 0 }

// A classifier finds traits. It remembers each class attribute, since a page repeats a few of them.
type classifier map[string]traits

func (c classifier) of(n *html.Node) traits {
	var found traits
	var id string
	for i := range n.Attr {
		switch value := n.Attr[i].Val; n.Attr[i].Key {
		case "class":
			t, ok := c[value]
			if !ok {
				t = classTraits(value)
				c[value] = t
			}
			found |= t
		case "id":
			id = value
		case "role":
			found |= roleTraits[value]
		case "itemprop":
			found |= propertyTraits[value]
		case "itemtype":
			found |= propertyTraits[value[strings.LastIndexByte(value, '/')+1:]]
		case "hidden":
			if value != "until-found" {
				found |= hidden
			}
		case "style":
			found |= styleTraits(value)
		}
	}
	if id != "" && !found.has(division) && hasLayoutID(n, id) {
		found |= nameTraits(id) & (chromeTraits | mainText | tabbed)
	}
	return found
}

// maxLayoutID is the longest id, in bytes, that is taken to name a part of the layout.
const maxLayoutID = 32

// hasLayoutID reports whether a theme chose the id. Those of headings, sections
// and terms are made from the author's words, such as "cookies" or "navigation".
func hasLayoutID(n *html.Node, id string) bool {
	switch n.DataAtom {
	case atom.Div, atom.Section:
		if len(id) > maxLayoutID {
			return false
		}
		first := page.First(n)
		for first != nil && first.Type == html.ElementNode && first.FirstChild == nil { // further anchors
			first = page.Next(first)
		}
		return first == nil || !page.IsHeading(first) || !strings.Contains(plaintext.Letters(page.Text(first)), plaintext.Letters(id))
	case atom.Ul, atom.Ol, atom.Aside, atom.Form, atom.Td:
		return len(id) <= maxLayoutID
	}
	return false
}

func classTraits(attribute string) traits {
	var found traits
	for name := range strings.FieldsSeq(attribute) {
		found |= nameTraits(name)
	}
	return found
}

func nameTraits(name string) traits {
	if known, ok := classNames[name]; ok {
		return known
	}
	if width, utility, ok := strings.Cut(name, ":"); ok { // Tailwind
		return responsiveTraits(width, utility)
	}
	if rest, ok := strings.CutPrefix(name, "d-"); ok { // Bootstrap
		width, utility, _ := strings.Cut(rest, "-")
		return responsiveTraits(width, utility)
	}
	if strings.ContainsAny(name, "[/") {
		return 0
	}
	var found traits
	previous := ""
	for word := range wordsOf(name) {
		if stateWords[word] && (previous == "" || word != "tag" && word != "category") {
			return found &^ chromeTraits
		}
		found |= classWords[word]
		if previous != "" {
			found |= classPairs[[2]string{previous, word}]
		}
		previous = word
	}
	if found.has(part | caption) {
		found &^= callout
	}
	if found.has(part | gutter) {
		found &^= codeLine
	}
	return found
}

func responsiveTraits(width, utility string) traits {
	isHidden := utility == "hidden" || utility == "none"
	switch width {
	case "print":
		if isHidden {
			return navigation
		}
	case "sm", "md", "lg", "xl":
		if isHidden {
			return hidden
		}
		if strings.HasSuffix(utility, "block") || strings.HasSuffix(utility, "flex") ||
			strings.HasPrefix(utility, "table") || utility == "grid" || utility == "inline" {
			return shown
		}
	}
	return 0
}

// wordsOf splits a name such as "postNav__item-2" into lower-case words. It
// passes over letters that follow a digit, which are part of a hash.
func wordsOf(name string) iter.Seq[string] {
	isLower := func(c byte) bool { return c >= 'a' && c <= 'z' }
	isDigit := func(c byte) bool { return c >= '0' && c <= '9' }
	isUpper := func(c byte) bool { return c >= 'A' && c <= 'Z' }
	return func(yield func(string) bool) {
		for start := 0; start < len(name); {
			end := start
			for end < len(name) && isUpper(name[end]) {
				end++
			}
			if end-start > 1 && end < len(name) && isLower(name[end]) {
				end-- // the last capital starts the next word
			} else {
				for end < len(name) && isLower(name[end]) {
					end++
				}
			}
			inHash := start > 0 && isDigit(name[start-1]) || end-start <= 2 && end < len(name) && isDigit(name[end])
			if end > start && !inHash && !yield(strings.ToLower(name[start:end])) {
				return
			}
			start = max(end, start+1)
		}
	}
}

func styleTraits(style string) traits {
	var found traits
	for declaration := range strings.SplitSeq(style, ";") {
		property, value, _ := strings.Cut(declaration, ":")
		property = strings.TrimSpace(property)
		value, _, _ = strings.Cut(strings.TrimSpace(value), "!")
		switch value = strings.TrimSpace(value); {
		case strings.EqualFold(property, "display") && strings.EqualFold(value, "none"),
			property == "visibility" && value == "hidden":
			found |= hidden
		case property == "display" && value == "block":
			found |= stacked
		case property == "display" && (value == "flex" || value == "grid"):
			found |= flexRow
		case property == "white-space" && value == "pre":
			found |= preformatted
		case strings.HasSuffix(property, "user-select") && value == "none":
			found |= gutter
		}
	}
	return found
}
