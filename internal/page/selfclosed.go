package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// To HTML's parser <script src="a.js"/> is a start tag, and the rest of the page is its script.

// closeElements adds the end tags that HTML needs and the author did not: those of
// self-closed elements, and of what is left open in a <noscript>. It also makes text of XHTML's CDATA.
func closeElements(source string, isXHTML bool) string {
	c := closer{isXHTML: isXHTML, tokens: html.NewTokenizer(strings.NewReader(source))}
	c.tokens.AllowCDATA(isXHTML)
	c.out.Grow(len(source))
	for kind := c.tokens.Next(); kind != html.ErrorToken; kind = c.tokens.Next() {
		length := len(c.tokens.Raw())
		c.copyToken(kind, source[:length], source[length:])
		source = source[length:]
	}
	return c.out.String() + source
}

func startsAsXHTML(source string) bool {
	const prologue = 1024 // bytes
	start := source[:min(len(source), prologue)]
	return strings.Contains(start, "<?xml ") || strings.Contains(start, "www.w3.org/1999/xhtml")
}

const cdataStart = "<![CDATA["

// isMeantEmpty reports whether a start tag is all of its element, though the parser would leave it open.
func isMeantEmpty(tag roughTag, isXHTML, inNoscript bool) bool {
	isSelfClosed := strings.HasSuffix(tag.text, "/>")
	switch tag.name {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Img, atom.Input,
		atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr, atom.Html, atom.Body:
		return false
	case atom.Iframe:
		return (isSelfClosed || inNoscript) && !endsNext(tag)
	case atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Noscript, atom.Noframes, atom.Template,
		atom.Video, atom.Audio, atom.Canvas, atom.Object, atom.Select, atom.Button, atom.A:
		return isSelfClosed && !endsNext(tag)
	}
	return isSelfClosed && isXHTML
}

// endsNext reports whether the next tag of the same name is an end tag, as after the slip <a href="/x"/>.
func endsNext(start roughTag) bool {
	for tag := range roughTags(start.rest) {
		if tag.name == start.name {
			return tag.isEnd
		}
	}
	return false
}

// outlastsNoscript is true of the elements that make the parser pass over </noscript> while they are open.
// A browser that runs scripts never sees them, so their author does not notice.
func outlastsNoscript(tag atom.Atom) bool {
	switch tag {
	case atom.P, atom.Div, atom.Center, atom.Section, atom.Ul, atom.Table, atom.H1, atom.H2, atom.H3, atom.H4:
		return true
	}
	return false
}

type closer struct {
	isXHTML bool
	tokens  *html.Tokenizer
	out     strings.Builder

	inNoscript bool
	open       []atom.Atom // in the <noscript>
}

func (c *closer) copyToken(kind html.TokenType, text, rest string) {
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		c.out.WriteString(text)
		c.start(kind, roughTag{name: leadingName(text[1:]), text: text, rest: rest})
	case html.EndTagToken:
		c.end(leadingName(text[len("</"):]))
		c.out.WriteString(text)
	default:
		// The tokenizer takes the mark away, except in a script or a style.
		if data, isCDATA := strings.CutPrefix(text, cdataStart); isCDATA && kind == html.TextToken {
			if len(c.tokens.Text()) < len(data) {
				text = html.EscapeString(strings.TrimSuffix(data, "]]>"))
			}
		}
		c.out.WriteString(text)
	}
}

func (c *closer) start(kind html.TokenType, tag roughTag) {
	if kind == html.StartTagToken { // the slash of <a href=/docs/> is part of the address
		tag.text = ""
	}
	switch {
	case isMeantEmpty(tag, c.isXHTML, c.inNoscript):
		name, _ := c.tokens.TagName()
		c.out.WriteString("</" + string(name) + ">")
		c.tokens.NextIsNotRawText()
	case tag.name == atom.Noscript:
		c.inNoscript = true
		c.tokens.NextIsNotRawText()
	case c.inNoscript && outlastsNoscript(tag.name) && len(c.open) < maxUnclosed:
		c.open = append(c.open, tag.name)
	}
}

func (c *closer) end(name atom.Atom) {
	for i, open := range slices.Backward(c.open) {
		if open == name {
			c.open = c.open[:i]
			return
		}
	}
	if name == atom.Noscript {
		for _, open := range slices.Backward(c.open) {
			c.out.WriteString("</" + open.String() + ">")
		}
		c.inNoscript, c.open = false, nil
	}
}
