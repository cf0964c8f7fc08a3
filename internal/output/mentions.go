package output

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/llmspipe/llmspipe/internal/markdown"
)

// mentionsIn finds the labels of a text, in order and outside its code. Only a
// text with link definitions, which HTML never gives, needs to be parsed whole.
func mentionsIn(text string) []mention {
	footnote, link := definitionsIn(text)
	if !footnote && !link {
		return nil
	}
	f := newFinder(text)
	if link {
		f.parse(0, len(text))
	} else {
		f.parseFootnotes()
	}
	slices.SortStableFunc(f.found, func(a, b mention) int { return a.at - b.at })
	return slices.Compact(f.found)
}

// A finder wraps the link parser, since only there is a link's end known.
type finder struct {
	parser.InlineParser
	parser parser.Parser
	text   string
	offset int // of the part being parsed
	found  []mention
}

func newFinder(text string) *finder {
	f := &finder{InlineParser: parser.NewLinkParser(), text: text}
	f.parser = parser.NewParser(
		parser.WithBlockParsers(append(parser.DefaultBlockParsers(), util.Prioritized(footnoteFinder{extension.NewFootnoteBlockParser(), f}, 999))...),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(f, 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300), util.Prioritized(parser.NewRawHTMLParser(), 400)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	return f
}

// parseFootnotes parses the top-level blocks that hold "[^". A line that follows
// a blank one and is not indented starts such a block, unless it is in a fence or HTML.
func (f *finder) parseFootnotes() {
	for start, end := 0, 0; ; {
		next := strings.Index(f.text[end:], "[^")
		if next < 0 {
			return
		}
		at := end + next
		block := blockStart(f.text, end, at)
		if !markdown.IsClosed(f.text[start:block]) {
			f.parse(start, len(f.text))
			return
		}
		start, end = block, blockEnd(f.text, at)
		f.parse(start, end)
	}
}

func isUnindented(text string) bool { return text != "" && !strings.ContainsAny(text[:1], " \t\n") }

func blockStart(text string, floor, at int) int {
	for {
		gap := strings.LastIndex(text[floor:at], "\n\n")
		if gap < 0 {
			return floor
		}
		if at = floor + gap; isUnindented(text[at+2:]) {
			return at + 2
		}
	}
}

func blockEnd(text string, at int) int {
	for {
		gap := strings.Index(text[at:], "\n\n")
		if gap < 0 {
			return len(text)
		}
		if at += gap + 1; isUnindented(text[at+1:]) {
			return at + 1
		}
	}
}

func (f *finder) parse(start, end int) {
	if markdown.Check(f.text[start:end]) != nil {
		return // it would take too long, and keeps its labels
	}
	f.offset = start
	_ = ast.Walk(f.parser.Parse(gmtext.NewReader([]byte(f.text[start:end]))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if definition, ok := node.(*ast.LinkReferenceDefinition); ok && entering && definition.Lines().Len() > 0 {
			f.addDefinition(definition.Label, definition.Lines().At(0).Start)
		}
		return ast.WalkContinue, nil
	})
}

// addDefinition notes the definition whose label is the first after an offset.
func (f *finder) addDefinition(label []byte, from int) {
	for at := f.offset + from; at < len(f.text); at++ {
		switch f.text[at] {
		case '\\':
			at++
		case ']':
			f.found = append(f.found, mention{label: util.ToLinkReference(label), defines: true, at: f.labelEnd(at)})
			return
		}
	}
}

// labelEnd passes back over the space before a closing bracket.
func (f *finder) labelEnd(bracket int) int { return len(strings.TrimRight(f.text[:bracket], " \t\n")) }

func (f *finder) Parse(parent ast.Node, block gmtext.Reader, pc parser.Context) ast.Node {
	line, place := block.PeekLine()
	if label, size := footnoteAt(line); size > 0 {
		f.found = append(f.found, mention{label: util.ToLinkReference(label), at: f.labelEnd(f.offset + place.Start + size - 1)})
		block.Advance(size)
		return ast.NewText()
	}
	node := f.InlineParser.Parse(parent, block, pc)
	_, after := block.Position()
	switch link := node.(type) {
	case *ast.Link:
		f.addLink(link.Reference, f.offset+after.Start)
	case *ast.Image:
		f.addLink(link.Reference, f.offset+after.Start)
	}
	return node
}

// footnoteAt reads the reference to a footnote that starts a line, also after
// an exclamation mark. Its size is 0 if there is none.
func footnoteAt(line []byte) (label []byte, size int) {
	rest := bytes.TrimPrefix(line, []byte("!"))
	if !bytes.HasPrefix(rest, []byte("[^")) {
		return nil, 0
	}
	end := 1 + bytes.IndexAny(rest[1:], "[]")
	if rest[end] != ']' || bytes.HasPrefix(rest[end+1:], []byte("(")) {
		return nil, 0
	}
	return rest[1:end], len(line) - len(rest) + end + 1
}

// addLink notes a link that ends at an offset, if it is one by reference.
func (f *finder) addLink(reference *ast.ReferenceLink, end int) {
	if reference == nil {
		return
	}
	m := mention{label: util.ToLinkReference(reference.Value)}
	written := strings.Join(strings.Fields(string(reference.Value)), " ")
	switch reference.Type {
	case ast.ReferenceLinkFull:
		m.at = f.labelEnd(end - 1)
	case ast.ReferenceLinkCollapsed:
		m.at, m.before = end-1, written
	case ast.ReferenceLinkShortcut:
		m.at, m.before, m.after = end, "["+written, "]"
	}
	f.found = append(f.found, m)
}

func (f *finder) CloseBlock(parent ast.Node, block gmtext.Reader, pc parser.Context) {
	if closer, ok := f.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// A footnoteFinder notes each footnote, and leaves it where it was written.
type footnoteFinder struct {
	parser.BlockParser
	finder *finder
}

func (f footnoteFinder) Open(parent ast.Node, reader gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, line := reader.Position()
	node, state := f.BlockParser.Open(parent, reader, pc)
	if footnote, ok := node.(*east.Footnote); ok {
		f.finder.addDefinition(append([]byte("^"), footnote.Ref...), line.Start)
	}
	return node, state
}

func (footnoteFinder) Close(ast.Node, gmtext.Reader, parser.Context) {}
