package sitemap

import (
	"encoding/json"
	"fmt"
	"strings"
)

// parseGroupedIndex reads a search index of the form [{"documents": [{"u": PATH}]}].
// The first group holds the pages.
func parseGroupedIndex(data []byte) (List, error) {
	var groups []struct{ Documents []struct{ U string } }
	err := json.Unmarshal(data, &groups)
	var links []string
	if len(groups) > 0 {
		for _, document := range groups[0].Documents {
			links = append(links, relativeTo("./", document.U))
		}
	}
	list, err := searchIndexList(links, err)
	list.sitePaths = !list.isEmpty()
	return list, err
}

// parseFlatIndex reads a search index of the form {"docs": [{"location": PATH}]}.
// It lies one folder beneath the one that its paths start from.
func parseFlatIndex(data []byte) (List, error) {
	var index struct{ Docs []struct{ Location string } }
	err := json.Unmarshal(data, &index)
	var links []string
	for _, doc := range index.Docs {
		links = append(links, relativeTo("../", doc.Location))
	}
	return searchIndexList(links, err)
}

// searchIndexList lists each page once, though an index has an entry for each of its headings.
func searchIndexList(links []string, damage error) (List, error) {
	switch {
	case len(links) == 0 && damage != nil:
		return List{}, fmt.Errorf("%w: %w", errNotAList, damage)
	case len(links) == 0:
		return List{}, errNotAList
	}
	var list List
	seen := map[string]bool{}
	for _, link := range links {
		if page, _, _ := strings.Cut(link, "#"); !seen[page] {
			seen[page] = true
			list.Pages = append(list.Pages, Entry{URL: page})
		}
	}
	return list, damage
}
