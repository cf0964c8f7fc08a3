package lint

import (
	"strings"

	"github.com/llmspipe/llmspipe/internal/gfm"
	"github.com/llmspipe/llmspipe/internal/llmsfile"
)

// mendItems makes the changes that stay within a line.
func (d *draft) mendItems() {
	for _, section := range d.sections {
		for _, block := range section.blocks {
			switch {
			case block.link != nil:
				d.resolveURL(block)
				d.mendSeparator(block)
			case block.Kind == llmsfile.Item && !block.Nested:
				d.linkBareURL(block.Text)
			}
		}
	}
}

// linkBareURL names the link with its URL: any other name would be a guess.
func (d *draft) linkBareURL(text llmsfile.Span) {
	address, size := bareURL(text.Of(d.file))
	// A final stop or comma may belong to the URL or to the sentence.
	if address == "" || !d.opts.enabled(notALink) || strings.ContainsAny(address[len(address)-1:], ".,;!?") {
		return
	}
	d.replace(llmsfile.Span{Start: text.Start, End: text.Start + size}, "["+gfm.Label(address)+"]("+gfm.Destination(address)+")")
	d.record(notALink)
}

func (d *draft) resolveURL(item draftBlock) {
	wanted := d.opts.enabled(relativeURL) && d.opts.Spec != Spec21
	if wanted && item.target.relative && item.target.absolute != "" && !looksLikeHost(item.link.URL(d.file)) {
		d.replace(item.link.Destination, gfm.Destination(item.target.absolute))
		d.record(relativeURL)
	}
}

// mendSeparator leaves alone what is not plainly notes: a second link, or text
// that is joined to the link, as in "[Ada](…)'s guide".
func (d *draft) mendSeparator(item draftBlock) {
	if item.Nested || !d.opts.enabled(linkNotes) || unmarkedNotes(d.file, *item.link) == "" {
		return
	}
	separator := item.link.Separator(d.file)
	line := llmsfile.FirstLine(d.file[separator.End:item.link.Rest.End])
	notes := strings.TrimLeft(line, " \t\u00a0")
	hasSign := separator.End > separator.Start
	isDash := strings.ContainsAny(separator.Of(d.file), "-–—―：")
	if notes == "" || !hasSign && notes == line || !isDash && strings.Contains(notes, "](") {
		return
	}
	separator.End += len(line) - len(notes)
	d.replace(separator, ": ")
	d.record(linkNotes)
}
