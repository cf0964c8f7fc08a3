package profile

func init() {
	register(&Profile{
		Name:  "ocamldoc",
		Signs: Signs{Elements: []string{`link[href="index_modules.html"]`}},
		Markup: Markup{
			Remove: { // the last holds (* or *)
				"div.navbar", "body > hr", "td.typefieldcomment:haschild(code)",
			},
			Title:                   {"body > h1"},
			Text:                    {"div.info"},
			CodeBlock.With("ocaml"): {"pre:haschild(span[id])", "pre.codepre"},
			Layout:                  {"table.typetable", "table.indextable"},
		},
		Definitions: []Definition{
			{At: "h1", IsSubject: true, Name: `^(?:Module|Functor|Class)(?: type)? (\S+)$`},
			{At: "pre > span[id]", InID: true, Name: `^(?:VAL|TYPE|EXCEPTION|METHOD)(\S+)$`, Joiner: "."},
		},
		Files: []File{{Path: `index_\w+$`, Kind: IndexPage}, {Path: `(?:type|code)_[A-Z][\w.]*$`, Kind: SideView}},
	})
}
