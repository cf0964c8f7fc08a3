package index

import (
	"cmp"
	"database/sql"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/terms"
)

// maxTerms bounds the work of a query. Of a longer one, the rarest terms are used.
const maxTerms = 32

// A query is a user's text, as terms of one language.
type query struct {
	terms   []queryTerm    // each once; only those that the index has
	numbers map[string]int // their places in terms
	pairs   [][2]int       // those that are neighbours in the text
	weight  float64        // of them all
}

type queryTerm struct {
	text   string
	weight float64 // its inverse document frequency
	isWord bool    // else it only adds to words: it is their compound
}

func (db *database) newQuery(text string, analyzer *terms.Analyzer) (*query, error) {
	found := meaningful(analyzer.Plain(text))
	// "remove prefix" is also a query for removeprefix.
	words := strings.Fields(strings.ToLower(text))
	for i := 1; i < min(len(words), maxTerms); i++ {
		joined := analyzer.Plain(words[i-1] + words[i])
		if len(joined) == 1 && len(meaningful(analyzer.Plain(words[i-1]+" "+words[i]))) == 2 {
			found = append(found, terms.Term{Text: joined[0].Text, Kind: terms.Compound})
		}
	}
	q := &query{numbers: map[string]int{}}
	seen := map[string]bool{}
	for _, term := range found {
		if seen[term.Text] {
			continue
		}
		seen[term.Text] = true
		count, err := db.frequency(term.Text)
		if err != nil {
			return nil, err
		}
		if count > 0 {
			weight := math.Log(1 + (float64(db.passages-count)+0.5)/(float64(count)+0.5))
			q.terms = append(q.terms, queryTerm{term.Text, weight, term.Kind != terms.Compound})
		}
	}
	slices.SortStableFunc(q.terms, func(a, b queryTerm) int { return cmp.Compare(b.weight, a.weight) })
	q.terms = q.terms[:min(len(q.terms), maxTerms)]
	for i, term := range q.terms {
		q.numbers[term.text] = i
		if term.isWord {
			q.weight += term.weight
		}
	}
	q.findPairs(found)
	return q, nil
}

// meaningful drops the stop words, unless there is nothing else, and the characters that are part of a word.
func meaningful(found []terms.Term) []terms.Term {
	found = slices.DeleteFunc(found, func(term terms.Term) bool { return term.Kind == terms.Character })
	isStopWord := func(term terms.Term) bool { return term.Kind == terms.StopWord }
	if rest := slices.DeleteFunc(slices.Clone(found), isStopWord); len(rest) > 0 {
		return rest
	}
	return found
}

func (q *query) findPairs(found []terms.Term) {
	previous := -1
	for _, term := range found {
		number, isKnown := q.numbers[term.Text]
		if !isKnown || term.Kind == terms.Compound {
			continue
		}
		pair := [2]int{previous, number}
		if previous >= 0 && previous != number && !slices.Contains(q.pairs, pair) {
			q.pairs = append(q.pairs, pair)
		}
		previous = number
	}
}

// frequency returns how many passages have a term.
func (db *database) frequency(term string) (int, error) {
	var count int
	err := db.scan("SELECT doc FROM vocabulary WHERE term = ?", []any{term}, &count)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return 0, damaged(err)
	}
	return count, nil
}

// expression asks FTS5 for any term of the queries. A term has no quotation mark, so none is read as syntax.
func expression(queries map[string]*query) string {
	quoted := map[string]bool{}
	for _, q := range queries {
		for _, term := range q.terms {
			quoted[`"`+term.text+`"`] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(quoted)), " OR ")
}
