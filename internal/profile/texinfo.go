package profile

func init() {
	register(&Profile{
		Name: "texinfo",
		Signs: Signs{
			Generator: []string{"makeinfo", "texi2any", "texi2html"},
			Path:      `[\w-]*_002[0-9a-f][\w-]*$|Concept-Index$`, // it writes a hyphen in a node's name as _002d
			Comments:  []string{"GNU Texinfo"},
		},
		Markup: Markup{
			Menu:         {".nav-panel"},
			Contents:     {"table.menu"},
			OutboundLink: {`link[title="(dir)"]`, `a[title="(dir)"]`}, // to the shelf of all manuals
		},
		NoFrontTitles: []string{"Top"},
	})
}
