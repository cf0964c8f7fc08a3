package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// A Label is a place where a text defines or uses the name of a footnote or of a link definition.
type Label struct {
	Name    string // in the form in which names are compared; a footnote's starts with ^
	Defines bool

	At            int    // where a suffix goes
	Before, After string // around the suffix, where the link's words were its label
}

// WithSuffix returns the edit that adds to the label's name, and leaves what a reader sees.
func (l Label) WithSuffix(suffix string) Edit {
	return Edit{Span{l.At, l.At}, l.Before + suffix + l.After}
}

// Labels returns the labels of a text, in order. One that defines none has none.
func (d *Doc) Labels() (labels []Label) {
	isDefinition := func(holder linkHolder) bool {
		return holder.kind == ast.KindLinkReferenceDefinition || holder.kind == east.KindFootnote
	}
	if !slices.ContainsFunc(d.holders, isDefinition) || d.Err() != nil { // to rename only some would break the others
		return nil
	}
	for link := range d.links(anyBlock) {
		if link.label != (Label{}) {
			labels = append(labels, link.label)
		}
	}
	slices.SortStableFunc(labels, func(a, b Label) int { return a.At - b.At })
	return slices.Compact(labels)
}

// definedLabel returns that of the definition whose label is the first to end after an offset.
func (d *Doc) definedLabel(name string, from int) Label {
	end := indexUnescaped(d.Text, from, "]")
	if end < 0 {
		return Label{}
	}
	return Label{Name: util.ToLinkReference([]byte(name)), Defines: true, At: d.nameEnd(end)}
}

// nameEnd passes back over the space before a closing bracket.
func (d *Doc) nameEnd(bracket int) int { return len(strings.TrimRight(d.Text[:bracket], blank)) }

func (d *Doc) usedLabel(link parsedLink) Label {
	end := link.target.End
	if mark, ok := link.node.(*footnoteMark); ok {
		return Label{Name: util.ToLinkReference([]byte(strings.Trim(mark.written, "[]"))), At: d.nameEnd(end - 1)}
	}
	label := Label{Name: util.ToLinkReference(link.reference.Value)}
	written := strings.Join(strings.Fields(string(link.reference.Value)), " ")
	switch link.reference.Type {
	case ast.ReferenceLinkFull: // [words][name]
		label.At = d.nameEnd(end - 1)
	case ast.ReferenceLinkCollapsed: // [name][]
		label.At, label.Before = end-1, written
	case ast.ReferenceLinkShortcut: // [name]
		label.At, label.Before, label.After = end, "["+written, "]"
	}
	return label
}
