package mdsource

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/llmspipe/llmspipe/internal/address"
)

// A cascade is front matter that Hugo passes down, from a page or from the configuration.
// Its "target" says to which pages.
type cascade struct {
	fields  Fields
	targets map[string]*regexp.Regexp // by the key under "target"; one that is missing or malformed matches every page
}

// cascadesOf takes the value of a "cascade" key: one cascade, a list of them, or nil. Size is that of its text.
// If lang is not empty, they are only for the pages in that language.
func cascadesOf(node *yaml.Node, size int, lang string) (cascades []cascade) {
	if node == nil {
		return nil
	}
	entries := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		entries = node.Content
	}
	for _, entry := range entries {
		c := cascade{fieldsOf(entry, size), map[string]*regexp.Regexp{}}
		if lang != "" {
			c.fields["target.lang"] = []string{lang}
		}
		for key := range (target{}).values() {
			globs := slices.Concat(c.fields["target."+key], c.fields["_target."+key])
			if pattern, err := compileHugoGlobs(globs); len(globs) > 0 && err == nil {
				c.targets[key] = pattern
			}
		}
		cascades = append(cascades, c)
	}
	return cascades
}

// cascadesIn returns those of a configuration, its languages' first. Size is that of its text.
func cascadesIn(config *yaml.Node, size int) (cascades []cascade) {
	if languages := field(config, "languages"); languages != nil && languages.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(languages.Content, 2) {
			cascades = append(cascades, cascadesOf(field(pair[1], "cascade"), size, pair[0].Value)...)
		}
	}
	return append(cascades, cascadesOf(field(config, "cascade"), size, "")...)
}

// readCascades notes those in a page's front matter. A section's are for its folder, and another page's for itself.
// If the front matter is not well-formed, their targets are not known, and so they are for every page.
func (f *Folder) readCascades(page *Page, frontMatter string) {
	merged := cascade{fields: Fields{}}
	for key, values := range page.front {
		if key, ok := strings.CutPrefix(key, "cascade."); ok {
			merged.fields[key] = values
		}
	}
	if len(merged.fields) == 0 {
		return
	}
	own, scope := f.targetOf(page), page.File
	if own.kind != "page" {
		scope = path.Dir(page.File)
	}
	cascades := cascadesOf(field(parseData(frontMatter), "cascade", "Cascade"), len(frontMatter), own.lang)
	if cascades == nil {
		cascades = []cascade{merged}
	}
	f.pageCascades[scope] = append(f.pageCascades[scope], cascades...)
}

// underRootKey returns a file of Hugo's config folder as it would stand in hugo.toml.
// Such a file may leave out the key that it is named for.
func underRootKey(file string, config *yaml.Node) *yaml.Node {
	key := stemOf(file)
	if field(config, key) != nil || key != "cascade" && key != "languages" {
		return config
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: key}, config}}
}

// cascadedTo returns what some cascades give a page. Of each key, the first value counts.
func (f *Folder) cascadedTo(page *Page, cascades []cascade) Fields {
	if len(cascades) == 0 {
		return nil
	}
	given, target := Fields{}, f.targetOf(page)
	for _, cascade := range cascades {
		if cascade.appliesTo(target, f.Now) {
			given.inherit(cascade.fields)
		}
	}
	return given
}

// A target is what a cascade can choose a page by. Its path or its language is "" if that is not known.
type target struct{ path, kind, lang string }

// targetOf gives the path /blog/post to blog/post.md, blog/post.de.md and de/blog/post/index.md alike.
func (f *Folder) targetOf(page *Page) target {
	file := filepath.Join(f.Dir, page.File)
	t := target{kind: "page", lang: cmp.Or(f.settings.Get("defaultcontentlanguage"), "en")}
	inContent := beneath(filepath.Join(f.top, cmp.Or(f.settings.Get("contentdir"), "content")), file)
	for _, folder := range f.languageFolders {
		if name := beneath(filepath.Join(f.top, folder.dir), file); name != "" {
			t.lang, inContent = folder.lang, name
		}
	}
	name := stemOf(file)
	if ending := path.Ext(name); ending != "" && address.IsLanguage(ending[1:]) {
		name, t.lang = strings.TrimSuffix(name, ending), ending[1:]
		if name != "_index" && !f.hasLanguage(t.lang) { // setup.it.md may as well be a name with a dot
			t.lang = ""
		}
	}
	t.path = path.Join("/", path.Dir(inContent), name)
	if name == "index" || name == "_index" {
		t.path = path.Dir(t.path)
	}
	if name == "_index" && t.path == "/" {
		t.kind = "home"
	} else if name == "_index" {
		t.kind = "section"
	}
	if inContent == "" {
		t.path = ""
	}
	return t
}

// hasLanguage reports whether the configuration declares a language.
func (f *Folder) hasLanguage(lang string) bool {
	prefix := "languages." + strings.ToLower(lang) + "."
	for key := range f.settings {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}

// A languageFolder holds one language's content.
type languageFolder struct{ lang, dir string }

// languageFoldersIn returns each language's contentDir, and the mounted folders that are named for a language.
func languageFoldersIn(settings Fields) (folders []languageFolder) {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if lang, isDir := strings.CutSuffix(strings.TrimPrefix(key, "languages."), ".contentdir"); isDir {
			folders = append(folders, languageFolder{lang, settings.Get(key)})
		}
	}
	for _, dir := range settings["module.mounts.source"] {
		if address.IsLanguage(path.Base(dir)) {
			folders = append(folders, languageFolder{path.Base(dir), dir})
		}
	}
	return folders
}

// values returns what each key under "target" is matched with.
func (t target) values() map[string]string {
	return map[string]string{
		"path": t.path, "kind": t.kind, "environment": "production", "lang": t.lang, "sites.matrix.languages": t.lang,
	}
}

// appliesTo errs on the safe side with a value that is not known: the cascade applies if it withholds the page.
func (c cascade) appliesTo(t target, now time.Time) bool {
	values := t.values()
	for key, pattern := range c.targets {
		isMatch := pattern.MatchString(values[key])
		if values[key] == "" {
			why, _ := whyWithheld(c.fields, now)
			isMatch = why != ""
		}
		if !isMatch {
			return false
		}
	}
	return true
}

// hugoGlobSigns turns a quoted glob into a regular expression. Before Hugo 0.123, a page's path had its ending.
var hugoGlobSigns = strings.NewReplacer(
	`\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`,
	`\{`, `(?:`, `,`, `|`, `\}`, `)`,
	`\[!`, `[^`, `\[`, `[`, `\]`, `]`,
	`\.md`, ``,
)

// compileHugoGlobs returns a pattern for any of them. It lets ** stand for any characters, slashes too.
func compileHugoGlobs(globs []string) (*regexp.Regexp, error) {
	return regexp.Compile(`(?i)^(?:` + hugoGlobSigns.Replace(regexp.QuoteMeta(strings.Join(globs, ","))) + `)$`)
}
