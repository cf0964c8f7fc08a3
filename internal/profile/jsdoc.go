package profile

func init() {
	register(&Profile{
		Name:  "jsdoc",
		Signs: Signs{Assets: []string{"jsdoc-default.css"}, Elements: []string{"h4.name > span.type-signature"}},
		Markup: Markup{
			Content: {"#main"},
			Title:   {"h1.page-title"},
			Remove: {
				"body > footer",
				"header > h2:haschild(span.attribs)", // the constructor again
				".signature-attributes",              // "opt", which the table of parameters also says
			},
			Text:      {"#main header", ".class-description", ".description"},
			Signature: {"h4.name"},
			Layout:    {"ul.dummy"},
		},
		Definitions: []Definition{
			{At: "h1.page-title", IsSubject: true, Name: `^(?:Class|Interface|Namespace|Module|Mixin): (\S+)$`},
			{At: "h4.name", InID: true, Name: `^[.~]?([\w$]+)$`, Joiner: "."},
		},
		Files: []File{{Path: `[\w.-]+\.js$`, Kind: SideView}},
	})
}
