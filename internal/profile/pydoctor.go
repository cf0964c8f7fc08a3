package profile

func init() {
	register(&Profile{
		Name:  "pydoctor",
		Signs: Signs{Generator: []string{"pydoctor"}},
		Markup: Markup{
			Title: {".page-header > h1"},
			Remove: {
				"a.sourceLink", "a.headerLink", "#showPrivate", ".categoryHeader",
				`p:haschild(a[href^="classIndex.html#"])`,
			},
			Text:       {".docstring", ".moduleDocstring", ".extrasDocstring"},
			Label:      {"td.fieldName"},
			Signature:  {".functionHeader"},
			InlineCode: {"span.fieldArg"},
			Layout:     {"table.fieldTable", "table.children"},
			Type:       {"td.fieldArgContainer + td.fieldArgDesc"},
		},
		Definitions: []Definition{
			{At: ".page-header > h1", IsSubject: true, Name: `^(\S+)$`},
			{At: "#childList > div", Within: ".functionHeader .py-defname", Name: wholeText, Joiner: "."},
		},
		Files: []File{{Path: `(?:(?:class|module|name)Index|undoccedSummary|all-documents)$`, Kind: IndexPage}},
	})
}
