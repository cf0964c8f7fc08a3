package profile

// Scribble, which writes the manuals of Racket.
func init() {
	register(&Profile{
		Name:  "scribble",
		Signs: Signs{Assets: []string{"scribble.css", "scribble-common.js"}},
		Markup: Markup{
			Content: {".maincolumn"},
			Remove: {
				".navsettop", ".navsetbottom", ".versionbox", ".RBackgroundLabel", ".button-group",
				".refcontent > p > .imageleft",
			},
			Layout: {
				".SVInsetFlow", ".SCodeFlow", ".SubFlow", ".leftindent", ".refcolumn", ".refcontent",
			},
			Text:                     {".refpara", ".SIntrapara", ".SHistory"},
			InlineCode:               {".RktSym", ".RktVal", ".RktVar", ".RktPn", ".RktKw", ".RktMod", "span.stt"},
			CodeBlock.With("racket"): {"table.RBoxed", "table.RktBlk"},
			CodeBlock:                {"table.SVerbatim"},
			Tooltip:                  {"a[title]"},
		},
		Definitions: []Definition{
			{At: "p.RForeground, table.RForeground", Within: ".RktValDef, .RktStxDef", Name: wholeText},
		},
	})
}
