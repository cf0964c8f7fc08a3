package profile

// cppreference.com, and the books that are made from it.
func init() {
	register(&Profile{
		Name:  "cppreference",
		Base:  "mediawiki",
		Signs: Signs{Elements: []string{"#cpp-content-base", "table.t-dcl-begin"}},
		Markup: Markup{
			Remove: {
				".t-navbar", ".t-example-live-link", ".t-dcl-sep", `tr.t-par > td:first-child:empty + td`,
				".t-dsc .editsection",
			},
			InlineCode:            {"span.t-c > .mw-geshi", "span.t-lc", "tr.t-par > td:first-child"},
			CodeBlock.With("cpp"): {".t-dcl .source-cpp", "div.source-cpp"},
			CodeBlock.With("c"):   {".t-dcl .source-c", "div.source-c"},
			Badge:                 {".t-lines > span"},
			Layout:                {".t-dcl-begin", ".t-par-begin", ".t-rev-begin", ".t-sdsc-begin"},
		},
		Definitions: []Definition{
			{At: "#firstHeading", IsSubject: true, Name: `^((?:\w+::)+[^\s,]+|[a-z_]\w*|[A-Z_]+)(?:,|$)`},
		},
	})
}
