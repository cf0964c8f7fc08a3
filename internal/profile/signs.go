package profile

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/llmspipe/llmspipe/internal/page"
)

// Signs are what shows that a generator wrote a page. Any one is enough, so each
// must be the generator's alone.
type Signs struct {
	Generator []string // how <meta name="generator"> starts, in lower case
	Assets    []string // part of the address of a script or a style sheet
	Comments  []string // part of a comment in or before the head
	Classes   []string // whole class names, for a page whose head says nothing

	// Path is a [File.Path] that shows whose site it is, where no HTML is at hand.
	Path string
}

// Recognise returns the profile of the generator that wrote a page, or [None].
// What the page declares counts first, then the rest of its head, then its markup.
func Recognise(head *page.Head, doc *html.Node) *Profile {
	assets := slices.Concat(head.Scripts, head.StyleSheets)
	for _, isSign := range []func(*Profile) bool{
		func(p *Profile) bool { return anyPair(head.Generators, p.Signs.Generator, hasFoldedPrefix) },
		func(p *Profile) bool { return anyPair(assets, p.Signs.Assets, strings.Contains) },
		func(p *Profile) bool { return anyPair(head.Comments, p.Signs.Comments, strings.Contains) },
	} {
		if found := first(isSign); found != None {
			return found
		}
	}
	return recogniseClasses(doc)
}

func anyPair(texts, signs []string, matches func(text, sign string) bool) bool {
	for _, text := range texts {
		if slices.ContainsFunc(signs, func(sign string) bool { return matches(text, sign) }) {
			return true
		}
	}
	return false
}

func hasFoldedPrefix(text, prefix string) bool {
	return strings.HasPrefix(strings.ToLower(text), prefix)
}

var byClass = sync.OnceValue(func() map[string]*Profile {
	index := map[string]*Profile{}
	for _, p := range all {
		for _, class := range p.Signs.Classes {
			index[class] = p
		}
	}
	return index
})

func recogniseClasses(doc *html.Node) *Profile {
	index := byClass()
	for n := range doc.Descendants() {
		for class := range page.Classes(n) {
			if found := index[class]; found != nil {
				return found
			}
		}
	}
	return None
}

// RecogniseAllPaths returns the profiles of the generators that name their files as
// some of these are named. It is for records with no generator field, such as those
// of Markdown pages. Paths are written as for [Profile.FileAt].
func RecogniseAllPaths(paths []string) []*Profile {
	return slices.DeleteFunc(slices.Clone(all), func(p *Profile) bool {
		return p.Signs.Path == "" || !slices.ContainsFunc(paths, compilePath(p.Signs.Path).MatchString)
	})
}
