package extract

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/llmspipe/llmspipe/internal/page"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// The rules for the short lines in which a theme speaks. Most go by their wording.

// isPrompt finds "Was this page helpful?" and the like. With nothing to click it must ask or
// announce something, since an author's sentence may start with the same words: "You are here to learn."
func (p *pruner) isPrompt(b *box) bool {
	const maxAlone, maxWithButtons = 40, 120 // bytes
	const maxShareLabel = 16                 // letters, as in "Share this article"
	isShort := b.text <= maxAlone || b.text <= maxWithButtons && b.isInteractive()
	isThemes := b.tag() == atom.Div || b.controls > 0 || b.traits != 0
	if b.text == 0 || !isShort || !isThemes || b.figures > 0 || holds(b.node, atom.Code) {
		return false
	}
	text := page.Text(b.node)
	if wording.Advertisement.Matches(text) {
		return true
	}
	if wording.Prompt.Matches(text) {
		return b.isInteractive() || b.hints().has(chromeTraits) || strings.ContainsAny(text, "?!:？！：")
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

// isForm finds a <form> to search or sign up with. One that wraps the whole page has more text.
func (p *pruner) isForm(b *box) bool { return b.tag() == atom.Form && p.isBoxWithField(b) }

// isBoxWithField finds the words around such a form, or around a field that has none.
// It would wrongly catch a calculator with its instructions.
func (p *pruner) isBoxWithField(b *box) bool {
	const maxText = 300 // bytes
	if b.fields == 0 || b.prose >= maxText || b.figures > 0 || 2*b.text >= p.whole.text {
		return false
	}
	return b.tag() == atom.Form || b.text < maxText && b.headings <= 1
}
