package group

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/wording"
)

// separators stand between a page's own title and the site's. The first that fits is taken.
var separators = []string{
	" | ", " - ", " – ", " — ", " ― ", " · ", " • ", " ∙ ", " ⋅ ", " » ", " « ", " › ", " ‹ ", " > ", " < ", " ~ ",
	" / ", " \\ ", " ❘ ", " -- ", " :: ", " // ", " ｜ ", " : ", "| ", " |", "|", "｜", ": ", "：", " (",
}

// separatorSigns are what is left of a separator at the end of a text.
const separatorSigns = "|-–—·•:» "

// separatorAt returns the separator that starts text, or "".
func separatorAt(text string) string {
	if first, _ := utf8.DecodeRuneInString(text); !strings.ContainsRune(" |:｜：", first) { // saves time
		return ""
	}
	for _, separator := range separators {
		if strings.HasPrefix(text, separator) {
			return separator
		}
	}
	return ""
}

// A cut splits "Install | Acme" into the page's own title, and an affix that may be the site's name.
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
func cutsOf(title string) (cuts []cut) {
	for at, found := 1, 0; at < len(title) && found < maxCuts; at++ {
		between := separatorAt(title[at:])
		if between == "" {
			continue
		}
		left, right := title[:at], title[at+len(between):]
		if inner, closed := strings.CutSuffix(right, ")"); between == " (" && closed { // "Install (Acme Manual)"
			cuts = append(cuts, cut{left, affix{inner, false}, true})
		} else if between != " (" && right != "" {
			weak := between == ": " || between == "："
			cuts = append(cuts, cut{left, affix{right, false}, weak}, cut{right, affix{left, true}, weak})
		}
		at, found = at+len(between)-1, found+1
	}
	return cuts
}

// affixes is what the titles of a site share.
type affixes struct {
	counts map[affix]int
	site   affix // on the most pages, if that is over half; else empty
	titles int   // how many different ones there are
}

// On a site with under fewTitles titles, most may share a part by chance.
const fewTitles = 10

// isMissingFrom reports whether the home page's title looks like the site's name, and yet lacks the affix.
// The affix may then be the author's, as in "Tutorial: Glazes".
func (a affix) isMissingFrom(homeTitle string) bool {
	isName := homeTitle != "" && !wording.FrontPageTitle.Matches(homeTitle) && !isHeadline(homeTitle)
	return isName && !strings.Contains(plaintext.Letters(homeTitle), plaintext.Letters(a.text)) &&
		!isTail(homeTitle, a.text)
}

// affixesOf counts the affixes of the pages' titles, and picks the site's.
func affixesOf(pages []*page, homeTitle string) affixes {
	a := affixes{counts: map[affix]int{}}
	distinct := map[string]bool{}
	var order []affix
	for _, p := range pages {
		if p.userTitle || p.title == "" || distinct[p.title] {
			continue
		}
		distinct[p.title] = true
		for _, c := range cutsOf(p.title) {
			// Templates add the site's name to <title>, and not to the H1, and seldom with a colon or a bracket.
			inH1 := p.heading == p.title
			isAuthors, mayBeAuthors := c.weak && inH1, c.weak || inH1
			if isAuthors || mayBeAuthors && len(pages) < fewTitles && c.affix.isMissingFrom(homeTitle) {
				continue
			}
			a.counts[c.affix]++
			if a.counts[c.affix] == 2 {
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
		// The home page's title, "Acme" or "Acme | Acme", wins even beside a larger reference with a suffix of its own.
		isHomes := candidate.text == homeTitle || slices.Contains(cutsOf(homeTitle), cut{candidate.text, candidate, false})
		if isHomes && !candidate.prefix {
			a.site = candidate
			break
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
	title, cuts := p.title, cutsOf(p.title)
	if rest := strings.TrimLeft(title, separatorSigns); rest != title && a.counts[affix{text: rest}] > 1 {
		return "" // "| Acme"
	}
	for _, c := range cuts {
		isName := !c.weak && strings.EqualFold(c.affix.text, name) && p.heading != p.title
		if c.affix == a.site || isName {
			title = c.own
			break
		}
	}
	for _, c := range cuts {
		// "Docs | Acme" may be on most pages too, though "Acme" is on all.
		wider := 2*a.counts[c.affix] > a.titles && c.affix.prefix == a.site.prefix && p.heading != title
		if a.counts[c.affix] > 1 && len(c.own) < len(title) && (wider || isSame(c.own, p.heading)) {
			title = c.own
		}
	}
	// A title such as "Acme > Setup > Linux" is the page's path in the menu.
	top, _, _ := strings.Cut(p.title, " > ")
	if steps := strings.Split(title, " > "); len(steps) > 1 && a.counts[affix{top, true}] >= manyPages {
		return steps[len(steps)-1]
	}
	return title
}

// isSame compares the letters and digits of two texts, whatever their case.
func isSame(a, b string) bool {
	return plaintext.SameLetters(a, b) && plaintext.Letters(a) != ""
}
