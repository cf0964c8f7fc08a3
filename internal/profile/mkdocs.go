package profile

// MkDocs, and its theme Material.
func init() {
	register(&Profile{
		Name: "mkdocs",
		Signs: Signs{
			Generator: []string{"mkdocs", "zensical"},
			Elements:  []string{".md-typeset", ".tabbed-labels", ".arithmatex"},
		},
		Markup: Markup{
			TabLabels: {".tabbed-labels"},
			TabPanel:  {".tabbed-block"},
			Math:      {".arithmatex"},
		},
		PageLists: []PageList{{Path: "search/search_index.json"}},
	})
}
