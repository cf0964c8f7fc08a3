package prose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/markdown"
	"github.com/llmspipe/llmspipe/internal/wording"
)

const (
	minTopics = 3             // that say more than a sentence which does not name the subject
	maxTopics = MaxLength / 2 // that would fit, were each one letter long
)

// topics lists the page's subheadings, or else what it defines, or else the entries of its lists.
func (o *opening) topics() Line {
	listing := o.blocks
	if first := o.first(); first != nil && first.isFit() {
		listing = o.intro // a later list, such as that of a dialog's options, is about one part of the page
	}
	var few []string
	for _, names := range [][]string{o.subject.Subheadings, shortNames(o.subject.Symbols), entriesOf(listing)} {
		names = o.telling(names)
		if len(names) >= minTopics {
			few = names
			break
		}
		if len(names) > len(few) {
			few = names
		}
	}
	switch list := List(few); {
	case len(few) < 2 || o.subject.refuses(list):
		return Line{}
	case len(few) < minTopics:
		return Line{list, FewTopics}
	default:
		return Line{list, Topics}
	}
}

// telling keeps the names that tell this page from others, once each.
func (o *opening) telling(names []string) []string {
	var kept []string
	for _, name := range names[:min(len(names), maxTopics)] {
		name = strings.TrimRight(Unnumbered(name), ":： ")
		isCommon := o.subject.IsCommon != nil && o.subject.IsCommon(name)
		isLabel := o.headsIntro(name) || wording.AsideLabel.Matches(name) || wording.ContentsTitle.Matches(name)
		if utf8.RuneCountInString(name) > 1 && !isCommon && !isLabel && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// Subheadings returns the words of the headings beneath a page's title: those of the
// highest level, and of the next ones too until there are a few.
func Subheadings(all []Block) []string {
	var headings []Block
	var count [7]int // by level
	for i, b := range all {
		if isTitle := len(headings) == 0 && (i == 0 || b.Level == 1 && i < purposeWithin); b.IsHeading() && !isTitle {
			headings = append(headings, b)
			count[b.Level]++
		}
	}
	deepest, found := 0, 0
	for deepest+1 < len(count) && found < minTopics {
		deepest++
		found += count[deepest]
	}
	var names []string
	for _, b := range headings {
		if b.Level <= deepest && len(names) < maxTopics {
			names = append(names, b.words())
		}
	}
	return names
}

// shortNames leaves out what qualifies a symbol: "dumps" for "json.dumps".
func shortNames(symbols []string) []string {
	var names []string
	for _, symbol := range symbols[:min(len(symbols), maxTopics)] {
		names = append(names, symbol[strings.LastIndexAny(strings.TrimRight(symbol, ".:"), ".:")+1:])
	}
	return names
}

// entriesOf returns the links that start the items of lists and the rows of tables, and a glossary's terms.
func entriesOf(opening []Block) []string {
	var names []string
	for _, b := range opening {
		isRow := b.Kind == markdown.Paragraph && b.Text[0] == '['
		if b.Kind != markdown.Item && b.Kind != markdown.Table && !isRow {
			continue
		}
		for line := range strings.Lines(b.Text) {
			if line[0] == ' ' || len(names) == maxTopics {
				continue
			}
			entry := strings.TrimSpace(withoutMarker(line))
			name := plain(boldTerm(entry))
			if url, _ := cutLink(strings.TrimLeft(entry, "0123456789. ")); url != "" {
				name = inlineOf(entry).link(1).plain()
			}
			if countWords(name) > 0 && !isNotice(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// withoutMarker removes what starts a list's item or a table's row.
func withoutMarker(line string) string {
	line = strings.TrimLeft(line, " ")
	if marker, rest, found := strings.Cut(line, " "); found && strings.Trim(marker, "-+|0123456789.") == "" {
		return rest
	}
	return line
}

// teasedTitles lists a blog's posts, if the page's first text is the excerpt of one:
// it stands under a linked heading, and the next such heading is a link too.
func teasedTitles(page string, opening []Block) string {
	at := slices.IndexFunc(opening, isTeaser)
	if at < 0 || slices.ContainsFunc(opening[:at], func(b Block) bool { return endsSentence(proseOf(b).plain()) }) {
		return ""
	}
	var titles []string
	for b := range blocks(page[opening[at].Start:]) {
		if !b.IsHeading() || b.Level > opening[at].Level {
			continue
		}
		if !isTeaser(b) || len(titles) == maxTopics {
			break
		}
		titles = append(titles, b.words())
	}
	if len(titles) < 2 {
		return ""
	}
	return List(titles)
}

// isTeaser recognises a heading that is one link to another page.
func isTeaser(b Block) bool {
	if !b.IsHeading() || !strings.Contains(b.inner, "](") {
		return false
	}
	runs := inlineOf(b.inner)
	return len(runs) > 0 && len(runs.link(1)) == len(runs) && !strings.Contains(runs[0].Destination, "#")
}
