package profile

func init() {
	register(&Profile{
		Name:  "jekyll",
		Signs: Signs{Generator: []string{"jekyll"}, Elements: []string{".page__content", ".prompt-tip", ".prompt-warning"}},
		Markup: Markup{Callout: {
			".prompt-tip", ".prompt-info", ".prompt-warning", ".prompt-danger", // Chirpy
		}},
	})
}
