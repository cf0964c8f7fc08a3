package profile

func init() {
	register(&Profile{
		Name: "mediawiki",
		Signs: Signs{
			Generator: []string{"mediawiki"},
			Elements:  []string{".mediawiki", ".mw-parser-output", ".mw-editsection"},
		},
		Markup: Markup{
			Content: {"#mw-content-text"},
			Title:   {"#firstHeading"},
			Remove: {
				".mw-editsection", ".editsection", ".mw-cite-backlink", ".printfooter", ".catlinks", "#toc", ".navbox",
				".magnify", ".mw-indicators", "#mw-pages > h2", "#mw-subcategories > h2",
			},
			Text:          {".infobox", ".hatnote", ".thumb"},
			Notes:         {"ol.references"},
			Math:          {".mwe-math-element"},
			Category:      {"#mw-normal-catlinks li > a"},
			OutboundLink:  {"a[accesskey]"}, // n is the key of "My talk"
			GeneratedPage: {"body.ns-special", "body.action-history", "body.action-edit", "body.action-info"},
			ContentsPage:  {"body.ns-14"}, // a category
			Tooltip:       {"a[title]"},
		},
	})
}
