package profile

// MkDocs, its theme Material, and mkdocstrings, which adds an API reference.
func init() {
	register(&Profile{
		Name: "mkdocs",
		Signs: Signs{
			Generator: []string{"mkdocs", "zensical"},
			Assets:    []string{"_mkdocstrings.css"},
			Elements:  []string{".md-typeset", ".tabbed-labels", ".arithmatex", "#mkdocs_keyboard_modal"},
		},
		Markup: Markup{
			Remove: { // the source code
				"details.mkdocstrings-source", ".doc-contents > details.quote:has(.highlight)",
			},
			Text:      {".doc-object"},
			Label:     {"span.doc-section-title"},
			TabLabels: {".tabbed-labels"},
			TabPanel:  {".tabbed-block"},
			Math:      {".arithmatex"},
		},
		Definitions: append([]Definition{{At: ".doc-heading", InID: true, Name: wholeText}}, termsAndHeadings...),
		PageLists:   []PageList{{Path: "search/search_index.json"}},
	})
}
