package profile

// AsciiDoc and Asciidoctor, and Antora, which builds sites with it.
func init() {
	register(&Profile{
		Name: "asciidoc",
		Signs: Signs{
			Generator: []string{"asciidoc", "antora"},
			Classes:   []string{"admonitionblock", "listingblock", "sectionbody"},
		},
		Markup: Markup{
			Text:         {".sidebarblock"},
			Section:      {".sect1", ".sect2", ".sect3", ".sect4"},
			CodeBlock:    {".listingblock"},
			Callout:      {".admonitionblock"},
			CalloutTitle: {"td.icon"},
		},
	})
}
