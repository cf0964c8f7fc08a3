package profile

func init() {
	register(&Profile{
		Name: "texinfo",
		Signs: Signs{
			Generator: []string{"makeinfo", "texi2any", "texi2html"},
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
