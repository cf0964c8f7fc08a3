package index

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/llmspipe/llmspipe/internal/terms"
)

// separators join the parts of a qualified name: os.path, Vec::push, Array#map, "pg_dump --clean".
var separators = regexp.MustCompile(`\.|::|#|->| `)

// nameParts splits a qualified name. The dashes of an option are part of it.
func nameParts(name string) []string {
	return slices.DeleteFunc(separators.Split(name, -1), func(part string) bool { return part == "" })
}

// symbolKey is what a symbol is looked up by: its last part, in lower case.
func symbolKey(name string) string {
	parts := nameParts(strings.ToLower(name))
	if len(parts) == 0 {
		return name
	}
	return parts[len(parts)-1]
}

// callSyntax is what people type around a name: `name`, name(), name(a, b).
var callSyntax = regexp.MustCompile("^`?(.+?)(?:\\([^()]*\\))?`?$")

func bareName(query string) string { return callSyntax.ReplaceAllString(query, "$1") }

// A fit says how closely a symbol is the one that was asked for.
type fit int

const (
	noFit     fit = iota
	moreGiven     // "django.db.QuerySet.filter" for QuerySet.filter
	lastParts     // "relpath" for os.path.relpath
	wholeName
)

func fitOf(asked, name string) fit {
	given, parts := nameParts(strings.ToLower(asked)), nameParts(strings.ToLower(name))
	endsWith := func(all, end []string) bool {
		return len(end) <= len(all) && slices.Equal(all[len(all)-len(end):], end)
	}
	isPhrase := strings.Contains(name, " ") && !strings.Contains(name, " -") // such as CREATE INDEX
	switch {
	case slices.Equal(given, parts):
		return wholeName
	case endsWith(parts, given) && !isPhrase:
		return lastParts
	case endsWith(given, parts) && !strings.Contains(asked, " "):
		return moreGiven
	}
	return noFit
}

// A symbolRow is a definition that has the key of a query.
type symbolRow struct {
	definition
	opening *candidate
	merit   float64
}

// maxDefinitions is how many definitions of one name come before the other hits.
const maxDefinitions = 4

// definitionsOf returns the passages that define a name: those of the likeliest
// definition, up to half of the budget, and then the openings of a few others.
func (db *database) definitionsOf(query string, maxSize int) ([]*candidate, error) {
	rows, err := db.symbolsNamed(bareName(query))
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	const shortestPassage = 50
	best := rows[0]
	found, err := db.candidates("SELECT id FROM passages WHERE id BETWEEN ? AND ?",
		best.first, min(best.last, best.first+maxSize/shortestPassage))
	if err != nil {
		return nil, err
	}
	room := maxSize / 2
	if len(rows) > 1 {
		room /= 2
	}
	for i, c := range found {
		if room -= utf8.RuneCountInString(c.markdown); room < 0 && i > 0 {
			found = found[:i]
			break
		}
	}
	for _, other := range rows[1:min(len(rows), maxDefinitions)] {
		found = append(found, other.opening)
	}
	return found, nil
}

// symbolsNamed returns the definitions that a name may mean, the likeliest first.
func (db *database) symbolsNamed(asked string) ([]*symbolRow, error) {
	fields := func(r *symbolRow) []any { return []any{&r.name, &r.first, &r.last, &r.isGuess} }
	key := symbolKey(asked)
	rows, err := collect(db, fields, "SELECT name, first, last, is_guess FROM symbols WHERE key = ?", key)
	rows = slices.DeleteFunc(rows, func(r *symbolRow) bool { return fitOf(asked, r.name) == noFit })
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	openings, err := db.candidates("SELECT first FROM symbols WHERE key = ?", key)
	if err != nil {
		return nil, err
	}
	closest := noFit
	for _, row := range rows {
		at, found := slices.BinarySearchFunc(openings, row.first, func(c *candidate, id int) int { return c.id - id })
		if !found {
			return nil, ErrDamaged
		}
		row.opening = openings[at]
		row.merit = row.meritFor(asked)
		if !row.opening.isSecondary {
			closest = max(closest, fitOf(asked, row.name))
		}
	}
	rows = slices.DeleteFunc(rows, func(r *symbolRow) bool {
		return r.opening.isSecondary || fitOf(asked, r.name) == moreGiven && closest > moreGiven
	})
	slices.SortStableFunc(rows, func(a, b *symbolRow) int { return cmp.Compare(b.merit, a.merit) })
	return rows, nil
}

// meritFor prefers the name as it was typed, and a definition that the page itself marks as one.
func (r *symbolRow) meritFor(asked string) float64 {
	const bonus = 0.3
	merit := r.opening.standing()
	for _, isBetter := range []bool{fitOf(asked, r.name) == wholeName, strings.HasSuffix(r.name, asked), !r.isGuess} {
		if isBetter {
			merit += bonus
		}
	}
	return merit
}

var identifier = regexp.MustCompile(`^-{0,2}[A-Za-z_][\w-]*(?:(?:\.|::|#)\w+)*$`)

// isUnknownName reports whether a query is one name, with a word in its last
// part that the manual never uses. The hits for json.dumsp would be any page on JSON.
func (db *database) isUnknownName(query string, spare analyzers) (bool, error) {
	name := bareName(query)
	if !identifier.MatchString(name) {
		return false, nil
	}
	parts := nameParts(name)
	for _, language := range db.languages {
		unknown := 0
		for _, term := range spare.of(language).Plain(parts[len(parts)-1]) {
			count, err := db.frequency(term.Text)
			if err != nil || count > 0 && term.Kind == terms.Compound {
				return false, err
			}
			if count == 0 && term.Kind == terms.Word {
				unknown++
			}
		}
		if unknown == 0 {
			return false, nil
		}
	}
	return true, nil
}

// nearNames returns the symbols, or else the words of titles, that are spelled much like a query.
func (db *database) nearNames(query string) ([]string, error) {
	asked := bareName(query)
	key := symbolKey(asked)
	length := utf8.RuneCountInString(key)
	limit := min((length+1)/3, 3) // a swap of two letters counts as two edits
	text := func(s *string) []any { return []any{s} }
	names, err := collect(db, text, "SELECT DISTINCT name FROM symbols WHERE length(key) BETWEEN ? AND ?",
		length-limit, length+limit)
	if near := nearest(asked, names, limit); len(near) > 0 || err != nil {
		return near, err
	}
	titles, err := collect(db, text, "SELECT DISTINCT headings FROM passages")
	var words []*string
	for _, title := range titles {
		for _, word := range titleWord.FindAllString(strings.ToLower(*title), -1) {
			words = append(words, &word)
		}
	}
	return nearest(asked, words, limit), err
}

var titleWord = regexp.MustCompile(`[\pL_][\pL\d_]+`)

// nearest returns a few names whose last part is within so many edits of the one that was asked for.
func nearest(asked string, names []*string, limit int) []string {
	const maxNear = 5
	key, whole := symbolKey(asked), strings.ToLower(asked)
	seen, edits, wholeEdits := map[string]bool{}, map[string]int{}, map[string]int{}
	var near []string
	for _, name := range names {
		if seen[*name] {
			continue
		}
		seen[*name] = true
		if distance := levenshtein.ComputeDistance(key, symbolKey(*name)); distance <= limit {
			near, edits[*name] = append(near, *name), distance
			wholeEdits[*name] = levenshtein.ComputeDistance(whole, strings.ToLower(*name))
		}
	}
	if key != whole {
		edits = wholeEdits
	}
	slices.SortFunc(near, func(a, b string) int {
		return cmp.Or(edits[a]-edits[b], wholeEdits[a]-wholeEdits[b], cmp.Compare(a, b))
	})
	return near[:min(len(near), maxNear)]
}
