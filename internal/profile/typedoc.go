package profile

func init() {
	register(&Profile{
		Name:   "typedoc",
		Signs:  Signs{Elements: []string{".tsd-page-toolbar", ".tsd-page-title", ".tsd-signature"}},
		Markup: Markup{Signature: {".tsd-signature"}},
	})
}
