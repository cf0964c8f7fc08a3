package gfm

import "bytes"

// maxNesting is how deep containers go; a list and its item are two. Deeper ones
// are written at that depth, which keeps the output in proportion to the input.
const maxNesting = 32

type blockKind int

const (
	otherBlock blockKind = iota
	paragraphBlock
	fenceBlock
	openingBlock // a quote or a list that may follow a line of text directly
)

// A container is a list, an item, a quote or a footnote. Nothing is written for
// it until it has content.
type container struct {
	kind   blockKind
	marker string // starts its first line
	indent string // starts the others
	banner string // a line of its own before the content
	tight  bool   // its blocks are separated by blank lines only where they must be
	bullet byte   // of a list: its items' bullet, or what follows their number

	started    bool
	last       blockKind // of its latest child
	lastBullet byte
}

// lines writes blocks inside containers.
type lines struct {
	log    *startLog
	text   []byte
	count  int // of the lines in text
	root   container
	open   []container
	excess int // containers past maxNesting
}

func (l *lines) push(c container) {
	if len(l.open) == maxNesting {
		l.excess++
		return
	}
	l.open = append(l.open, c)
}

func (l *lines) pop() {
	if l.excess > 0 {
		l.excess--
		return
	}
	l.open = l.open[:len(l.open)-1]
}

// at returns the container at a depth, where the document is at 0.
func (l *lines) at(depth int) *container {
	if depth == 0 {
		return &l.root
	}
	return &l.open[depth-1]
}

func (l *lines) innermost() *container { return l.at(len(l.open)) }

// block writes text, whose lines are separated by line feeds, as the next block.
func (l *lines) block(kind blockKind, text []byte) {
	depth := len(l.open)
	for depth > 0 && !l.at(depth).started {
		depth--
	}
	first := kind
	if depth < len(l.open) {
		first = l.at(depth + 1).kind
	}
	if parent := l.at(depth); parent.started && parent.needsBlankBefore(first) {
		l.line(depth, nil)
	}
	for ; depth < len(l.open); depth++ {
		parent, child := l.at(depth), l.at(depth+1)
		parent.last, parent.lastBullet = child.kind, child.bullet
		if child.banner != "" {
			l.line(depth+1, []byte(child.banner))
		}
	}
	l.root.started = true
	l.at(depth).last, l.at(depth).lastBullet = kind, 0
	l.log.place(l.count)
	for line := range bytes.SplitSeq(text, []byte{'\n'}) {
		l.line(depth, line)
	}
}

func (c *container) needsBlankBefore(next blockKind) bool {
	switch {
	case !c.tight:
		return true
	case c.bullet != 0, c.last == fenceBlock:
		return false
	}
	canInterrupt := next == fenceBlock || next == openingBlock
	return c.last != paragraphBlock || !canInterrupt
}

// line writes one line inside the outermost depth containers.
func (l *lines) line(depth int, text []byte) {
	if len(text) == 0 { // no space at the end of a blank line
		for depth > 0 && l.at(depth).started && l.at(depth).indent != quoteMarker {
			depth--
		}
	}
	for i := range depth {
		c := &l.open[i]
		prefix := c.indent
		if !c.started {
			prefix, c.started = c.marker, true
		}
		if len(text) == 0 && i == depth-1 && prefix == quoteMarker {
			prefix = ">"
		}
		l.text = append(l.text, prefix...)
	}
	l.text = append(l.text, text...)
	l.text = append(l.text, '\n')
	l.count++
}
