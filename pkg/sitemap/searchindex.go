package sitemap

import (
	"encoding/json"
	"fmt"
	"strings"
)

// parseSearchIndex reads the search index of Docusaurus, an array of groups
// whose first holds the pages, or that of MkDocs, which lies in search/ and has
// an entry for each heading too.
func parseSearchIndex(data []byte) (List, error) {
	var docusaurus []struct {
		Documents []struct{ U string }
	}
	var mkdocs struct {
		Docs []struct{ Location string }
	}
	var list List
	var err error
	seen := map[string]bool{}
	add := func(location string) {
		if location, _, _ = strings.Cut(location, "#"); !seen[location] {
			seen[location] = true
			list.Pages = append(list.Pages, Entry{URL: location})
		}
	}
	if data[0] == '{' {
		err = json.Unmarshal(data, &mkdocs)
		for _, doc := range mkdocs.Docs {
			location := inFolder(doc.Location)
			if strings.HasPrefix(location, "./") {
				location = "." + location // one folder up
			}
			add(location)
		}
	} else if err = json.Unmarshal(data, &docusaurus); len(docusaurus) > 0 {
		list.sitePaths = true
		for _, document := range docusaurus[0].Documents {
			add(inFolder(document.U))
		}
	}
	switch {
	case list.isEmpty() && err != nil:
		return List{}, fmt.Errorf("%w: %w", errNotAList, err)
	case list.isEmpty():
		return List{}, errNotAList
	}
	return list, err
}
