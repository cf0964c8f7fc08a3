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

	at            int    // where a suffix goes
	before, after string // around the suffix, where the link's words were its label
}

// WithSuffix returns the edit that adds to the label's name, and leaves what a reader sees.
func (l Label) WithSuffix(suffix string) Edit {
	return Edit{Span{l.at, l.at}, l.before + suffix + l.after}
}

// Labels returns the labels of a text, in order. One that defines none has none.
func Labels(markdown string) []Label {
	if !mayDefine(markdown) {
		return nil
	}
	d := newDocument(markdown)
	var labels []Label
	for _, block := range d.allBlocks() {
		switch block := block.(type) {
		case *ast.LinkReferenceDefinition:
			labels = d.appendDefinition(labels, string(block.Label), spanOf(block.Lines()).Start)
		case *east.Footnote:
			labels = d.appendDefinition(labels, "^"+string(block.Ref), block.Pos())
		}
		for _, link := range d.linksIn(block) {
			if link.reference != nil || link.node.Kind() == kindFootnoteMark {
				labels = append(labels, d.labelOf(link))
			}
		}
	}
	if d.exceeded != nil {
		return nil // to rename only some would break the others
	}
	slices.SortStableFunc(labels, func(a, b Label) int { return a.at - b.at })
	return slices.Compact(labels)
}

// mayDefine spares most texts the parse: it looks for a line that starts like "[name]:".
func mayDefine(markdown string) bool {
	for {
		before, after, found := strings.Cut(markdown, "]:")
		line := before[strings.LastIndexByte(before, '\n')+1:]
		opens := strings.HasPrefix(strings.TrimLeft(line, "> \t-+*.)0123456789"), "[")
		if !found || opens && strings.Count(line, "]") == strings.Count(line, `\]`) {
			return found
		}
		_, markdown, _ = strings.Cut(after, "\n")
	}
}

// appendDefinition adds the definition whose label is the first to end after an offset.
func (d *document) appendDefinition(labels []Label, name string, from int) []Label {
	end := indexUnescaped(d.text, from, "]")
	if end < 0 {
		return labels
	}
	return append(labels, Label{Name: util.ToLinkReference([]byte(name)), Defines: true, at: d.nameEnd(end)})
}

// nameEnd passes back over the space before a closing bracket.
func (d *document) nameEnd(bracket int) int { return len(strings.TrimRight(d.text[:bracket], blank)) }

func (d *document) labelOf(link parsedLink) Label {
	end := link.target.End
	if mark, ok := link.node.(*footnoteMark); ok {
		return Label{Name: util.ToLinkReference([]byte(strings.Trim(mark.written, "[]"))), at: d.nameEnd(end - 1)}
	}
	label := Label{Name: util.ToLinkReference(link.reference.Value)}
	written := strings.Join(strings.Fields(string(link.reference.Value)), " ")
	switch link.reference.Type {
	case ast.ReferenceLinkFull: // [words][name]
		label.at = d.nameEnd(end - 1)
	case ast.ReferenceLinkCollapsed: // [name][]
		label.at, label.before = end-1, written
	case ast.ReferenceLinkShortcut: // [name]
		label.at, label.before, label.after = end, "["+written, "]"
	}
	return label
}
