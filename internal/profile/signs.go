package profile

import (
	"cmp"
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
	Elements  []string // CSS selectors, for a page whose head says nothing

	// Path is a [File.Path] that shows whose site it is, where no HTML is at hand.
	Path string
}

// Recognise returns the profile of the generator that wrote a page, or [None].
// What the page declares counts first, then the rest of its head, then its markup.
func Recognise(head *page.Head, doc *html.Node) *Profile {
	found := recogniseHead(head)
	if found == None {
		found = firstSign(doc, markupSigns()[""])
	}
	if found == nil {
		return None
	}
	return cmp.Or(firstSign(doc, markupSigns()[found.Name]), found)
}

func recogniseHead(head *page.Head) *Profile {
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
	return None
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

// markupSigns indexes the signs that are in a page's body, under the name of each profile's base, and all under "".
var markupSigns = sync.OnceValue(func() map[string]*index[*Profile] {
	signs := map[string]*index[*Profile]{"": {}}
	for _, p := range all {
		if signs[p.Base] == nil {
			signs[p.Base] = &index[*Profile]{}
		}
		for _, selector := range p.Signs.Elements {
			signs[""].add(selector, p)
			if p.Base != "" {
				signs[p.Base].add(selector, p)
			}
		}
	}
	return signs
})

// firstSign returns the profile whose sign comes first in the page, or nil.
func firstSign(doc *html.Node, signs *index[*Profile]) *Profile {
	if signs == nil {
		return nil
	}
	var found []*Profile
	for n := range doc.Descendants() {
		if found = signs.appendMatches(found, n); len(found) > 0 {
			return found[0]
		}
	}
	return nil
}

// RecogniseAllPaths returns the profiles of the generators that name their files as
// some of these are named. It is for records with no generator field, such as those
// of Markdown pages. Paths are written as for [Profile.FileAt].
func RecogniseAllPaths(paths []string) []*Profile {
	return slices.DeleteFunc(slices.Clone(all), func(p *Profile) bool {
		return p.Signs.Path == "" || !slices.ContainsFunc(paths, compilePath(p.Signs.Path).MatchString)
	})
}
