package group

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llmspipe/llmspipe/internal/edition"
	"github.com/llmspipe/llmspipe/internal/plaintext"
	"github.com/llmspipe/llmspipe/internal/prose"
)

var extensions = []string{".html", ".htm", ".xhtml", ".shtml", ".php", ".asp", ".aspx", ".jsp", ".md", ".mdx", ".txt"}

// maxParts is how many segments of a path are told apart.
const maxParts = 24

// parts returns the segments of the page's path, so spelled that /a/b/, /a/b.html
// and /a/b/index.html are all a, b.
func (p *page) parts() []string {
	name := p.path
	if extension := path.Ext(name); slices.Contains(extensions, strings.ToLower(extension)) {
		name = strings.TrimSuffix(name, extension)
	}
	parts := slices.DeleteFunc(strings.SplitN(name, "/", maxParts), func(part string) bool { return part == "" })
	if last := len(parts) - 1; last >= 0 && isIndexName(parts[last]) {
		return parts[:last]
	}
	return parts
}

func isIndexName(name string) bool {
	lang, ok := strings.CutPrefix(name, "index.")
	return name == "index" || name == "README" || ok && edition.IsLanguage(lang)
}

// A folder is a path that has pages beneath it.
type folder struct {
	name    string
	parent  *folder
	folders map[string]*folder
	index   *page // the page at its own address
	pages   int   // directly in it, the home page aside
	total   int   // in it and beneath it
	title   string
}

// folders is the tree of the pages' paths.
type folders struct {
	of   map[*page]*folder // for an index page, its own folder
	base *folder           // the deepest one that holds all of the site
	name string            // the site's

	doxygen bool
}

func (s *site) foldersOf(pages []*page) folders {
	root := &folder{}
	tree := folders{of: make(map[*page]*folder, len(pages)), base: root, name: s.name, doxygen: isDoxygen(s.pages)}
	for _, p := range pages {
		at, parts := root, p.parts()
		for _, name := range parts[:max(len(parts)-1, 0)] {
			at = at.enter(name)
			at.total++
		}
		tree.of[p] = at
	}
	for _, p := range pages {
		at, parts := tree.of[p], p.parts()
		if len(parts) > 0 && at.folders[parts[len(parts)-1]] != nil {
			at = at.folders[parts[len(parts)-1]]
			tree.of[p], at.index = at, cmp.Or(at.index, p)
		} else if p != s.home {
			at.pages++
		}
	}
	for next := root.passage(); next != nil; next = next.passage() {
		tree.base = next
	}
	return tree
}

func (f *folder) enter(name string) *folder {
	if f.folders == nil {
		f.folders = map[string]*folder{}
	}
	if f.folders[name] == nil {
		f.folders[name] = &folder{name: name, parent: f}
	}
	return f.folders[name]
}

// A folder that has over fewBeside times the pages beside it is the whole site.
const fewBeside = 20

// passage returns the only folder in f, if it tells no pages apart.
func (f *folder) passage() *folder {
	if len(f.folders) != 1 {
		return nil
	}
	for _, only := range f.folders {
		if only.isEdition() || f.pages*fewBeside < only.total && len(only.folders) > 0 && !only.holdsOnlyDates() {
			return only
		}
	}
	return nil
}

func (f *folder) isEdition() bool {
	return edition.IsVersion(f.name) || edition.IsLanguage(f.name) && (f.name == "en" || f.parent.pages == 0)
}

var year = regexp.MustCompile(`^(?:19|20)\d\d$`)

func (f *folder) holdsOnlyDates() bool {
	for name := range f.folders {
		if !year.MatchString(name) && !year.MatchString(f.name) {
			return false
		}
	}
	return true
}

// chain returns the folders from the base, which is left out, down to the page.
func (t folders) chain(p *page) []*folder {
	var chain []*folder
	for f := t.of[p]; f != t.base; f = f.parent {
		if f == nil {
			return nil
		}
		if !f.isEdition() || len(f.parent.folders) > 1 {
			chain = append(chain, f)
		}
	}
	slices.Reverse(chain)
	return chain
}

// sectionOf returns the folder that names a page's section, or nil. Where all
// of the site is in /docs/, that still names the pages directly in it.
func (t folders) sectionOf(p *page) *folder {
	if chain := t.chain(p); len(chain) > 0 {
		return chain[0]
	}
	for f := t.of[p]; f != nil && f.parent != nil; f = f.parent {
		if !f.isEdition() {
			return f
		}
	}
	return nil
}

// clearNames need no index page to explain them.
var clearNames = []string{"docs", "blog", "api", "news", "posts", "products", "guides", "tutorials", "examples"}

// maxTitleWords is the length of the longest title that names a folder. A longer one is a headline.
const maxTitleWords = 5

// titleOf names a folder by its index page, where that reads better than its own name.
func (t folders) titleOf(f *folder) string {
	if f.title != "" {
		return f.title
	}
	f.title = humanize(f.name)
	if f.index == nil {
		return f.title
	}
	title, name := prose.Unnumbered(f.index.title), plaintext.Letters(f.name)
	switch words := strings.Fields(strings.ToLower(title)); {
	case len(words) == 0 || len(words) > maxTitleWords || plainTitle.MatchString(title) || title == t.name:
	case words[0] == "welcome" || strings.HasPrefix(title, "Index of") || strings.ContainsAny(title, "?!"):
	case plaintext.Letters(title) == name+"s": // Hugo's plural of the folder's name
	case f.index.lang != "" && !edition.SameLanguage(f.index.lang, "en") && name != "docs" && name != "api", // English on a site that is not
		!slices.Contains(clearNames, name) || slices.Contains(words, name) && !slices.ContainsFunc(words, plainTitle.MatchString):
		f.title = title
	}
	return f.title
}

// spellings are the words that a capital letter alone does not mend.
var spellings = map[string]string{"faqs": "FAQs", "apis": "APIs", "sdks": "SDKs", "howto": "How-to", "howtos": "How-tos", "ios": "iOS"}

var acronyms = []string{
	"api", "faq", "cli", "sdk", "ui", "ux", "ai", "sql", "http", "css", "html", "json", "xml", "rest", "rfc", "ssl", "tls",
	"aws", "gpu", "js", "php", "seo", "ci", "c", "it", "hr",
}

var sortKey = regexp.MustCompile(`^\d{1,2}[-_.](\pL)`)

// humanize makes words of a path's segment: "getting-started" is "Getting started".
func humanize(segment string) string {
	if edition.IsVersion(segment) && segment != "stable" && segment != "latest" {
		return segment
	}
	words := strings.FieldsFunc(plaintext.Line(sortKey.ReplaceAllString(segment, "$1")), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, word := range words {
		if slices.Contains(acronyms, word) {
			word = strings.ToUpper(word)
		} else if spelled := spellings[word]; spelled != "" {
			word = spelled
		} else if i == 0 {
			word = capitalize(word)
		}
		words[i] = word
	}
	return cmp.Or(strings.Join(words, " "), plaintext.Line(segment))
}

func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToTitle(first)) + text[size:]
}
