package profile

// gi-docgen gives each function a page of its own.
func init() {
	register(&Profile{
		Name:  "gi-docgen",
		Signs: Signs{Elements: []string{".devhelp-hidden"}},
		Markup: Markup{
			Content:             {"section#main"},
			Title:               {"#main > header > h1"},
			Remove:              {"a.srclink", "#main > header > h3"},
			Text:                {".docblock"},
			Badge:               {"h1 > span.sep"},
			CodeBlock.With("c"): {".c-decl"},
			Layout:              {"table.arguments"},
		},
		Definitions: []Definition{{At: ".c-decl", IsSubject: true, Name: cName}},
	})
}
