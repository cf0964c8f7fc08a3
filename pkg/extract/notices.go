package extract

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// The rules for the short lines in which a theme speaks. Most go by their wording.

// isPrompt finds "Was this page helpful?" and the like.
func (p *pruner) isPrompt(b *box) bool {
	const maxAlone, maxWithButtons = 40, 120 // bytes
	const maxShareLabel = 16                 // letters, as in "Share this article"
	isShort := b.text <= maxAlone || b.text <= maxWithButtons && b.isInteractive()
	isThemes := b.tag() == atom.Div || b.controls > 0 || b.traits != 0
	if b.text == 0 || !isShort || !isThemes || b.figures > 0 || holds(b.node, atom.Code) {
		return false
	}
	text := page.Text(b.node)
	if wording.Advertisement.Matches(text) || wording.Prompt.Matches(text) {
		return true
	}
	return wording.ShareLabel.Matches(text) && (b.isInteractive() || len(plaintext.Letters(text)) <= maxShareLabel)
}

// isUpdateStamp finds a theme's "Last updated …". An author's, as in a privacy
// notice, is a plain paragraph of the text, and last_modified is code.
func (p *pruner) isUpdateStamp(b *box) bool {
	const maxAlone, maxWithLink = 60, 120 // bytes; the link is to the commit
	isShort := b.text <= maxAlone || b.text <= maxWithLink && b.links == 1
	if b.text == 0 || !isShort || b.headings > 0 || !b.isThemed() || b.isInText() {
		return false
	}
	if b.isOneOf(atom.Li, atom.Dt, atom.Dd, atom.Td) || holds(b.node, atom.Code) {
		return false
	}
	text := page.Text(b.node)
	hasDate := strings.ContainsAny(text, "0123456789") || holds(b.node, atom.Time)
	return hasDate && wording.UpdateStamp.Matches(text)
}

// isCopyrightLine finds one that ends a box outside the text.
func (p *pruner) isCopyrightLine(b *box) bool {
	const maxText = 300 // bytes
	isLastLine := b.next == nil && b.first == nil && b.text > 0 && b.text < maxText
	return isLastLine && b.isThemed() && !b.isInText() && isCopyright(page.Text(b.node))
}

func isCopyright(text string) bool {
	return strings.HasPrefix(strings.TrimPrefix(text, "Copyright "), "©") || wording.Copyright.Matches(text)
}

// isTeasers finds a block of related posts or the like by its heading. An
// author's own section of that name is in the text, or has no box of its own.
func (p *pruner) isTeasers(b *box) bool {
	const maxHeading = 60 // bytes
	if b.headings == 0 || b.figures > 0 || b.traits.has(section) || p.hasMostProse(b) || !b.isThemed() || b.isInText() {
		return false
	}
	heading := openingHeading(b)
	if heading == nil || heading.text > maxHeading || heading.text >= b.text {
		return false
	}
	return wording.TeaserHeading.Matches(page.Text(heading.node))
}

// openingHeading returns the heading that the text of b starts in, or nil.
func openingHeading(b *box) *box {
	for b != nil && !page.IsHeading(b.node) {
		b = b.first
		for b != nil && b.text == 0 {
			b = b.next
		}
	}
	return b
}

// isForm finds a search or sign-up box. A form that wraps the whole page has more text.
func (p *pruner) isForm(b *box) bool {
	const maxText = 300 // bytes
	if b.fields == 0 || b.prose >= maxText || b.figures > 0 || 2*b.text >= p.whole.text {
		return false
	}
	return b.tag() == atom.Form || b.text < maxText && b.headings <= 1
}
