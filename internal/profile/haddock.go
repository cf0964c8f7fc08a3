package profile

func init() {
	register(&Profile{
		Name: "haddock",
		Signs: Signs{
			Assets:   []string{"haddock-bundle", "haddock-util.js"},
			Elements: []string{"#module-header > p.caption"},
		},
		Markup: Markup{
			Content: {"#content"},
			Title:   {"#module-header > p.caption"},
			Remove: {
				".src a.link", ".src a.selflink", "#synopsis", "#table-of-contents", "#package-header", "#footer",
				".hide-when-js-enabled", "#description > p.caption",
				".instances td > details", // the class's methods again, for each instance
			},
			Text:          {"#description", "div.doc", "#module-header"},
			Label:         {".subs > p.caption"},
			Signature:     {"p.src", "td.src", "dfn.src"},
			Badge:         {".src .fixity"},
			Layout:        {".subs table", "table.info"},
			ContentsPage:  {"#module-list"},
			GeneratedPage: {"#index", "#alphabet"},
			Tooltip:       {"a[title]"},
		},
		Definitions: []Definition{
			{At: "#module-header > p.caption", IsSubject: true, Name: wholeText},
			{At: "a.def", Name: `^\(?([^\s()]+)`, Joiner: "."},
		},
		Files: []File{{Path: `doc-index(?:-\w+)?$`, Kind: IndexPage}, {Path: `src`, Kind: SideView}},
	})
}
