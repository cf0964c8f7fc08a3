package extract

// The rules for readers' comments, which are chrome under an article and content in a thread.

// isCommentSection tells readers' comments from a section about comments.
func (p *pruner) isCommentSection(b *box) bool {
	if p.isThread {
		return false
	}
	if !b.isInteractive() { // a heading, over comments or with the rest left to a script
		return b.headings > 0 && (!b.hasProse() || holdsComment(b))
	}
	return b.headings+b.controls > 0 || b.text > maxNotice || b.linkText == b.text || p.followsArticle(b)
}

// isSignedCommentSection finds such a section that shows readers at work: it has an avatar,
// a time, a field to write in, or a box for each comment.
func (p *pruner) isSignedCommentSection(b *box) bool {
	return p.isCommentSection(b) && (b.images+b.times+b.fields+b.credits > 0 || holdsComment(b))
}

func holdsComment(b *box) bool {
	for child := range b.children() {
		if child.text > 0 && child.figures == 0 && (child.traits.has(comment) || holdsComment(child)) {
			return true
		}
	}
	return false
}

// isComment tells a reader's comment from an API's doc comment: schema.org says so, or
// it has a link, and also an avatar, a time or a form to reply.
func (p *pruner) isComment(b *box) bool {
	if b.stated.has(comment) {
		return p.isThread || !isReply(b) && !p.hasMostProse(b)
	}
	return b.figures == 0 && b.links > 0 && b.images+b.times+b.fields > 0
}

// isReply reports whether b is in one list with a post that is no comment, as in a forum.
func isReply(b *box) bool {
	first := b.parent.first
	for first.next != nil && first.text == 0 {
		first = first.next
	}
	return first.tag() == b.tag() && first.prose > 0 && !first.hints().has(comment|comments)
}

func (p *pruner) isPostInThread(b *box) bool { return p.isThread && p.isComment(b) }

// isDiscussion reports whether the comments are the page: little prose comes before the first.
func (p *pruner) isDiscussion() bool {
	search := commentSearch{pruner: p}
	search.visit(p.root)
	return search.found && search.proseBefore < maxNotice
}

// A commentSearch walks a page up to its first comment.
type commentSearch struct {
	*pruner
	proseBefore int32
	found       bool
}

func (c *commentSearch) visit(parent *box) {
	const minComments = 300 // bytes of prose; a section with less only invites comments
	ownProse := parent.prose
	for b := range parent.children() {
		ownProse -= b.prose
		if b.prose == 0 || c.proseBefore >= maxNotice {
			continue
		}
		hints := b.hints()
		if hints.has(comments|comment) && !b.holdsTitle {
			c.found = hints.has(comment) || b.prose >= minComments
		} else if b.holdsTitle || !hints.has(chromeTraits) || c.hasMostProse(b) {
			c.visit(b)
		}
		if c.found {
			return
		}
	}
	c.proseBefore += ownProse
}
