package edition

import (
	"path"
	"slices"
	"strings"

	"github.com/llmspipe/llmspipe/internal/address"
	"github.com/llmspipe/llmspipe/pkg/stream"
)

// languageParameters choose a translation in a query.
var languageParameters = []string{"lang", "hl", "locale", "language"}

// languageMarks finds /de/page, page.de.html, page.html.de and page?lang=de.
func languageMarks(a addr) []mark {
	marks := folderMarks(a, func(_, name string) bool { return address.IsLanguage(name) })
	last := path.Ext(a.path)
	stem := strings.TrimSuffix(a.path, last)
	if inner := path.Ext(stem); inner != "" {
		if address.IsLanguage(inner[1:]) {
			plain := addr{a.base, trimIndex(strings.TrimSuffix(stem, inner) + last), a.query}
			marks = append(marks, mark{place{base: a.base, form: "."}, inner[1:], plain})
		} else if inner == ".html" && address.IsLanguage(last[1:]) {
			marks = append(marks, mark{place{base: a.base, form: "."}, last[1:], addr{a.base, trimIndex(stem), a.query}})
		}
	}
	if a.query == "" {
		return marks
	}
	parameters := strings.Split(a.query, "&")
	for i, parameter := range parameters {
		if name, value, _ := strings.Cut(parameter, "="); slices.Contains(languageParameters, name) && address.IsLanguage(value) {
			plain := addr{a.base, a.path, strings.Join(slices.Delete(parameters, i, i+1), "&")}
			return append(marks, mark{place{base: a.base, form: name}, value, plain})
		}
	}
	return marks
}

// IsLanguage is [address.IsLanguage].
func IsLanguage(name string) bool { return address.IsLanguage(name) }

// SameLanguage is [address.SameLanguage].
func SameLanguage(a, b string) bool { return address.SameLanguage(a, b) }

// declared counts the pages that say they are in the given language, and those that name another.
func (s *site) declared(pages []int, lang string) (agree, differ int) {
	for _, page := range pages {
		if own := s.pages[page].Lang; address.SameLanguage(own, lang) {
			agree++
		} else if own != "" {
			differ++
		}
	}
	return agree, differ
}

// minUnlabelled is how many pages a folder must repeat to be a translation
// though its pages declare another language. Under it, /it/ and /hr/ with a
// contact page each are departments.
const minUnlabelled = 3

// widespread are the languages that a folder is taken for on its name alone.
// The other codes are too often short for something else.
var widespread = strings.Fields(`ar bg bn ca cs da de el en es et eu fa fi fr gl he hi hr hu id it ja ka kk ko lt lv
	ms nb nl nn no pl pt ro ru sk sl sq sr sv sw ta th tl tr uk ur uz vi zh`)

// translations returns the editions of f that are languages and not just short names.
func (s *site) translations(f *family) []*edition {
	english := slices.ContainsFunc(f.editions, func(e *edition) bool { return address.SameLanguage(e.name, "en") })
	var found []*edition
	for _, e := range f.editions {
		agree, differ := s.declared(e.pages, e.name)
		switch {
		case agree > differ: // even where the addresses are translated too
		case !slices.Contains(widespread, address.BaseLanguage(e.name)):
			continue
		case e.repeats() && (english || e.repeated >= minUnlabelled || differ == 0 && e.repeated+len(f.editions) > 2):
		case english && differ == 0 && len(f.editions) > 1 && (e.front || !f.hasPlain()):
		default:
			continue
		}
		found = append(found, e)
	}
	return found
}

func (s *site) chooseLanguage(f *family) {
	found := s.translations(f)
	if len(found) == 0 {
		return
	}
	plain := f.hasPlain() || s.plainIsOtherLanguage(f, found)
	winner := closest(found, s.choice.Lang)
	if agree, _ := s.declared(f.unmarked, s.choice.Lang); plain && agree > 0 && winner != nil && !address.SameTag(winner.name, s.choice.Lang) {
		winner = nil
	}
	if winner == nil && slices.Contains(found, f.home) {
		winner = f.home
	}
	if winner == nil && !plain {
		winner = s.defaultLanguage(f, found)
	}
	for _, e := range found {
		if e != winner {
			s.drop(e.pages, stream.ReasonLanguage)
		}
	}
	if winner != nil && plain {
		s.drop(f.unmarked, stream.ReasonLanguage)
	}
}

// plainIsOtherLanguage recognises a default language with no folder whose
// translations have addresses of their own: the front page above them declares
// a language that none of them has.
func (s *site) plainIsOtherLanguage(f *family, found []*edition) bool {
	if len(f.unmarked) == 0 || !f.hasManyOthers() {
		return false
	}
	lang := s.pages[f.unmarked[0]].Lang
	return lang != "" && closest(found, lang) == nil
}

// defaultLanguage is that of the page above the editions, else English, else the largest.
func (s *site) defaultLanguage(f *family, found []*edition) *edition {
	if len(f.unmarked) > 0 {
		if e := closest(found, s.pages[f.unmarked[0]].Lang); e != nil {
			return e
		}
	}
	if e := closest(found, "en"); e != nil {
		return e
	}
	return slices.MaxFunc(found, bySize)
}

// closest returns the edition with that very tag, else the first in that language, else nil.
func closest(editions []*edition, lang string) *edition {
	for _, matches := range []func(a, b string) bool{address.SameTag, address.SameLanguage} {
		if at := slices.IndexFunc(editions, func(e *edition) bool { return matches(e.name, lang) }); at >= 0 {
			return editions[at]
		}
	}
	return nil
}

// dropOtherLanguages applies a wanted language to pages whose address does not
// tell, provided that the site has that language at all.
func (s *site) dropOtherLanguages() {
	if !slices.ContainsFunc(s.pages, func(p Page) bool { return address.SameLanguage(p.Lang, s.choice.Lang) }) {
		return
	}
	for i, page := range s.pages {
		if page.Lang != "" && !address.SameLanguage(page.Lang, s.choice.Lang) {
			s.reasons[i] = stream.ReasonLanguage
		}
	}
}
