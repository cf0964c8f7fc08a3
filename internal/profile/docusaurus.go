package profile

func init() {
	register(&Profile{
		Name:      "docusaurus",
		Signs:     Signs{Generator: []string{"docusaurus"}, Elements: []string{".theme-doc-markdown"}},
		Markup:    Markup{Text: {"details.alert"}}, // it styles every <details> as an alert
		PageLists: []PageList{{Path: "search-index.json", Holds: "The title, URL and text of every page"}},
	})
}
