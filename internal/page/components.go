package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Components are a page's custom elements that are empty, and the scripts that could fill them.
type Components struct {
	Empty   []string // the names of those outside the menus, the header and the footer
	Sources []string // the addresses of its scripts; "" for one in the page
}

// controlWords, as parts of an element's name, show that it is a control or an ornament, and never holds the author's
// text.
var controlWords = strings.Fields(`icon icons button btn toggle switch switcher search theme copy clipboard share
	spinner loader progress divider separator spacer tooltip badge avatar emoji logo ad ads banner consent cookie
	analytics insights announcer flyout notification toast modal dialog menu nav navbar header footer sidebar toc
	feedback comments chat outlet youtube vimeo video player mjx restore searchbox`)

func isControl(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == ':' })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(controlWords, word) })
}

// mayHaveComponent spares most pages the lexer. It looks for the end tag of a custom element that is
// no control, after something other than text or another end tag.
func mayHaveComponent(body string) bool {
	for start, at := 0, 0; ; {
		next := strings.IndexByte(body[at:], '/')
		if next < 0 {
			return false
		}
		if at += next + 1; !strings.HasSuffix(body[:at], "</") {
			continue
		}
		before, firstWordEnd := body[start:at-len("</")], skipUntil(body, at, &endsFirstWord)
		if strings.HasPrefix(body[firstWordEnd:], "-") && strings.Contains(before, "<") &&
			strings.HasSuffix(strings.TrimSpace(before), ">") && !isControl(body[at:skipUntil(body, at, &endsCustomName)]) {
			return true
		}
		start = at
	}
}

var endsCustomName, endsFirstWord = setOf(" \t\n\f\r>/<"), setOf(" \t\n\f\r>/<-")

// FindComponents reads a whole page.
func FindComponents(body string) (found Components) {
	const maxNames = 20
	if !mayHaveComponent(body) {
		return found
	}
	var within content
	var opened string // the custom element that has just begun, or ""
	for tokens := (lexer{rest: body}); tokens.next(); {
		kind, tag, name, wasOpened := tokens.kind, tokens.tag, tokens.data, opened
		if kind == html.CommentToken || kind == html.TextToken && IsBlank(tokens.raw) {
			continue
		}
		opened = ""
		switch {
		case kind == html.StartTagToken && tag == atom.Script:
			within.open(tag)
			found.Sources = append(found.Sources, Attr(tokens.element(), "src"))
		case kind == html.StartTagToken && tag == 0 && strings.Contains(name, "-"):
			opened = name
		case kind == html.StartTagToken:
			within.open(tag)
		case kind == html.EndTagToken && wasOpened == name:
			isContent := within.hidden+within.chrome == 0 && !isControl(wasOpened)
			if isContent && len(found.Empty) < maxNames && !slices.Contains(found.Empty, wasOpened) {
				found.Empty = append(found.Empty, wasOpened)
			}
		case kind == html.EndTagToken:
			within.close(tag)
		}
	}
	return found
}

// AreDefinedBy reports whether a script defines one of the empty elements. It goes by the
// name in quotes, since bundlers and decorators hide the call that takes it.
func (c Components) AreDefinedBy(script string) bool {
	isQuoted := func(name string) bool {
		return slices.ContainsFunc([]string{`"`, "'", "`"}, func(quote string) bool {
			return strings.Contains(script, "("+quote+name+quote) || strings.Contains(script, quote+name+quote+",")
		})
	}
	return strings.Contains(script, "ustomElement") && slices.ContainsFunc(c.Empty, isQuoted)
}
