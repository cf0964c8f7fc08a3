package edition

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/llmspipe/llmspipe/pkg/stream"
)

// languageParameters choose a translation in a query.
var languageParameters = []string{"lang", "hl", "locale", "language"}

// languageMarks finds /de/page, page.de.html, page.html.de and page?lang=de.
func languageMarks(a addr) []mark {
	marks := folderMarks(a, func(_, name string) bool { return IsLanguage(name) })
	last := path.Ext(a.path)
	stem := strings.TrimSuffix(a.path, last)
	if inner := path.Ext(stem); inner != "" {
		if IsLanguage(inner[1:]) {
			plain := addr{a.base, trimIndex(strings.TrimSuffix(stem, inner) + last), a.query}
			marks = append(marks, mark{place{base: a.base, form: "."}, inner[1:], plain})
		} else if inner == ".html" && IsLanguage(last[1:]) {
			marks = append(marks, mark{place{base: a.base, form: "."}, last[1:], addr{a.base, trimIndex(stem), a.query}})
		}
	}
	if a.query == "" {
		return marks
	}
	parameters := strings.Split(a.query, "&")
	for i, parameter := range parameters {
		if name, value, _ := strings.Cut(parameter, "="); slices.Contains(languageParameters, name) && IsLanguage(value) {
			plain := addr{a.base, a.path, strings.Join(slices.Delete(parameters, i, i+1), "&")}
			return append(marks, mark{place{base: a.base, form: name}, value, plain})
		}
	}
	return marks
}

// IsLanguage reports whether name is a two-letter language code, with or
// without a region or script. Three letters would catch api, doc and faq.
func IsLanguage(name string) bool {
	const longest = len("zh-Hant-TW")
	if len(name) != 2 && (len(name) < len("pt-BR") || len(name) > longest || name[2] != '-' && name[2] != '_') {
		return false
	}
	_, err := language.Parse(name)
	return err == nil
}

func normal(tag string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"))
}

// closeness is 2 for the same tag, 1 for the same language and 0 otherwise.
func closeness(a, b string) int {
	a, b = normal(a), normal(b)
	baseA, _, _ := strings.Cut(a, "-")
	baseB, _, _ := strings.Cut(b, "-")
	switch {
	case a == "" || baseA != baseB:
		return 0
	case a == b:
		return 2
	}
	return 1
}

// SameLanguage reports whether two tags name one language, whatever the region.
func SameLanguage(a, b string) bool { return closeness(a, b) > 0 }

// declared counts the pages that say they are in the given language, and those that name another.
func (s *site) declared(pages []int, lang string) (agree, differ int) {
	for _, page := range pages {
		if own := s.pages[page].Lang; SameLanguage(own, lang) {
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
	english := slices.ContainsFunc(f.editions, func(e *edition) bool { return SameLanguage(e.name, "en") })
	var found []*edition
	for _, e := range f.editions {
		agree, differ := s.declared(e.pages, e.name)
		switch {
		case agree > differ: // even where the addresses are translated too
		case !slices.Contains(widespread, normal(e.name)[:2]):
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
	if agree, _ := s.declared(f.unmarked, s.choice.Lang); plain && agree > 0 && winner != nil && closeness(winner.name, s.choice.Lang) < 2 {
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

func closest(editions []*edition, lang string) *edition {
	best := slices.MaxFunc(editions, func(a, b *edition) int { return closeness(a.name, lang) - closeness(b.name, lang) })
	if !SameLanguage(best.name, lang) {
		return nil
	}
	return best
}

// dropOtherLanguages applies a wanted language to pages whose address does not
// tell, provided that the site has that language at all.
func (s *site) dropOtherLanguages() {
	if !slices.ContainsFunc(s.pages, func(p Page) bool { return SameLanguage(p.Lang, s.choice.Lang) }) {
		return
	}
	for i, page := range s.pages {
		if page.Lang != "" && !SameLanguage(page.Lang, s.choice.Lang) {
			s.reasons[i] = stream.ReasonLanguage
		}
	}
}
