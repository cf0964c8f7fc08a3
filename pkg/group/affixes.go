package group

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/plaintext"
)

// separators stand between a page's own title and the site's. The first that fits is taken.
var separators = []string{
	" | ", " - ", " – ", " — ", " ― ", " · ", " • ", " ∙ ", " ⋅ ", " » ", " « ", " › ", " ‹ ", " > ", " < ", " ~ ", " / ",
	" \\ ", " ❘ ", " -- ", " :: ", " // ", " ｜ ", " : ", "| ", " |", "|", "｜", ": ", "：", " (",
}

// separatorAt returns the separator that starts text, or "".
func separatorAt(text string) string {
	const wide = 0xEF // the first byte of the full-width ones
	if c := text[0]; c != '|' && c != ':' && c != wide && (c != ' ' || len(text) < 2 || unicode.IsLetter(rune(text[1])) && text[1] < utf8.RuneSelf) {
		return ""
	}
	for _, separator := range separators {
		if strings.HasPrefix(text, separator) {
			return separator
		}
	}
	return ""
}

// A cut is a title in two parts: its own, and an affix that may be the site's.
type cut struct {
	own   string
	affix affix
	weak  bool // a colon or a bracket, which titles have for reasons of their own
}

type affix struct {
	text   string
	prefix bool
}

// maxCuts bounds the work on a title that is a long list.
const maxCuts = 12

// cutsOf returns every way to take an affix off a title.
func cutsOf(title string) iter.Seq[cut] {
	return func(yield func(cut) bool) {
		for at, cuts := 1, 0; at < len(title) && cuts < maxCuts; at++ {
			between := separatorAt(title[at:])
			if between == "" {
				continue
			}
			for _, c := range cutsAt(title[:at], between, title[at+len(between):]) {
				if !yield(c) {
					return
				}
			}
			at, cuts = at+len(between)-1, cuts+1
		}
	}
}

func cutsAt(left, between, right string) []cut {
	inner, closed := strings.CutSuffix(right, ")")
	switch weak := between == ": " || between == "："; {
	case between == " (" && closed: // Texinfo and Javadoc
		return []cut{{left, affix{inner, false}, true}}
	case between == " (" || right == "":
		return nil
	default:
		return []cut{{left, affix{right, false}, weak}, {right, affix{left, true}, weak}}
	}
}

// affixes is what the titles of a site share.
type affixes struct {
	counts map[affix]int
	site   affix // on the most pages, if that is over half; else empty
	titles int   // how many different ones there are
}

// On a site with under fewTitles titles, most may share a part by chance.
const fewTitles = 10

// isDoubtful reports whether a small site's home page has a title that takes no notice of an affix.
func isDoubtful(a affix, homeTitle string, titles int) bool {
	return titles < fewTitles && homeTitle != "" && !plainTitle.MatchString(homeTitle) && !isTail(homeTitle, a.text) &&
		!strings.Contains(plaintext.Letters(homeTitle), plaintext.Letters(nameIn(a, homeTitle)))
}

func affixesOf(pages []*page, homeTitle string) affixes {
	a := affixes{counts: map[affix]int{}}
	distinct := map[string]bool{}
	var order []affix
	for _, p := range pages {
		if p.ownTitle || p.title == "" || distinct[p.title] {
			continue
		}
		distinct[p.title] = true
		for c := range cutsOf(p.title) {
			written := p.heading == p.title // by the author, as a template's affix is not in the H1
			if c.weak && written || (c.weak || written) && isDoubtful(c.affix, homeTitle, len(pages)) {
				continue
			}
			if a.counts[c.affix]++; a.counts[c.affix] == 2 {
				order = append(order, c.affix)
			}
		}
	}
	best := 0
	a.titles = len(distinct)
	for _, candidate := range order {
		n := a.counts[candidate]
		if distinct[candidate.text] { // the home page, which has only the affix
			n++
		}
		if 2*n > len(distinct) && cmp.Or(n-best, len(candidate.text)-len(a.site.text)) > 0 {
			a.site, best = candidate, n
		}
	}
	return a
}

// strip returns a page's title without the site's part, which is the affix that
// most pages share, the site's name, or a shared affix that its H1 does without.
func (a affixes) strip(p *page, name string) string {
	title := p.title
	for c := range cutsOf(title) {
		if c.affix == a.site || !c.weak && strings.EqualFold(c.affix.text, name) && p.heading != p.title {
			title = c.own
			break
		}
	}
	for c := range cutsOf(p.title) {
		// "Docs | Acme" may be on most pages too, though "Acme" is on all.
		wider := 2*a.counts[c.affix] > a.titles && c.affix.prefix == a.site.prefix && p.heading != title
		if a.counts[c.affix] > 1 && len(c.own) < len(title) && (wider || isSame(c.own, p.heading)) {
			title = c.own
		}
	}
	return title
}

// isSame compares the letters and digits of two texts, whatever their case.
func isSame(a, b string) bool {
	return plaintext.Letters(a) == plaintext.Letters(b) && plaintext.Letters(a) != ""
}
