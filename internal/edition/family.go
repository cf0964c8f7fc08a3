package edition

import "slices"

// A family is the editions whose addresses differ in one place.
type family struct {
	place    place
	editions []*edition // in order of appearance
	unmarked []int      // pages with no mark here that a marked page repeats
	others   int        // pages in the same place that have no mark there
	home     *edition   // where the home page landed, or nil

	named  map[string]*edition
	copies map[addr]int // how many pages have each plain address
}

type edition struct {
	name     string
	pages    []int
	plain    []addr // of each page
	repeated int    // pages, other than its front page, that another edition has too
	mirrored int    // those of them that also exist with no mark
	front    bool   // its front page has a counterpart
}

// repeats reports whether at least half of the edition is found in others.
func (e *edition) repeats() bool {
	pages := len(e.pages)
	if e.front {
		pages--
	}
	return e.repeated > 0 && 2*e.repeated >= pages
}

// families sorts the pages that are still kept by their marks.
func (s *site) families(marksOf func(addr) []mark) []*family {
	var all []*family
	byPlace := map[place]*family{}
	for i, a := range s.addresses {
		if s.reasons[i] != "" {
			continue
		}
		for _, m := range marksOf(a) {
			if byPlace[m.place] == nil {
				byPlace[m.place] = &family{place: m.place, named: map[string]*edition{}, copies: map[addr]int{}}
				all = append(all, byPlace[m.place])
			}
			byPlace[m.place].add(i, m)
		}
	}
	if len(all) == 0 {
		return nil
	}
	for _, m := range marksOf(s.home) {
		if f := byPlace[m.place]; f != nil {
			f.home = f.named[m.name]
		}
	}
	index := make(map[addr]int, len(s.addresses))
	for i, a := range slices.Backward(s.addresses) {
		if s.reasons[i] == "" {
			index[a] = i
		}
	}
	s.countPages(byPlace)
	for _, f := range all {
		f.compare(index)
	}
	return all
}

// countPages counts all that lies in each family's place; add has taken off the marked pages.
func (s *site) countPages(families map[place]*family) {
	forms := append([]string{"."}, languageParameters...)
	count := func(p place) {
		if f := families[p]; f != nil {
			f.others++
		}
	}
	for i, a := range s.addresses {
		if s.reasons[i] != "" {
			continue
		}
		for _, form := range forms {
			count(place{base: a.base, form: form})
		}
		folderMarks(a, func(parent, _ string) bool {
			count(place{base: a.base, folder: parent})
			return false
		})
		if a.path == "" {
			count(place{base: a.base})
		}
	}
}

func (f *family) add(page int, m mark) {
	e := f.named[m.name]
	if e == nil {
		e = &edition{name: m.name}
		f.named[m.name] = e
		f.editions = append(f.editions, e)
	}
	e.pages, e.plain = append(e.pages, page), append(e.plain, m.plain)
	f.copies[m.plain]++
	f.others--
}

// compare counts the pages that the editions share. Front pages prove nothing:
// any two folders have one.
func (f *family) compare(index map[addr]int) {
	for _, e := range f.editions {
		for _, plain := range e.plain {
			twin, mirrored := index[plain]
			if mirrored {
				f.unmarked = append(f.unmarked, twin)
			}
			switch {
			case !mirrored && f.copies[plain] < 2:
			case len(plain.path) <= len(f.place.folder) && f.place.form == "":
				e.front = true
			case mirrored:
				e.mirrored++
				fallthrough
			default:
				e.repeated++
			}
		}
	}
}

// hasPlain reports whether the pages with no mark are an edition themselves.
func (f *family) hasPlain() bool {
	mirrored, repeated := 0, 0
	for _, e := range f.editions {
		mirrored, repeated = mirrored+e.mirrored, repeated+e.repeated
	}
	return mirrored > 0 && 2*mirrored >= repeated && f.hasManyOthers()
}

// hasManyOthers keeps a front page and a search page beside the editions from
// being taken for one, and indexed in place of them all.
func (f *family) hasManyOthers() bool {
	const smallest = 3 // an edition is at least this part of the largest
	return f.others*smallest >= len(slices.MaxFunc(f.editions, bySize).pages)
}

func bySize(a, b *edition) int { return len(a.pages) - len(b.pages) }
