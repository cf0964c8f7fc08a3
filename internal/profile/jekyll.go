package profile

func init() {
	register(&Profile{
		Name:  "jekyll",
		Signs: Signs{Generator: []string{"jekyll"}, Classes: []string{"page__content"}},
		Markup: Markup{Callout: {
			".notice--info", ".notice--warning", ".notice--danger", ".notice--success", ".notice--primary", // Minimal Mistakes
			".prompt-tip", ".prompt-info", ".prompt-warning", ".prompt-danger", // Chirpy
		}},
	})
}
