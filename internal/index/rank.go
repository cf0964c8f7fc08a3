package index

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/terms"
)

const (
	saturation    = 1.2
	lengthEffect  = 0.5
	nameWeight    = 2
	contextWeight = 1
	leadWeight    = 1
	leadLength    = 25

	adjacentBonus = 0.3
	nearBonus     = 0.15
	nearDistance  = 6
	nameBonus     = 0.15
	coverageBonus = 0.5
	compound      = 0.7

	openingBonus    = 0.1
	citationBonus   = 0.04
	pageBonus       = 0.02
	neighbourShare  = 0.15
	secondaryFactor = 0.5
	listingFactor   = 0.5
	repeatFactor    = 0.95
	codeFactor      = 0.1
	literalBonus    = 0.3
)

// score says how well a passage answers a query.
func (q *query) score(c *candidate, analyzer *terms.Analyzer, meanLength float64) float64 {
	nameText, contextText := splitHeadings(strings.Split(c.headings, "\n"))
	name, body := analyzer.Plain(nameText), analyzer.Markdown(c.markdown)
	counts := make([]float64, len(q.terms))
	q.count(counts, body, 1/(1-lengthEffect+lengthEffect*float64(len(body))/meanLength))
	if c.isOpening() {
		q.count(counts, unique(body[:min(len(body), leadLength)]), leadWeight)
	}
	q.count(counts, unique(name), nameWeight)
	q.count(counts, unique(analyzer.Plain(contextText)), contextWeight)

	var score, covered float64
	for i, term := range q.terms {
		gain := term.weight * counts[i] / (counts[i] + saturation)
		if !term.isWord {
			gain *= compound
		} else if counts[i] > 0 {
			covered += term.weight
		}
		score += gain
	}
	score += q.proximity(slices.Concat(name, body))
	score *= 1 + coverageBonus*covered/max(q.weight, 1)
	score *= 1 + nameBonus*q.shareOf(name)
	return score * c.standing()
}

func (q *query) count(counts []float64, found []terms.Term, weight float64) {
	for _, term := range found {
		if number, ok := q.numbers[term.Text]; ok {
			counts[number] += weight
		}
	}
}

func unique(found []terms.Term) []terms.Term {
	byText := func(a, b terms.Term) int { return cmp.Compare(a.Text, b.Text) }
	return slices.Compact(slices.SortedFunc(slices.Values(found), byText))
}

// proximity rewards words that are neighbours in the query for being close in a text.
func (q *query) proximity(text []terms.Term) float64 {
	places := make([][]int, len(q.terms))
	place := 0
	for _, term := range text {
		if term.Kind != terms.Word && term.Kind != terms.Operator {
			continue
		}
		if number, ok := q.numbers[term.Text]; ok {
			places[number] = append(places[number], place)
		}
		place++
	}
	total := 0.0
	for _, pair := range q.pairs {
		best := 0.0
		for _, first := range places[pair[0]] {
			for _, second := range places[pair[1]] {
				if second == first+1 {
					best = adjacentBonus
				} else if max(second-first, first-second) <= nearDistance {
					best = max(best, nearBonus)
				}
			}
		}
		total += best * min(q.terms[pair[0]].weight, q.terms[pair[1]].weight)
	}
	return total
}

// shareOf returns how much of a title is in the query, from 0 to 1.
func (q *query) shareOf(title []terms.Term) float64 {
	var words, asked float64
	for _, term := range title {
		if isNumber := strings.Trim(term.Text, "0123456789") == ""; term.Kind != terms.Word || isNumber {
			continue
		}
		words++
		if _, ok := q.numbers[term.Text]; ok {
			asked++
		}
	}
	return asked / max(words, 1)
}

// standing is what a passage is worth whatever the query, as a factor.
func (c *candidate) standing() float64 {
	factor := 1 + citationBonus*math.Log1p(float64(c.citations)) + pageBonus*math.Log1p(float64(c.pageCitations))
	if c.isOpening() {
		factor += openingBonus
	}
	if strings.HasPrefix(c.markdown, "```") {
		factor -= codeFactor
	}
	if c.isSecondary {
		factor *= secondaryFactor
	}
	if c.isListing {
		factor *= listingFactor
	}
	return factor
}

// rank sorts candidates that have their own scores, best first. One gains from
// the best other section of its page, which shows that the page is about the
// query, and loses for each better passage of its own section, so that the hits differ.
func rank(candidates []*candidate) {
	sortByScore(candidates)
	ofPage := map[int][]candidate{} // the best passages of its best two sections
	for _, c := range candidates {
		if best := ofPage[c.page]; len(best) == 0 || len(best) == 1 && best[0].section != c.section {
			ofPage[c.page] = append(best, *c)
		}
	}
	before := map[int]float64{}
	for _, c := range candidates {
		best := ofPage[c.page]
		if at := slices.IndexFunc(best, func(other candidate) bool { return other.id != c.id }); at >= 0 {
			c.score += neighbourShare * min(best[at].score, c.score)
		}
		c.score *= math.Pow(repeatFactor, before[c.section])
		before[c.section]++
	}
	sortByScore(candidates)
}

func sortByScore(candidates []*candidate) {
	slices.SortFunc(candidates, func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.id-b.id) })
}
