package profile

// Hugo names itself on the home page alone, unless the theme asks it to.
func init() {
	register(&Profile{
		Name: "hugo",
		Signs: Signs{
			Generator: []string{"hugo"},
			Elements:  []string{".book-page", ".book-hint", ".td-content"}, // Book; Docsy
			Path:      `_print`,
		},
		Markup: Markup{Callout: {".book-hint", ".notices"}}, // Book; Relearn
		Files:  []File{{Path: `_print`, Kind: PrintPage}},   // Docsy
	})
}
