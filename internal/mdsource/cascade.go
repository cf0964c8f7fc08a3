package mdsource

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/llmspipe/llmspipe/internal/address"
)

// A cascade is front matter that Hugo passes down, from a page or from the configuration.
// Its "target" says to which pages.

// readCascade passes the cascade in a page's front matter down to all of the page's folder.
//
// Hugo applies one only to the pages that match its target, if it has one, and only to those in its own language.
// Since that is not worked out here, such a cascade can withhold pages, but never overrules a "draft" from above.
func (f *Folder) readCascade(page *Page) {
	cascade, isForAll := Fields{}, path.Base(page.File) == "_index.md"
	for key, values := range page.front {
		if key, ok := strings.CutPrefix(key, "cascade."); ok {
			cascade[key] = values
			isForAll = isForAll && !strings.HasPrefix(strings.TrimPrefix(key, "_"), "target.")
		}
	}
	folder := f.subfolders[path.Dir(page.File)]
	if isForAll {
		folder.inherit(cascade)
	}
	for key, values := range cascade {
		for _, value := range values {
			if why, _ := whyWithheld(Fields{key: {value}}, f.Now); why != "" {
				folder[key] = []string{value}
			}
		}
	}
}

// A configuredCascade is one in the configuration.
type configuredCascade struct {
	fields  Fields
	targets map[string]*regexp.Regexp // by the key under "target"; one that is missing or malformed matches every page
}

func newConfiguredCascade(fields Fields) configuredCascade {
	c := configuredCascade{fields, map[string]*regexp.Regexp{}}
	for key := range (target{}).values() {
		globs := slices.Concat(fields["target."+key], fields["_target."+key])
		if pattern, err := compileHugoGlobs(globs); len(globs) > 0 && err == nil {
			c.targets[key] = pattern
		}
	}
	return c
}

// cascadesIn returns those of a configuration, its languages' first. Size is that of its text.
func cascadesIn(config *yaml.Node, size int) (cascades []configuredCascade) {
	if languages := field(config, "languages"); languages != nil && languages.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(languages.Content, 2) {
			for _, cascade := range cascadeEntries(field(pair[1], "cascade"), size) {
				cascade["target.lang"] = []string{pair[0].Value}
				cascades = append(cascades, newConfiguredCascade(cascade))
			}
		}
	}
	for _, cascade := range cascadeEntries(field(config, "cascade"), size) {
		cascades = append(cascades, newConfiguredCascade(cascade))
	}
	return cascades
}

// cascadeEntries takes one cascade, a list of them, or nil.
func cascadeEntries(node *yaml.Node, size int) (cascades []Fields) {
	if node == nil {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []Fields{fieldsOf(node, size)}
	}
	for _, entry := range node.Content {
		cascades = append(cascades, fieldsOf(entry, size))
	}
	return cascades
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

// cascadedTo returns what the configuration's cascades give a page. Of each key, the first value counts.
func (f *Folder) cascadedTo(page *Page) Fields {
	if len(f.cascades) == 0 {
		return nil
	}
	given, target := Fields{}, f.targetOf(page)
	for _, cascade := range f.cascades {
		if cascade.appliesTo(target) {
			given.inherit(cascade.fields)
		}
	}
	return given
}

// A target is what a cascade can choose a page by.
type target struct{ path, kind, lang string }

// targetOf gives the path /blog/post to blog/post.md, blog/post.de.md and de/blog/post/index.md alike.
func (f *Folder) targetOf(page *Page) target {
	file := filepath.Join(f.Dir, page.File)
	t := target{kind: "page", lang: cmp.Or(f.settings.Get("defaultcontentlanguage"), "en")}
	inContent := beneath(filepath.Join(f.top, cmp.Or(f.settings.Get("contentdir"), "content")), file)
	for _, folder := range f.languageFolders() {
		if name := beneath(filepath.Join(f.top, folder.dir), file); name != "" {
			t.lang, inContent = folder.lang, name
		}
	}
	name := stemOf(file)
	if ending := path.Ext(name); ending != "" && address.IsLanguage(ending[1:]) {
		name, t.lang = strings.TrimSuffix(name, ending), ending[1:]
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
	return t
}

// A languageFolder holds one language's content.
type languageFolder struct{ lang, dir string }

// languageFolders returns each language's contentDir, and the mounted folders that are named for a language.
func (f *Folder) languageFolders() (folders []languageFolder) {
	for _, key := range slices.Sorted(maps.Keys(f.settings)) {
		if lang, isDir := strings.CutSuffix(strings.TrimPrefix(key, "languages."), ".contentdir"); isDir {
			folders = append(folders, languageFolder{lang, f.settings.Get(key)})
		}
	}
	for _, dir := range f.settings["module.mounts.source"] {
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

func (c configuredCascade) appliesTo(t target) bool {
	values := t.values()
	for key, pattern := range c.targets {
		if !pattern.MatchString(values[key]) {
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
