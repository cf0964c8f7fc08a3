package mdsource

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/llmspipe/llmspipe/internal/profile"
)

// A project is what lies around a folder of sources. Its paths are absolute.
type project struct {
	dialect    *profile.Dialect // it has no name if no generator was recognised
	top        string           // the folder of the generator's configuration
	content    string           // the folder of the generator's pages
	repository string           // no file outside it is read
	settings   Fields

	nav             *yaml.Node       // MkDocs's
	unselected      []string         // lines as in .gitignore, for what Docusaurus's "include" does not match
	ignoredPatterns []*regexp.Regexp // Hugo's
	defaults        []frontDefault   // Jekyll's; a later one overrules an earlier one
	cascades        []cascade        // Hugo's; an earlier one overrules a later one
	languageFolders []languageFolder // Hugo's
}

// deepestContent is how far below its configuration a folder may lie, as src/content/docs/en does.
const deepestContent = 4

// findProject takes the nearest configuration whose pages lie in the folder or around it.
func (f *Folder) findProject() error {
	plain := project{dialect: &profile.Dialect{}, top: f.Dir, content: f.Dir, repository: repositoryOf(f.Dir)}
	tops := []string{f.Dir}
	for top := f.Dir; len(tops) <= deepestContent && top != plain.repository; {
		top = filepath.Dir(top)
		tops = append(tops, top)
	}
	for _, top := range append(tops, filepath.Join(f.Dir, "docs")) {
		for _, dialect := range profile.Dialects {
			configs := filesIn(top, dialect.Config)
			if len(configs) == 0 {
				continue
			}
			f.project = project{dialect: dialect, top: top, repository: cmp.Or(plain.repository, top), settings: Fields{}}
			var err error
			for _, config := range append(filesIn(top, dialect.Overrides), configs...) {
				err = cmp.Or(err, f.readConfig(config, 0))
			}
			f.languageFolders = languageFoldersIn(f.settings)
			f.content = filepath.Join(top, cmp.Or(f.settings.Get(dialect.ContentKey), dialect.Content))
			overlaps := beneath(f.content, f.Dir) != "" || beneath(f.Dir, f.content) != ""
			if _, absent := os.Stat(f.content); absent == nil && overlaps {
				return err
			}
		}
	}
	f.project, f.repository = plain, cmp.Or(plain.repository, f.Dir)
	return nil
}

// IsProject reports whether a folder holds a generator's configuration, and the folder of pages that goes with it.
func IsProject(dir string) bool {
	return slices.ContainsFunc(profile.Dialects, func(dialect *profile.Dialect) bool {
		_, absent := os.Stat(filepath.Join(dir, dialect.Content))
		return absent == nil && len(filesIn(dir, dialect.Config)) > 0
	})
}

// repositoryOf returns "" for a folder that is in none.
func repositoryOf(dir string) string {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return dir
	} else if dir == filepath.Dir(dir) {
		return ""
	}
	return repositoryOf(filepath.Dir(dir))
}

func filesIn(dir string, globs []string) (files []string) {
	for _, glob := range globs {
		names, _ := doublestar.Glob(os.DirFS(dir), glob, doublestar.WithFilesOnly()) // the globs are valid
		for _, name := range names {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

// beneath returns the path from a folder to a file, with slashes, or "" if the file lies outside it.
func beneath(dir, file string) string {
	if name, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return ""
}

// read returns the text of a file of the repository. Git's own files may hold a token.
func (f *Folder) read(file string) (string, error) {
	name := beneath(f.repository, file)
	if name == "" || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
		return "", fs.ErrNotExist
	}
	return f.Read(f.repository, name)
}

func isScript(file string) bool {
	return slices.Contains([]string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".mts", ".tsx"}, filepath.Ext(file))
}

// readConfig adds what a file says to the settings. A key that they have already keeps its value.
func (f *Folder) readConfig(file string, depth int) error {
	const deepestInheritance = 10
	text, err := f.Read(filepath.Split(file))
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	var own Fields
	if isScript(file) {
		own = f.readScriptConfig(file, text)
	} else if config := parseData(text); config.Kind == yaml.MappingNode {
		config = underRootKey(file, cmp.Or(field(config, f.dialect.Table), config))
		own = fieldsOf(config, len(text))
		f.nav = cmp.Or(f.nav, field(config, f.dialect.NavKey))
		f.cascades = append(f.cascades, cascadesIn(config, len(text))...)
		if list := field(config, "defaults"); list != nil {
			_ = list.Decode(&f.defaults) // another generator may mean something else by the key
			slices.SortStableFunc(f.defaults, byPrecedence)
		}
	} else {
		own = readFields(text)
		f.Warn.Send("", "%s is not well-formed, so some of it may not have been read", file)
	}
	for _, key := range f.dialect.RegexpKeys {
		for _, written := range own[key] {
			if pattern, err := regexp.Compile(written); err == nil {
				f.ignoredPatterns = append(f.ignoredPatterns, pattern)
			} else {
				f.Warn.Send("", "a pattern of %s leaves nothing out: %v", key, err)
			}
		}
	}
	f.settings.inherit(own)
	if parent := own.Get("inherit"); parent != "" && depth < deepestInheritance {
		return f.readConfig(filepath.Join(filepath.Dir(file), parent), depth+1)
	}
	return nil
}

// readScriptConfig returns what a script exports. The keys that withhold pages count wherever they stand in it,
// since the export may be put together in a way that only running the script would show.
func (f *Folder) readScriptConfig(file, text string) Fields {
	s := readScript(text)
	fields := fieldsOf(cmp.Or(s.named(exported), s.named(stemOf(file))), len(text)) // shared.ts has a constant "shared"
	for _, key := range slices.Concat(f.dialect.IgnoreKeys, f.dialect.ExcludeKeys) {
		for _, value := range s.valuesOf(key) {
			if value == nil {
				f.Warn.Send("name those pages with --exclude", "%s computes its %s, so no page is left out by that", file, key)
			}
			fields[strings.ToLower(key)] = append(fields[strings.ToLower(key)], textsOf(value)...)
		}
	}
	f.readInclusions(s, filepath.Dir(file))
	return fields
}

func stemOf(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// readInclusions reads the options of Docusaurus's plugins, each of which may publish only some files of its folder.
func (f *Folder) readInclusions(s *script, top string) {
	note := func(options *yaml.Node, usualPath string) {
		dir := beneath(f.repository, filepath.Join(top, cmp.Or(textOf(field(options, "path")), usualPath)))
		if globs := textsOf(field(options, f.dialect.IncludeKey)); len(globs) > 0 && dir != "" {
			f.unselected = slices.Insert(f.unselected, 0, "/"+dir+"/**")
			for _, glob := range globs {
				line := "!/" + dir + "/" + glob
				if excluded, ok := strings.CutPrefix(glob, "!"); ok {
					line = "/" + dir + "/" + excluded
				}
				f.unselected = append(f.unselected, line)
			}
		}
	}
	for _, preset := range []string{"docs", "blog"} {
		for _, options := range s.valuesOf(preset) {
			note(options, preset)
		}
	}
	for _, plugins := range slices.DeleteFunc(s.valuesOf("plugins"), func(n *yaml.Node) bool { return n == nil }) {
		for _, plugin := range plugins.Content { // its name, and its options
			if len(plugin.Content) == 2 && strings.HasSuffix(plugin.Content[0].Value, "content-docs") {
				note(plugin.Content[1], "docs")
			}
		}
	}
}

// ignoreLines returns the lines, as in .gitignore, for the files that the generator does not publish.
func (p *project) ignoreLines() []string {
	lines := append([]string{"_[!_]*", "!_posts/"}, p.dialect.Ignored...)
	for key := range p.settings { // Jekyll publishes a collection only if it is told to
		name, isOutput := strings.CutSuffix(strings.TrimPrefix(key, "collections."), ".output")
		if isOutput && isOneOf(p.settings.Get(key), yes) {
			lines = append(lines, "!_"+name+"/")
		}
	}
	lines = append(lines, "_drafts/")
	for _, key := range p.dialect.IgnoreKeys {
		for line := range strings.Lines(strings.Join(p.settings[key], "\n")) {
			if line, _, _ = strings.Cut(" "+line, " #"); strings.TrimSpace(line) != "" {
				lines = append(lines, strings.TrimSpace(line))
			}
		}
	}
	for _, key := range p.dialect.ExcludeKeys {
		for _, glob := range p.settings[strings.ToLower(key)] {
			lines = append(lines, "/"+glob)
		}
	}
	return lines
}
