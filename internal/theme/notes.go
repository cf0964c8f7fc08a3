package theme

import (
	"slices"
	"strings"
)

// notes say what [Page.Apply] has done to a page, one line for each block.
type notes []string

func (n *notes) add(what, block string) {
	const maxWords, maxRunes = 12, 80
	words := strings.Fields(withoutAddresses(block))
	whole := strings.Join(words, " ")
	start := []rune(strings.Join(words[:min(len(words), maxWords)], " "))
	note := string(start[:min(len(start), maxRunes)])
	if note != whole {
		note += " …"
	}
	*n = append(*n, what+": "+note)
}

// Notes returns what [Page.Apply] removed, put back or could not put back, each with its first words.
func (p *Page) Notes() ([]string, error) {
	if p == nil || p.notes.Len() == 0 {
		return nil, nil
	}
	text, err := p.site.store.Get(p.notes)
	return slices.Compact(strings.Split(text, "\n")), err
}
