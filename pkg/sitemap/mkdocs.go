package sitemap

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/llmspipe/llmspipe/internal/address"
)

// mkdocsSettings is the part of mkdocs.yml that says how the pages are arranged.
type mkdocsSettings struct {
	Name        string    `yaml:"site_name"`
	Description string    `yaml:"site_description"`
	DocsDir     string    `yaml:"docs_dir"`
	Nav         yaml.Node `yaml:"nav"`
}

// mkdocsContents reads the nav of an mkdocs.yml that lies in the folder or beside it, and takes the site's name.
func (s *lister) mkdocsContents() []line {
	for _, dir := range []string{s.site.Folder, filepath.Dir(s.site.Folder)} {
		for _, name := range []string{"mkdocs.yml", "mkdocs.yaml"} {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				continue
			}
			var settings mkdocsSettings
			if err := yaml.Unmarshal(data, &settings); err != nil {
				s.opts.Warn.Send("", "the order of the pages is not taken from %s: %v", filepath.Join(dir, name), err)
				return nil
			}
			docs, err := filepath.Rel(s.site.Folder, filepath.Join(dir, cmp.Or(settings.DocsDir, "docs")))
			if err == nil && filepath.IsLocal(docs) {
				s.record.Home.SiteName, s.record.Home.Description = settings.Name, settings.Description
				return navLines(&settings.Nav, "", 0, s.site.Root.ResolveReference(&url.URL{Path: filepath.ToSlash(docs) + "/"}))
			}
		}
	}
	return nil
}

// navLines reads a file's name, a list of entries, or a mapping from a label to either.
func navLines(node *yaml.Node, label string, level int, base *url.URL) (lines []line) {
	switch node.Kind {
	case yaml.ScalarNode:
		if target, err := address.Resolve(base, node.Value); err == nil {
			lines = append(lines, line{label, address.Clean(target), level})
		}
	case yaml.SequenceNode:
		if label != "" {
			lines = append(lines, line{label: label, level: level})
		}
		for _, item := range node.Content {
			lines = append(lines, navLines(item, "", level+1, base)...)
		}
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			lines = append(lines, navLines(node.Content[i+1], node.Content[i].Value, level, base)...)
		}
	default:
	}
	return lines
}
