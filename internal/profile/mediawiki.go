package profile

func init() {
	register(&Profile{
		Name:  "mediawiki",
		Signs: Signs{Generator: []string{"mediawiki"}, Classes: []string{"mediawiki", "mw-parser-output"}},
		Markup: Markup{
			Remove: {".mw-editsection", ".mw-cite-backlink", ".printfooter", ".catlinks"},
			Math:   {".mwe-math-element"},
		},
	})
}
